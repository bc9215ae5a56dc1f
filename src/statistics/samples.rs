//! Intervals for independent samples. Each function gives none without a sample.

use super::{Estimate, Z};

/// Wilson's interval, which holds near 0 and 1 too.
pub fn proportion(hits: usize, trials: usize) -> Option<Estimate> {
    let share = hits as f64 / trials as f64;
    (trials > 0).then(|| wilson(share, share * (1.0 - share), trials as f64))
}

/// The share of the points, from results of 0, ½ and 1. Draws narrow its interval.
pub fn score(results: &[f64]) -> Option<Estimate> {
    let (mean, variance) = mean_and_variance(results)?;
    Some(wilson(mean, variance, results.len() as f64))
}

fn wilson(share: f64, variance: f64, count: f64) -> Estimate {
    let pull = Z * Z / count;
    let middle = (share + pull / 2.0) / (1.0 + pull);
    let reach = (pull * variance + pull * pull / 4.0).sqrt() / (1.0 + pull);
    Estimate { value: share, low: (middle - reach).clamp(0.0, share), high: (middle + reach).clamp(share, 1.0) }
}

/// Of amounts that cannot be negative. It takes two to tell their spread.
pub fn mean(values: &[f64]) -> Option<Estimate> {
    let (mean, variance) = mean_and_variance(values).filter(|_| values.len() > 1)?;
    let freedom = values.len() as f64 - 1.0;
    // Student's t, to the second order.
    let widening = 1.0 + 1.21 / freedom + 1.44 / (freedom * freedom);
    Some(Estimate::normal(mean, widening * widening * variance / freedom).map(|value| value.max(0.0)))
}

fn mean_and_variance(values: &[f64]) -> Option<(f64, f64)> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (!values.is_empty()).then(|| (mean, values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn a_scores_interval_holds_the_truth_in_few_games_and_in_many() {
        let mut rng = StdRng::seed_from_u64(1);
        for (games, wins, draws) in [(10, 0.9, 0.0), (20, 0.1, 0.85), (300, 0.4, 0.3)] {
            let mut holds = |_: &u32| {
                let result = |lot: f64| f64::from(u8::from(lot < wins) + u8::from(lot < wins + draws)) / 2.0;
                let estimate = score(&(0..games).map(|_| result(rng.random())).collect::<Vec<_>>()).unwrap();
                (estimate.low..=estimate.high).contains(&(wins + draws / 2.0))
            };
            let hits = (0..1000).filter(&mut holds).count();
            assert!(hits >= 915 && (games < 300 || hits <= 970), "{hits} of 1000 with {games} games");
        }
    }
}
