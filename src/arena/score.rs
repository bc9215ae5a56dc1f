//! The standing of a match, and what it says about the players and about the game.

use std::collections::BTreeMap;
use std::fmt;

use super::contest::Match;
use super::played::Summary;
use crate::engine::Colour;

#[derive(Clone, Debug, Default)]
pub struct Score {
    games: BTreeMap<u64, Summary>,
    /// The first player's games by their half points, and its finished pairs by theirs.
    singles: [u64; 3],
    pairs: [u64; 5],
}

/// A sequential test of whether the first player is `elo1` stronger, or only `elo0`.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
}

fn half_points(game: &Summary) -> usize {
    game.winner.map_or(1, |winner| if winner == Match::first_plays(game.number) { 2 } else { 0 })
}

/// The mean share of the points over samples that are counted by their points, and the variance of that mean.
fn estimate(counts: &[f64]) -> (f64, f64) {
    let samples: f64 = counts.iter().sum();
    let moment = |power| {
        counts
            .iter()
            .zip(0..)
            .map(|(count, points)| count * (f64::from(points) / (counts.len() - 1) as f64).powi(power))
            .sum::<f64>()
            / samples
    };
    (moment(1), (moment(2) - moment(1).powi(2)).max(0.0) / samples)
}

impl Score {
    pub fn add(&mut self, game: Summary) {
        self.singles[half_points(&game)] += 1;
        if let Some(other) = self.games.get(&(game.number ^ 1)) {
            self.pairs[half_points(&game) + half_points(other)] += 1;
        }
        self.games.insert(game.number, game);
    }

    pub fn has(&self, number: u64) -> bool {
        self.games.contains_key(&number)
    }

    pub fn is_ahead(&self) -> bool {
        self.singles[2] > self.singles[0]
    }

    pub fn games(&self) -> u64 {
        self.games.len() as u64
    }

    /// What an inventor wants to know: whether the game is fair, decisive and short.
    pub fn character(&self) -> Vec<String> {
        let (games, mut endings) = (self.games().max(1) as f64, BTreeMap::<&str, u64>::new());
        let percent = |winner| 100.0 * self.games.values().filter(|game| game.winner == winner).count() as f64 / games;
        self.games.values().for_each(|game| *endings.entry(&game.reason).or_default() += 1);
        let mut endings: Vec<_> = endings.into_iter().collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let endings: Vec<String> = endings.into_iter().map(|(reason, count)| format!("{reason} {count}")).collect();
        vec![
            format!("First mover: {:.1}%", percent(Some(Colour::White)) + percent(None) / 2.0),
            format!("Draws: {:.1}%", percent(None)),
            format!("Length: {:.0} actions", self.games.values().map(|game| game.actions as f64).sum::<f64>() / games),
            format!("Endings: {}", endings.join(", ")),
            format!("Pairs by points, 0 to 2: {:?}", self.pairs),
        ]
    }
}

impl Sprt {
    /// The log-likelihood ratio over the pairs, in the normal approximation.
    fn ratio(&self, score: &Score) -> f64 {
        // Without these few imagined pairs, the first results would have no variance, and would seem certain.
        let (mean, variance) = estimate(&score.pairs.map(|count| count as f64 + 0.2));
        let [low, high] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// Whether `elo1` is accepted, once the test has ended.
    pub fn verdict(&self, score: &Score) -> Option<bool> {
        let (ratio, [low, high]) = (self.ratio(score), self.bounds());
        (ratio <= low || ratio >= high).then_some(ratio >= high)
    }

    pub fn describe(&self, score: &Score) -> String {
        let (verdict, [low, high]) = (
            self.verdict(score).map_or("no verdict", |passes| if passes { "H1 accepted" } else { "H0 accepted" }),
            self.bounds(),
        );
        format!("SPRT [{}, {}]: LLR {:.2} ({low:.2}, {high:.2}), {verdict}", self.elo0, self.elo1, self.ratio(score))
    }
}

impl fmt::Display for Score {
    /// With the difference in Elo and its 95% error, once neither player has all the points.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [losses, draws, wins] = self.singles;
        let (share, by_games) = estimate(&self.singles.map(|count| count as f64));
        write!(f, "Score: {wins}-{losses}-{draws}")?;
        if self.games() > 0 {
            write!(f, " ({:.1}%)", 100.0 * share)?;
        }
        if 0.0 < share && share < 1.0 {
            // The two games of a pair share an opening, so it is the pairs that are independent.
            let by_pairs = estimate(&self.pairs.map(|count| count as f64)).1;
            let variance = if self.games() >= 20 && by_pairs > 0.0 { by_pairs } else { by_games };
            let slope = 400.0 / std::f64::consts::LN_10 / (share * (1.0 - share));
            write!(
                f,
                " Elo {:+.0} +/- {:.0}",
                400.0 * (share / (1.0 - share)).log10(),
                1.96 * variance.sqrt() * slope
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    /// Plays games without draws, which the first player wins with this chance, until the test ends.
    fn verdict(chance: f64, rng: &mut StdRng) -> bool {
        let (sprt, mut score) = (Sprt { elo0: 0.0, elo1: 50.0, alpha: 0.05, beta: 0.05 }, Score::default());
        let mut play = |number| {
            let winner =
                Some(if rng.random_bool(chance) { Match::first_plays(number) } else { !Match::first_plays(number) });
            score.add(Summary { number, winner, reason: String::new(), actions: 0 });
            sprt.verdict(&score)
        };
        (0..).find_map(&mut play).unwrap()
    }

    #[test]
    fn the_sequential_test_errs_about_as_often_as_it_is_told_to() {
        let mut rng = StdRng::seed_from_u64(1);
        for (chance, is_stronger) in [(0.5, false), (0.5715, true)] {
            let errors = (0..400).filter(|_| verdict(chance, &mut rng) != is_stronger).count();
            assert!((8..=36).contains(&errors), "{errors} of 400");
        }
    }
}
