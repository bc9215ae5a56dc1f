//! What the histories learn from a node that has been searched.

use super::correction::Likeness;
use super::node::{Frame, Node, Outlook};
use super::ordering::Picker;
use super::pruning::Candidate;
use super::score::Score;
use super::searcher::Searcher;
use crate::game::Searchable;

/// The slots of the first few actions that were tried in vain, and whether each was quiet.
#[derive(Default)]
pub struct Failures {
    slots: [(u16, bool); 32],
    count: usize,
}

impl Failures {
    #[inline]
    pub fn add(&mut self, tried: Candidate) {
        if let Some(free) = self.slots.get_mut(self.count) {
            *free = (tried.slot as u16, tried.is_quiet);
            self.count += 1;
        }
    }
}

impl Searcher<'_> {
    /// A capture, or a bound on the wrong side of the evaluation, says nothing about its error.
    pub fn learn_correction<G: Searchable>(&mut self, game: &G, node: Node, score: Score, outlook: &Outlook) {
        let (best, error) = (self.frames[node.ply].best, score - outlook.evaluation);
        let is_telling = if error > 0 { score > node.alpha } else { score < node.beta };
        if G::HABITS.pruning
            && is_telling
            && !outlook.is_checked
            && !self.is_aborted
            && best.is_none_or(|best| game.stakes(best).gain <= 0)
        {
            let likeness = Likeness::of(game, self.context(node.ply).key());
            self.history.corrections.learn(likeness, error, node.depth);
        }
    }

    /// Rewards a quiet action of the other side's to which nothing was a good answer.
    pub fn thank_predecessor(&mut self, node: Node) {
        let Frame { slot, turn, is_quiet, .. } = self.frames[node.ply - 1];
        if let Some(slot) = slot.filter(|_| is_quiet && turn != self.frames[node.ply].turn) {
            self.history.reward(self.context(node.ply - 1), slot, bonus(node.depth) / 2);
        }
    }

    /// Rewards the action that caused a cut-off, at the cost of those tried before it.
    pub fn learn(&mut self, node: Node, picker: &Picker, winner: Candidate, failures: &Failures) {
        let bonus = bonus(node.depth);
        if winner.is_quiet {
            self.frames[node.ply].killer = Some(winner.action);
            self.history.reward(picker.context, winner.slot, bonus);
        } else {
            self.history.reward_noisy(winner.slot, bonus);
        }
        for &(slot, is_quiet) in &failures.slots[..failures.count] {
            if !is_quiet {
                self.history.reward_noisy(slot.into(), -bonus);
            } else if winner.is_quiet {
                self.history.reward(picker.context, slot.into(), -bonus);
            }
        }
    }
}

/// In points of history.
fn bonus(depth: i32) -> i32 {
    (200 * depth - 60).min(1600)
}
