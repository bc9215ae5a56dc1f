//! The generalised sequential probability ratio test (GSPRT) on pairs of games, as fishtest and fastchess run it.
//!
//! Each hypothesis is stood for by the likeliest distribution of pair scores that obeys it. The method is Michel Van
//! den Bergh's.

use std::f64::consts::{LN_10, SQRT_2};

/// The first player's share of a pair's points.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Stands for a count of zero, so that a hypothesis may give weight to a result that has not been seen.
const UNSEEN: f64 = 1e-3;
const TOLERANCE: f64 = 1e-10;
const MAX_ITERATIONS: usize = 100;

/// A distribution over [`SHARES`].
type Probabilities = [f64; 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EloModel {
    /// Elo fixes the expected score.
    Logistic,
    /// Elo fixes the expected score's distance from a half, in standard deviations.
    Normalized,
}

/// A test of whether the first player is `elo1` stronger (H1), or only `elo0` (H0).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub model: EloModel,
}

impl Sprt {
    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pentanomial: [u64; 5]) -> f64 {
        if pentanomial == [0; 5] {
            return 0.0;
        }
        let counts = pentanomial.map(|count| (count as f64).max(UNSEEN));
        let total: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / total);
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| self.model.likeliest(&observed, elo));
        (0..5).map(|index| counts[index] * (h1[index] / h0[index]).ln()).sum()
    }

    fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// Whether H1 is accepted, once the test has ended.
    pub fn decision(&self, pentanomial: [u64; 5]) -> Option<bool> {
        let llr = self.llr(pentanomial);
        let [lower, upper] = self.bounds();
        (llr <= lower || llr >= upper).then_some(llr >= upper)
    }

    pub fn describe(&self, pentanomial: [u64; 5]) -> String {
        let decision = match self.decision(pentanomial) {
            None => "no verdict",
            Some(true) => "H1 accepted",
            Some(false) => "H0 accepted",
        };
        let model = if self.model == EloModel::Normalized { " normalized" } else { "" };
        let [lower, upper] = self.bounds();
        let llr = self.llr(pentanomial);
        format!("SPRT [{}, {}]{model}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {decision}", self.elo0, self.elo1)
    }
}

impl EloModel {
    /// The greatest hypothesis that can be tested.
    pub fn max_elo(self) -> f64 {
        match self {
            EloModel::Logistic => 1000.0,
            EloModel::Normalized => 200.0,
        }
    }

    /// The maximum-likelihood distribution among those with this Elo.
    fn likeliest(self, observed: &Probabilities, elo: f64) -> Probabilities {
        if self == EloModel::Logistic {
            let expected = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return likeliest_with_zero_mean(observed, SHARES.map(|share| share - expected));
        }
        // Normalized Elo is defined for one game, and a pair's deviation is smaller by √2.
        let t_value = SQRT_2 * elo * LN_10 / 800.0;
        // The constraint, mean - 1/2 = t × deviation, is not linear. So it is linearised at each estimate in turn.
        let mut estimate = [0.2; 5];
        for _ in 0..MAX_ITERATIONS {
            let (mean, deviation) = mean_and_deviation(&estimate);
            let slack = |share: f64| share - 0.5 - t_value * (deviation + (share - mean).powi(2) / deviation) / 2.0;
            let previous = std::mem::replace(&mut estimate, likeliest_with_zero_mean(observed, SHARES.map(slack)));
            if (0..5).all(|index| (estimate[index] - previous[index]).abs() < TOLERANCE) {
                break;
            }
        }
        estimate
    }
}

fn mean_and_deviation(distribution: &Probabilities) -> (f64, f64) {
    let mean: f64 = (0..5).map(|index| distribution[index] * SHARES[index]).sum();
    let variance: f64 = (0..5).map(|index| distribution[index] * (SHARES[index] - mean).powi(2)).sum();
    (mean, variance.sqrt())
}

/// The likeliest distribution under which `values`, of both signs, average zero.
///
/// It is `observed / (1 + λ × value)` for a Lagrange multiplier λ. The average falls as λ rises, so Newton's method
/// finds λ, with bisection where a step would leave the interval that is known to hold it.
fn likeliest_with_zero_mean(observed: &Probabilities, values: [f64; 5]) -> Probabilities {
    let mut low = -1.0 / values.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.into_iter().fold(f64::MAX, f64::min);
    let mut multiplier = 0.0;
    for _ in 0..MAX_ITERATIONS {
        let mut average = 0.0;
        let mut steepness = 0.0;
        for index in 0..5 {
            let term = values[index] / (1.0 + multiplier * values[index]);
            average += observed[index] * term;
            steepness += observed[index] * term * term;
        }
        if average.abs() < 1e-15 {
            break;
        }
        *(if average > 0.0 { &mut low } else { &mut high }) = multiplier;
        let next = multiplier + average / steepness;
        if next == multiplier {
            break;
        }
        multiplier = if low < next && next < high { next } else { (low + high) / 2.0 };
    }
    std::array::from_fn(|index| observed[index] / (1.0 + multiplier * values[index]))
}

#[cfg(test)]
mod tests {
    use rand::distr::weighted::WeightedIndex;
    use rand::prelude::*;

    use super::EloModel::{Logistic, Normalized};
    use super::*;

