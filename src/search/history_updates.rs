//! Updates the histories after a node has been searched.

use arrayvec::ArrayVec;

use super::correction::CorrectionKeys;
use super::move_picker::MovePicker;
use super::node::{Node, NodeInfo, StackEntry};
use super::pruning::Candidate;
use super::score::Score;
use super::searcher::Searcher;
use crate::game::Searchable;

/// The slots of the first few actions that were tried in vain, and whether each was quiet.
#[derive(Default)]
pub struct FailedActions {
    slots: ArrayVec<(u16, bool), 32>,
}

impl FailedActions {
    #[inline]
    pub fn add(&mut self, tried: Candidate) {
        self.slots.try_push((tried.slot as u16, tried.is_quiet)).ok();
    }
}

impl Searcher<'_> {
    /// A capture, or a bound on the wrong side of the evaluation, says nothing about its error.
    pub fn update_correction_history<G: Searchable>(&mut self, game: &G, node: Node, score: Score, info: &NodeInfo) {
        let best = self.stack[node.ply].best;
        let error = score - info.static_eval;
        let is_telling = if error > 0 { score > node.alpha } else { score < node.beta };
        if game.params().pruning
            && is_telling
            && !info.in_check
            && !self.is_aborted
            && best.is_none_or(|best| game.stakes(best).gain <= 0)
        {
            let keys = CorrectionKeys::of(game, self.continuation(node.ply).key());
            self.history.corrections.update(keys, error, node.depth);
        }
    }

    /// Rewards a quiet action of the other side's to which nothing was a good answer.
    pub fn reward_previous_action(&mut self, node: Node) {
        let StackEntry { slot, turn, is_quiet, .. } = self.stack[node.ply - 1];
        if let Some(slot) = slot.filter(|_| is_quiet && turn != self.stack[node.ply].turn) {
            self.history.reward(self.continuation(node.ply - 1), slot, bonus(node.depth) / 2);
        }
    }

    /// Rewards the action that caused a cut-off, at the cost of those tried before it.
    pub fn update_histories(&mut self, node: Node, picker: &MovePicker, winner: Candidate, failed: &FailedActions) {
        let bonus = bonus(node.depth);
        if winner.is_quiet {
            self.stack[node.ply].killer = Some(winner.action);
            self.history.reward(picker.continuation, winner.slot, bonus);
        } else {
            self.history.reward_noisy(winner.slot, bonus);
        }
        for &(slot, is_quiet) in &failed.slots {
            if !is_quiet {
                self.history.reward_noisy(slot.into(), -bonus);
            } else if winner.is_quiet {
                self.history.reward(picker.continuation, slot.into(), -bonus);
            }
        }
    }
}

/// In points of history.
fn bonus(depth: i32) -> i32 {
    (200 * depth - 60).min(1600)
}
