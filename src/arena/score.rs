//! The standing of a match, and what it says about the players and about the game.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;

use super::config::Match;
use super::finished_game::GameResult;
use crate::engine::Colour;

/// With fewer pairs than this, their variance is too uncertain to use.
const MIN_PAIRS: u64 = 10;

/// Every game counts in the score. Only pairs that repeat no game of an earlier pair count as evidence.
#[derive(Clone, Debug, Default)]
pub struct Score {
    games: BTreeMap<u64, GameResult>,
    /// The first player's losses, draws and wins.
    outcomes: [u64; 3],
    /// The games whose pairs are not finished.
    unpaired: BTreeSet<u64>,
    /// The pairs that count as evidence, by the first player's half points, and the games in them.
    pentanomial: [u64; 5],
    counted_outcomes: [u64; 3],
    counted_fingerprints: HashSet<u64>,
    repeats_in_a_row: u64,
}

fn half_points(game: &GameResult) -> usize {
    game.winner.map_or(1, |winner| if winner == Match::first_plays(game.number) { 2 } else { 0 })
}

/// The mean and the variance of the share of the points, over samples that are counted by their points.
fn mean_and_variance(counts: &[u64]) -> (f64, f64) {
    let total = counts.iter().sum::<u64>() as f64;
    let shares =
        || counts.iter().zip(0..).map(|(&count, points)| (count as f64, f64::from(points) / (counts.len() - 1) as f64));
    let mean = shares().map(|(count, share)| count * share).sum::<f64>() / total;
    (mean, shares().map(|(count, share)| count * (share - mean).powi(2)).sum::<f64>() / total)
}

impl Score {
    pub fn add(&mut self, game: GameResult) {
        self.outcomes[half_points(&game)] += 1;
        if self.unpaired.remove(&(game.number ^ 1)) {
            let pair = [&game, &self.games[&(game.number ^ 1)]];
            if pair.iter().any(|game| self.counted_fingerprints.contains(&game.fingerprint)) {
                self.repeats_in_a_row += 1;
            } else {
                self.repeats_in_a_row = 0;
                self.pentanomial[half_points(pair[0]) + half_points(pair[1])] += 1;
                for game in pair {
                    self.counted_outcomes[half_points(game)] += 1;
                    self.counted_fingerprints.insert(game.fingerprint);
                }
            }
        } else {
            self.unpaired.insert(game.number);
        }
        self.games.insert(game.number, game);
    }

    pub fn games(&self) -> u64 {
        self.games.len() as u64
    }

    /// The first player's losses, draws and wins.
    pub fn outcomes(&self) -> [u64; 3] {
        self.outcomes
    }

    pub fn pentanomial(&self) -> [u64; 5] {
        self.pentanomial
    }

    /// How many pairs added no evidence.
    pub fn repeats(&self) -> u64 {
        (self.games() - self.unpaired.len() as u64) / 2 - self.pentanomial.iter().sum::<u64>()
    }

    /// How many of the last pairs added no evidence.
    pub fn repeats_in_a_row(&self) -> u64 {
        self.repeats_in_a_row
    }

    /// The difference in Elo and its 95% error, once neither player has all the points.
    fn elo(&self) -> Option<(f64, f64)> {
        let mut outcomes = self.counted_outcomes;
        let mut unpaired = HashSet::new();
        for game in self.unpaired.iter().map(|number| &self.games[number]) {
            if !self.counted_fingerprints.contains(&game.fingerprint) && unpaired.insert(game.fingerprint) {
                outcomes[half_points(game)] += 1;
            }
        }
        let share = Some(mean_and_variance(&outcomes).0).filter(|&share| 0.0 < share && share < 1.0)?;
        let pairs: u64 = self.pentanomial.iter().sum();
        let pair_variance = mean_and_variance(&self.pentanomial).1;
        // The two games of a pair share an opening, so it is the pairs that are independent.
        let variance = if pairs >= MIN_PAIRS && pair_variance > 0.0 {
            pair_variance / pairs as f64
        } else {
            // One imagined win and loss keep a few draws from seeming certain.
            let [losses, draws, wins] = outcomes;
            mean_and_variance(&[losses + 1, draws, wins + 1]).1
                / (self.counted_fingerprints.len() + unpaired.len()) as f64
        };
        let slope = 400.0 / std::f64::consts::LN_10 / (share * (1.0 - share));
        Some((400.0 * (share / (1.0 - share)).log10(), 1.96 * variance.sqrt() * slope))
    }

