//! Completes the line of a mate from the transposition table. A search leaves it short after a cut-off, and at a chance node.

use super::deepening::Line;
use super::score::{self, DECIDED, Score, WIN};
use super::tt::TranspositionTable;
use crate::board::Colour;
use crate::game::{Action, Phase, Searchable};

/// The most states to expand. One for each action is enough unless entries have been overwritten.
const BUDGET: usize = 2000;

/// Leaves a line as it is if its score is no mate, or if the table no longer holds the way there.
pub fn complete<G: Searchable>(tt: &TranspositionTable, root: &G, line: &mut Line) {
    if !score::is_decided(line.score) {
        return;
    }
    let winner = if line.score > 0 { root.side() } else { !root.side() };
    let mut game = *root;
    let mut turns = WIN - line.score.abs();
    for &action in &line.actions {
        game.play(action);
        turns -= turns_begun(&game);
    }
    Walk { tt, winner, budget: BUDGET }.extend(&game, turns, &mut line.actions);
}

fn turns_begun(game: &impl Searchable) -> i32 {
    i32::from(game.phase() == Phase::Start)
}

struct Walk<'a> {
    tt: &'a TranspositionTable,
    winner: Colour,
    budget: usize,
}

impl Walk<'_> {
    /// Adds actions that end the game in exactly so many turns, and says whether there are any.
    fn extend<G: Searchable>(&mut self, game: &G, turns: i32, line: &mut Vec<Action>) -> bool {
        let actions = game.action_list();
        if actions.is_empty() || self.budget == 0 {
            return actions.is_empty() && turns == 0;
        }
        self.budget -= 1;
        let with_distance = |action| {
            let next = game.after(action);
            Some((self.turns_to_win(&next)? + turns_begun(&next), action)).filter(|&(distance, _)| distance <= turns)
        };
        let mut ways: Vec<(i32, Action)> = actions.into_iter().filter_map(with_distance).collect();
        ways.sort_by_key(|&(distance, _)| turns - distance);
        ways.into_iter().any(|(_, action)| {
            let next = game.after(action);
            line.push(action);
            let is_whole = self.extend(&next, turns - turns_begun(&next), line);
            line.truncate(line.len() - usize::from(!is_whole));
            is_whole
        })
    }

    /// Within how many turns the winner is known to win.
    fn turns_to_win<G: Searchable>(&self, game: &G) -> Option<i32> {
        let score: Score = if game.count_actions() == 0 {
            score::of_outcome(game.goal().unwrap_or_else(|| game.stuck()), self.winner, 0)
        } else {
            let entry = self.tt.probe(game.key())?;
            let is_winners = game.side() == self.winner;
            let is_proven = entry.cuts_off_at(if is_winners { entry.score } else { entry.score + 1 });
            is_proven.then_some(if is_winners { entry.score } else { -entry.score })?
        };
        (score >= DECIDED).then_some(WIN - score)
    }
}
