//! Chance nodes: the average over all outcomes, cut short as soon as it must lie outside the window (Star1).
//!
//! What is averaged is the expected result, so a remote chance of mate counts for less than a sure queen.

use super::score::{self, INFINITE, Score};
use super::searcher::{Node, Searcher};
use crate::eval;
use crate::game::{Game, Wanted};

/// The lead, in hundredths of a pawn, that takes the expected result half way from a draw to a win.
const HALF_WAY: f64 = 600.0;

/// From -1 for a sure loss to 1 for a sure win. The tails are long, so that more is better even when far ahead.
pub fn expectation(score: Score) -> f64 {
    f64::from(score) / (f64::from(score).abs() + HALF_WAY)
}

pub fn score_of(expectation: f64) -> f64 {
    let limit = f64::from(INFINITE);
    (HALF_WAY * expectation / (1.0 - expectation.abs()).max(1e-9)).clamp(-limit, limit)
}

impl Searcher<'_> {
    pub fn average<G: Game>(&mut self, game: &G, node: Node) -> Score {
        let start = self.lists.actions.len();
        game.list_actions(Wanted::All, &mut self.lists.actions);
        let score =
            if self.lists.actions.len() == start { self.stuck(game, node.ply) } else { self.star1(game, node, start) };
        self.lists.actions.truncate(start);
        score
    }

    fn star1<G: Game>(&mut self, game: &G, node: Node, start: usize) -> Score {
        let outcomes = start..self.lists.actions.len();
        let total: u32 = self.lists.actions[start..].iter().map(|&action| game.weight(action)).sum();
        // An average says nothing about proof, so a window out among the proven scores must not cut.
        let is_cutting = |bound: Score| bound.abs() < eval::LIMIT;
        let low = if is_cutting(node.alpha) { expectation(node.alpha) } else { -2.0 };
        let high = if is_cutting(node.beta) { expectation(node.beta) } else { 2.0 };
        let (mut sum, mut unseen, mut worst, mut best) = (0.0, 1.0, INFINITE, -INFINITE);
        for index in outcomes {
            let action = self.lists.actions[index];
            let share = f64::from(game.weight(action)) / f64::from(total);
            unseen -= share;
            let alpha = (score_of((low - sum - unseen) / share).floor() as Score).min(INFINITE - 1);
            let beta = (score_of((high - sum + unseen) / share).ceil() as Score).max(alpha + 1);
            self.frames[node.ply].slot = Some(game.slot(action));
            let next = self.after(game, action);
            let score = self.descend(game, &next, Node { alpha, beta, ..node });
            if score <= alpha || self.is_aborted {
                return node.alpha;
            } else if score >= beta {
                return node.beta;
            }
            (sum, worst, best) = (sum + share * expectation(score), worst.min(score), best.max(score));
        }
        match worst {
            score::DECIDED.. => worst,
            _ if best <= -score::DECIDED => best,
            _ => (score_of(sum).round() as Score).clamp(-eval::LIMIT, eval::LIMIT),
        }
    }
}
