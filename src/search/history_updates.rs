//! Updates the histories after a node has been searched.

use arrayvec::ArrayVec;

use super::correction::CorrectionKeys;
use super::history::QuietCounters;
use super::node::{Node, NodeInfo, StackEntry};
use super::pruning::Candidate;
use super::score::Score;
use super::searcher::Searcher;
use crate::game::Searchable;

/// In points of history.
const BONUS_PER_PLY: i32 = 200; // ± 70
const GREATEST_BONUS: i32 = 1600; // ± 500
/// An action that beats beta by more is rewarded as if it had been searched a ply deeper.
const CLEAR_SUCCESS: Score = 60; // ± 25

/// The first few actions that were tried in vain.
#[derive(Default)]
pub struct FailedActions {
    quiet: ArrayVec<QuietCounters, 24>,
    noisy_slots: ArrayVec<u16, 16>,
}

impl FailedActions {
    #[inline]
    pub fn add(&mut self, tried: Candidate) {
        match tried.quiet {
            Some(counters) => self.quiet.try_push(counters).ok(),
            None => self.noisy_slots.try_push(tried.slot as u16).ok(),
        };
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
            let keys = CorrectionKeys::of(game, self.continuation(node.ply));
            self.history.corrections.update(keys, error, node.depth);
        }
    }

    /// Rewards the other side's quiet action if nothing answered it well, and blames it if it came first and was refuted.
    pub fn judge_previous_action(&mut self, node: Node, score: Score) {
        let Some(&StackEntry { quiet: Some(counters), is_first, .. }) = self.end_of_last_turn(node.ply) else { return };
        if score <= node.alpha {
            self.history.reward(counters, bonus(node.depth) / 2);
        } else if score >= node.beta && is_first {
            self.history.reward(counters, -bonus(node.depth) / 2);
        }
    }

    /// Notes how the other side's quiet action changed the evaluation.
    #[inline]
    pub fn note_gain_of_previous_action(&mut self, ply: usize, static_eval: Score) {
        if let Some(&StackEntry { quiet: Some(counters), static_eval: Some(before), .. }) = self.end_of_last_turn(ply) {
            self.history.note_gain(counters, -static_eval - before);
        }
    }

    /// The parent's entry, if its action ended a turn.
    #[inline]
    fn end_of_last_turn(&self, ply: usize) -> Option<&StackEntry> {
        let [.., parent, entry] = &self.stack[..=ply] else { return None };
        (parent.turn != entry.turn).then_some(parent)
    }

    /// Rewards the action that caused a cut-off, at the cost of those tried before it. A surprise counts for more.
    pub fn update_histories(
        &mut self,
        node: Node,
        info: &NodeInfo,
        winner: Candidate,
        score: Score,
        failed: &FailedActions,
    ) {
        let seemed_behind = !info.in_check && info.static_eval <= node.alpha;
        let bonus = bonus(node.depth + i32::from(seemed_behind) + i32::from(score > node.beta + CLEAR_SUCCESS));
        if let Some(counters) = winner.quiet {
            self.stack[node.ply].killer = Some(winner.action);
            self.history.reward(counters, bonus);
            failed.quiet.iter().for_each(|&counters| self.history.reward(counters, -bonus * 4 / 3));
        } else {
            self.history.reward_noisy(winner.slot, bonus);
        }
        failed.noisy_slots.iter().for_each(|&slot| self.history.reward_noisy(slot.into(), -bonus));
    }
}

fn bonus(depth: i32) -> i32 {
    (BONUS_PER_PLY * depth - 60).min(GREATEST_BONUS)
}
