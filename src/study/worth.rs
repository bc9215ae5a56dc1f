//! What each piece is worth, by logistic regression of the results on the material.

use std::collections::{BTreeMap, BTreeSet};

use super::self_play::Played;
use crate::statistics::{ELO, Estimate, Fit, Observation};

/// A kind whose count was unusual in fewer games than this cannot be measured.
const FEWEST_GAMES: usize = 20;

#[derive(Default)]
pub struct Worths {
    /// What one more of a kind does for its side.
    pub elo: BTreeMap<char, Estimate>,
    /// The kind that the others are measured in, and their measures. None unless that kind is surely worth having.
    pub in_units: Option<(char, BTreeMap<char, Estimate>)>,
}

/// `pawn` is the unit if the game has one, and otherwise the least of the pieces.
pub fn measure(games: &[&Played], pawn: Option<char>) -> Worths {
    let kinds = measurable_kinds(games);
    let cluster = |game: &&Played| {
        let observation = |imbalance: &BTreeMap<char, i32>| Observation {
            // The last feature takes up White's advantage.
            features: kinds
                .iter()
                .map(|kind| imbalance.get(kind).map_or(0.0, |&lead| lead.into()))
                .chain([1.0])
                .collect(),
            result: game.result,
            weight: 1.0 / game.tally.imbalances.len() as f64,
        };
        game.tally.imbalances.iter().map(observation).collect()
    };
    let fit = Fit::of(kinds.len() + 1, &games.iter().map(cluster).collect::<Vec<_>>());
    let mut sure: Vec<usize> = (0..kinds.len()).filter(|&index| fit.estimate(index).low > 0.0).collect();
    sure.retain(|&index| pawn.is_none_or(|pawn| kinds[index] == pawn || !kinds.contains(&pawn)));
    let unit = sure.into_iter().min_by(|&a, &b| fit.coefficients[a].total_cmp(&fit.coefficients[b]));
    let all = |estimate: &dyn Fn(usize) -> Estimate| {
        kinds.iter().zip(0..).map(|(&kind, index)| (kind, estimate(index))).collect()
    };
    Worths {
        elo: all(&|index| fit.estimate(index).map(|odds| odds * ELO)),
        in_units: unit.map(|unit| (kinds[unit], all(&|index| fit.ratio(index, unit)))),
    }
}

fn measurable_kinds(games: &[&Played]) -> Vec<char> {
    let imbalances = || games.iter().flat_map(|game| &game.tally.imbalances);
    let is_measurable = |kind: &char| {
        let mut counts = BTreeMap::<Option<&i32>, usize>::new();
        imbalances().for_each(|imbalance| *counts.entry(imbalance.get(kind)).or_default() += 1);
        let usual = counts.into_iter().max_by_key(|&(_, count)| count).and_then(|(lead, _)| lead);
        let differs = |game: &&&Played| game.tally.imbalances.iter().any(|imbalance| imbalance.get(kind) != usual);
        games.iter().filter(differs).count() >= FEWEST_GAMES
    };
    let seen: BTreeSet<char> = imbalances().flat_map(|imbalance| imbalance.keys().copied()).collect();
    seen.into_iter().filter(is_measurable).collect()
}
