//! The standing of a tournament, and the ratings that fit all of its results together.

use std::fmt;

use serde::Serialize;

use super::finished_game::GameResult;
use super::score::Score;
use crate::statistics::{ELO, Estimate, Fit, Observation};

pub struct Crosstable {
    names: Vec<String>,
    /// The two players of each match, and its score.
    matches: Vec<([usize; 2], Score)>,
}

#[derive(Serialize)]
pub struct Standing {
    name: String,
    /// From the players' mean. None until it has finished a pair of games.
    elo: Option<Estimate>,
    points: f64,
    games: u64,
    /// Its wins, losses and draws against each player, in the order of the standings.
    against: Vec<Option<[u64; 3]>>,
}

impl Crosstable {
    pub fn new(names: Vec<String>, pairings: &[[usize; 2]]) -> Crosstable {
        Crosstable { names, matches: pairings.iter().map(|&players| (players, Score::default())).collect() }
    }

    pub fn add(&mut self, index: usize, game: GameResult) {
        self.matches[index].1.add(game);
    }

    pub fn games(&self) -> u64 {
        self.matches.iter().map(|(_, score)| score.games()).sum()
    }

    /// Each player's points, on one line.
    pub fn running_score(&self) -> String {
        let entry = |(player, name)| {
            let (points, games) = self.total(player);
            format!("{name} {points}/{games}")
        };
        self.names.iter().enumerate().map(entry).collect::<Vec<_>>().join(", ")
    }

    fn between(&self, player: usize, opponent: usize) -> Option<[u64; 3]> {
        self.matches.iter().find_map(|(players, score)| match (*players, score.outcomes()) {
            (players, [losses, draws, wins]) if players == [player, opponent] => Some([wins, losses, draws]),
            (players, [wins, draws, losses]) if players == [opponent, player] => Some([wins, losses, draws]),
            _ => None,
        })
    }

    fn total(&self, player: usize) -> (f64, u64) {
        let records = (0..self.names.len()).filter_map(|opponent| self.between(player, opponent));
        records.fold((0.0, 0), |(points, games), [wins, losses, draws]| {
            (points + wins as f64 + draws as f64 / 2.0, games + wins + losses + draws)
        })
    }

    /// The Bradley-Terry model, fitted to the pairs that count as evidence.
    fn ratings(&self) -> Vec<Option<Estimate>> {
        let (mut clusters, mut is_rated) = (Vec::new(), vec![false; self.names.len()]);
        for &([first, second], ref score) in self.matches.iter().filter(|(_, score)| score.pentanomial() != [0; 5]) {
            let mut features = vec![0.0; self.names.len()];
            (features[first], features[second], is_rated[first], is_rated[second]) = (1.0, -1.0, true, true);
            let cluster = |result, weight| vec![Observation { features: features.clone(), result, weight }];
            for (count, points) in score.pentanomial().into_iter().zip(0..) {
                clusters.extend((0..count).map(|_| cluster(f64::from(points) / 4.0, 2.0)));
            }
            // Half an imagined win and loss keep a clean sweep finite, and a few draws from seeming certain.
            clusters.extend([cluster(0.0, 0.5), cluster(1.0, 0.5)]);
        }
        let fit = Fit::of(self.names.len(), &clusters);
        (0..self.names.len())
            .map(|player| is_rated[player].then(|| fit.estimate(player).map(|odds| odds * ELO)))
            .collect()
    }

    /// The best first.
    pub fn standings(&self) -> Vec<Standing> {
        let ratings = self.ratings();
        let mut order: Vec<usize> = (0..self.names.len()).collect();
        let merit =
            |player: usize| (ratings[player].map(|elo| elo.value.round() as i64), (2.0 * self.total(player).0) as u64);
        order.sort_by_key(|&player| std::cmp::Reverse(merit(player)));
        let standing = |&player: &usize| {
            let (points, games) = self.total(player);
            let against = order.iter().map(|&opponent| self.between(player, opponent)).collect();
            Standing { name: self.names[player].clone(), elo: ratings[player], points, games, against }
        };
        order.iter().map(standing).collect()
    }

    /// The pairs that repeat an earlier game.
    pub fn repeats(&self) -> u64 {
        self.matches.iter().map(|(_, score)| score.repeats()).sum()
    }
}

impl fmt::Display for Crosstable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heads = ["#", "Player", "Elo", "+/-", "Points", "Games"].map(String::from);
        let mut rows =
            vec![heads.into_iter().chain((1..=self.names.len()).map(|rank| rank.to_string())).collect::<Vec<_>>()];
        for (Standing { name, elo, points, games, against }, rank) in self.standings().into_iter().zip(1..) {
            let [elo, error] = elo.map_or(["-".into(), "-".into()], |elo| {
                [format!("{:+}", elo.value.round() as i64), format!("{:.0}", elo.high - elo.value)]
            });
            let mut row = vec![format!("{rank}"), name, elo, error, format!("{points:.1}"), games.to_string()];
            row.extend(
                against.iter().map(|record| {
                    record.map_or(".".into(), |[wins, losses, draws]| format!("{wins}-{losses}-{draws}"))
                }),
            );
            rows.push(row);
        }
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        for row in &rows {
            let cell = |(column, text): (usize, &String)| match column {
                1 => format!("{text:0$}", width(column)),
                _ => format!("{text:>0$}", width(column)),
            };
            writeln!(f, "{}", row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Match;

    #[test]
    fn ratings_add_up_along_a_chain() {
        let mut table = Crosstable::new(["a", "b", "c"].map(String::from).into(), &[[0, 1], [1, 2]]);
        for (index, number) in (0..2).flat_map(|index| (0..4000).map(move |number| (index, number))) {
            let first = Match::first_plays(number);
            let winner = Some(if number % 4 == 0 { !first } else { first });
            table.add(index, GameResult { number, winner, reason: String::new(), actions: 0, fingerprint: number });
        }
        // Three games of four are 191 Elo.
        let ratings: Vec<f64> = table.standings().iter().map(|standing| standing.elo.unwrap().value.round()).collect();
        assert_eq!(ratings, [191.0, 0.0, -191.0]);
    }
}
