//! Past the horizon: follows captures, answers checks and finishes turns, until the position can be evaluated.

use super::node::Node;
use super::ordering::Picker;
use super::score::{DECIDED, INFINITE, Score};
use super::searcher::Searcher;
use super::tree::improved;
use crate::game::{Phase, Searchable, Wanted};

/// A capture that leaves the mover this far short of alpha is not tried.
const FUTILITY: Score = 180;

impl Searcher<'_> {
    pub fn quiesce<G: Searchable>(&mut self, game: &G, node: Node) -> Score {
        let (key, ply) = (game.key(), node.ply);
        if let Some(score) = self.enter(game, key, ply) {
            return score;
        }
        let is_between_turns = game.phase() == Phase::Start;
        if game.is_chance() || is_between_turns && node.depth <= -G::HABITS.quiescence {
            return if game.count_actions() == 0 { self.stuck(game, ply) } else { self.evaluate(game) };
        }
        let entry = self.recall(key, ply);
        if let Some(entry) = entry.filter(|entry| !node.is_principal() && entry.settles(node.beta)) {
            self.frames[ply].best = entry.action;
            return entry.score;
        }
        let evaluation = entry.map_or_else(|| self.evaluate(game), |entry| entry.evaluation);
        let may_stand = is_between_turns && !game.in_check(game.side());
        let standing = may_stand.then(|| improved(self.corrected(game, evaluation, ply), entry));
        let score = if let Some(standing) = standing.filter(|&standing| standing >= node.beta) {
            standing
        } else {
            let (wanted, context) = (if may_stand { Wanted::Noisy } else { Wanted::All }, self.context(ply));
            let picker = Picker::new(game, wanted, &mut self.lists, context);
            let picker = picker.preferring(entry.and_then(|entry| entry.action), None);
            self.settle(game, node, picker, standing)
        };
        self.remember(key, node, score, evaluation);
        score
    }

    /// Tries the noisy actions. A side that may not stand still also gets a quiet one, or as many as it needs to live.
    #[inline]
    fn settle<G: Searchable>(&mut self, game: &G, node: Node, mut picker: Picker, standing: Option<Score>) -> Score {
        if picker.is_empty() {
            return standing.unwrap_or_else(|| self.stuck(game, node.ply));
        }
        let mut best = standing.unwrap_or(-INFINITE);
        let mut window = Node { alpha: node.alpha.max(best), depth: node.depth - 1, ..node };
        let mut quiets_left = if game.phase() == Phase::Start { 2 } else { 1 };
        while let Some(action) = picker.pick(game, &mut self.lists, self.history) {
            let gain = game.stakes(action).gain;
            if best > -DECIDED && gain <= 0 && quiets_left <= 0 {
                break;
            }
            if best > -DECIDED && G::HABITS.exchanges && gain > 0 && !game.nets_at_least(action, 0) {
                continue;
            }
            let next = self.after(game, action);
            if let Some(hope) = standing.map(|standing| standing + gain + FUTILITY)
                && G::HABITS.exchanges
                && hope <= window.alpha
                && !next.in_check(!game.side())
                && next.goal().is_none()
            {
                best = best.max(hope);
                continue;
            }
            quiets_left -= i32::from(gain <= 0 && standing.is_none());
            self.frames[node.ply].slot = Some(game.slot(action));
            let score = self.descend(game, &next, window);
            best = best.max(score);
            if self.weigh(node, &mut window, action, score) {
                break;
            }
        }
        picker.release(&mut self.lists);
        best
    }
}