    fn sprt(model: EloModel, elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
    }

    #[test]
    fn a_player_that_wins_every_game_needs_207_pairs() {
        // Each pair adds ln(0.507195 / 0.5) = 0.014288, and the bound is ln 19 = 2.9444.
        assert_eq!(sprt(Logistic, 0.0, 5.0).decision([0, 0, 0, 0, 206]), None);
        assert_eq!(sprt(Logistic, 0.0, 5.0).decision([0, 0, 0, 0, 207]), Some(true));
    }

    /// The values come from maximising the likelihood under each constraint with SciPy's general solver.
    #[test]
    fn the_ratio_is_that_of_the_constrained_maxima() {
        for (counts, elo0, elo1, logistic, normalized) in [
            ([40, 900, 2100, 1010, 55], 0.0, 5.0, 4.181, 2.966),
            ([310, 4100, 9000, 4020, 290], -1.5, 2.5, -6.631, -3.123),
            ([3, 9, 20, 17, 8], 0.0, 50.0, 2.346, 2.138),
            ([0, 2, 11, 6, 0], -10.0, 30.0, 1.558, 0.876),
            ([30, 12, 9, 2, 1], 0.0, 100.0, -16.962, -20.560),
        ] {
            for (model, expected) in [(Logistic, logistic), (Normalized, normalized)] {
                let llr = sprt(model, elo0, elo1).llr(counts);
                assert!((llr - expected).abs() < 0.002, "{model:?} {counts:?}: {llr}");
            }
        }
    }

    #[test]
    fn every_estimate_obeys_its_hypothesis_however_lopsided_the_results() {
        for pattern in 1..4_usize.pow(5) {
            let counts: [f64; 5] = std::array::from_fn(|index| [UNSEEN, 1.0, 30.0, 1e5][pattern >> (2 * index) & 3]);
            let observed = counts.map(|count| count / counts.iter().sum::<f64>());
            for model in [Logistic, Normalized] {
                for elo in [-model.max_elo(), -2.0, 0.0, 5.0, 50.0, model.max_elo()] {
                    let found = elo_of(model, &model.likeliest(&observed, elo));
                    assert!((found - elo).abs() < 0.01, "{model:?} {counts:?}: {found} for {elo}");
                }
            }
        }
    }

    fn elo_of(model: EloModel, distribution: &Probabilities) -> f64 {
        let (mean, deviation) = mean_and_deviation(distribution);
        match model {
            Logistic => 400.0 * (mean / (1.0 - mean)).log10(),
            Normalized => (mean - 0.5) / (SQRT_2 * deviation) * 800.0 / LN_10,
        }
    }

    /// The pairs of players that are so far apart: those of equals, tilted until they fit.
    fn true_distribution(model: EloModel, elo: f64) -> Probabilities {
        let tilted = |tilt: f64| {
            let weights: [f64; 5] =
                std::array::from_fn(|index| [1.0, 4.0, 8.0, 4.0, 1.0][index] * (tilt * SHARES[index]).exp());
            weights.map(|weight| weight / weights.iter().sum::<f64>())
        };
        (0..).map(|step| tilted(f64::from(step) * 1e-5)).find(|pairs| elo_of(model, pairs) >= elo - 1e-9).unwrap()
    }

    /// The shares of tests that wrongly accept H1 and H0.
    fn error_rates(sprt: Sprt, runs: usize) -> [f64; 2] {
        let mut rng = StdRng::seed_from_u64(1);
        [(sprt.elo0, false), (sprt.elo1, true)].map(|(elo, is_h1)| {
            let pairs = WeightedIndex::new(true_distribution(sprt.model, elo)).unwrap();
            let mut run = || {
                let mut pentanomial = [0; 5];
                loop {
                    pentanomial[pairs.sample(&mut rng)] += 1;
                    if let Some(decision) = sprt.decision(pentanomial) {
                        return decision;
                    }
                }
            };
            (0..runs).filter(|_| run() != is_h1).count() as f64 / runs as f64
        })
    }

    /// Within three standard errors, and a tenth lower still, since the last pair oversteps the bound.
    fn assert_error_rates(sprt: Sprt, runs: usize) {
        let rates = error_rates(sprt, runs);
        println!("{sprt:?}: {rates:?}");
        for (rate, stated) in rates.into_iter().zip([sprt.alpha, sprt.beta]) {
            let noise = 3.0 * (stated * (1.0 - stated) / runs as f64).sqrt();
            assert!((0.9 * stated - noise..stated + noise).contains(&rate), "{sprt:?}: {rates:?}");
        }
    }

    #[test]
    fn both_error_rates_are_as_stated() {
        assert_error_rates(Sprt { beta: 0.15, ..sprt(Logistic, 0.0, 40.0) }, 1000);
        assert_error_rates(Sprt { beta: 0.15, ..sprt(Normalized, 0.0, 60.0) }, 1000);
    }

    #[test]
    #[ignore = "takes minutes; gives the figures in docs/matches.md"]
    fn both_error_rates_are_as_stated_for_close_hypotheses() {
        assert_error_rates(sprt(Logistic, 0.0, 10.0), 20_000);
        assert_error_rates(sprt(Normalized, 0.0, 15.0), 20_000);
    }
}