    /// Whether the game is fair, decisive and short, and how much evidence the match holds.
    pub fn summary(&self) -> Vec<String> {
        let games = self.games().max(1) as f64;
        let percent = |winner| 100.0 * self.games.values().filter(|game| game.winner == winner).count() as f64 / games;
        let mut endings = BTreeMap::<&str, u64>::new();
        self.games.values().for_each(|game| *endings.entry(&game.reason).or_default() += 1);
        let mut endings: Vec<_> = endings.into_iter().collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let endings: Vec<String> = endings.into_iter().map(|(reason, count)| format!("{reason} {count}")).collect();
        let distinct: HashSet<u64> = self.games.values().map(|game| game.fingerprint).collect();
        let mut lines = vec![
            format!("First mover: {:.1}%", percent(Some(Colour::White)) + percent(None) / 2.0),
            format!("Draws: {:.1}%", percent(None)),
            format!("Length: {:.0} actions", self.games.values().map(|game| game.actions as f64).sum::<f64>() / games),
            format!("Endings: {}", endings.join(", ")),
            format!("Distinct games: {} of {}", distinct.len(), self.games()),
            format!("Pairs by points, 0 to 2: {:?}", self.pentanomial),
        ];
        let repeats = self.repeats();
        lines.extend((repeats > 0).then(|| format!("Repeated pairs, left out of Elo and SPRT: {repeats}")));
        lines
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [losses, draws, wins] = self.outcomes;
        write!(f, "Score: {wins}-{losses}-{draws}")?;
        if self.games() > 0 {
            write!(f, " ({:.1}%)", 100.0 * mean_and_variance(&self.outcomes).0)?;
        }
        self.elo().into_iter().try_for_each(|(elo, error)| write!(f, " Elo {elo:+.0} +/- {error:.0}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each game is the first player's half points, and its fingerprint.
    fn score(games: impl IntoIterator<Item = (usize, u64)>) -> Score {
        let mut score = Score::default();
        for ((points, fingerprint), number) in games.into_iter().zip(0..) {
            let first = Match::first_plays(number);
            let winner = [Some(!first), None, Some(first)][points];
            score.add(GameResult { number, winner, reason: String::new(), actions: 0, fingerprint });
        }
        score
    }

    /// Twelve pairs, four each of 1, 1.5 and 2 points.
    fn varied() -> impl Iterator<Item = (usize, u64)> + Clone {
        [2, 0, 2, 1, 2, 2].repeat(4).into_iter().zip(0..)
    }

    #[test]
    fn the_error_is_that_of_the_pairs() {
        // The mean is 3/4 and the variance 1/24: 1.96 × √(1/288) × 400 / ln 10 / (3/16) = 107.
        assert_eq!(score(varied()).to_string(), "Score: 16-4-4 (75.0%) Elo +191 +/- 107");
    }

    #[test]
    fn repeats_change_neither_the_elo_nor_the_pairs() {
        let once = score(varied());
        let half_new = [(2, 0), (2, 100), (2, 101), (2, 5)];
        let repeated = score(varied().chain(varied()).chain(half_new).chain([(2, 0)]));
        assert_eq!((repeated.elo(), repeated.pentanomial()), (once.elo(), once.pentanomial()));
        assert!(repeated.summary().contains(&"Distinct games: 26 of 53".into()));
    }

    #[test]
    fn one_game_played_a_thousand_times_has_the_error_of_one_game() {
        assert_eq!(score([(2, 7), (0, 7)].repeat(500)).to_string(), "Score: 500-500-0 (50.0%) Elo +0 +/- 681");
        assert_eq!(score([(1, 7); 1000]).to_string(), "Score: 0-0-1000 (50.0%) Elo +0 +/- 482");
    }
}
