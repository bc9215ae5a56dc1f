//! Tries a node's actions: the first in full, the rest with a null window, the late ones less deeply or not at all.

use std::ops::ControlFlow;

use super::learning::Failures;
use super::node::{Node, Outlook};
use super::ordering::Picker;
use super::pruning::{Candidate, is_futile, is_hopeless, is_late, reduction};
use super::score::{DECIDED, INFINITE, Score};
use super::searcher::Searcher;

use crate::game::{Phase, Searchable, Wanted};

impl Searcher<'_> {
    pub fn branch<G: Searchable>(&mut self, game: &G, node: Node, outlook: &Outlook) -> Score {
        let ply = node.ply;
        let extension = match self.singular_extension(game, node, outlook) {
            ControlFlow::Continue(extension) => extension,
            ControlFlow::Break(score) => return score,
        };
        let mut picker = self.picker(game, ply, outlook);
        let (mut best, mut window, mut failures, mut index) = (-INFINITE, node, Failures::default(), 0);
        let mut has_all_quiets = true;
        while let Some(action) = picker.pick(game, &mut self.lists, self.history) {
            let (slot, is_quiet, next) = (game.slot(action), game.stakes(action).gain <= 0, self.after(game, action));
            let history = if is_quiet { self.history.of(picker.context, slot) } else { self.history.of_noisy(slot) };
            let candidate =
                Candidate { action, index, slot, is_quiet, gives_check: next.in_check(!game.side()), history };
            index += 1;
            if G::HABITS.pruning && ply > 0 && best > -DECIDED && window.alpha < DECIDED {
                if has_all_quiets
                    && !outlook.is_checked
                    && (is_late(node, outlook, index) || is_quiet && is_futile::<G>(window, outlook, index, 0))
                {
                    has_all_quiets = false;
                    picker.retain(game, &mut self.lists, |action| {
                        game.stakes(action).gain > 0 || game.promise(action) > 0
                    });
                }
                if next.goal().is_none() && is_hopeless(game, window, outlook, candidate) {
                    continue;
                }
            }
            let nodes_before = self.nodes;
            let depth = self.child_depth(game, node, candidate, if index == 1 { extension } else { 0 });
            let score =
                self.try_action(game, &next, window.at_depth(depth), reduction(window, outlook, candidate), candidate);
            if self.is_aborted {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                self.adopt(node, action, score);
                window.alpha = score;
                if ply == 0 {
                    self.nodes_of_best = self.nodes - nodes_before;
                }
                if score >= node.beta {
                    self.learn(node, &picker, candidate, &failures);
                    break;
                }
            } else {
                failures.add(candidate);
            }
            if self.frames[ply].is_probed {
                break;
            }
        }
        picker.release(&mut self.lists);
        if best <= node.alpha && index > 0 && ply > 0 && !self.is_aborted {
            self.thank_predecessor(node);
        }
        match index {
            0 if self.frames[ply].excluded.is_some() => node.alpha,
            0 => self.stuck(game, ply),
            _ => best,
        }
    }

    fn picker<G: Searchable>(&mut self, game: &G, ply: usize, outlook: &Outlook) -> Picker {
        let (context, frame) = (self.context(ply), &self.frames[ply]);
        let favourite =
            if ply == 0 { self.root_actions.first().copied() } else { outlook.entry.and_then(|entry| entry.action) };
        let picker = match G::HABITS.exchanges && game.phase() == Phase::Start {
            true => Picker::staged(game, &mut self.lists, context),
            false => Picker::new(game, Wanted::All, &mut self.lists, context),
        };
        let mut picker = picker.preferring(favourite, frame.killer);
        if ply == 0 {
            picker.retain(game, &mut self.lists, |action| self.root_actions.contains(&action));
        } else if let Some(excluded) = frame.excluded {
            picker.retain(game, &mut self.lists, |action| action != excluded);
        }
        picker
    }

    /// `node` holds the depth that is left after the action.
    #[inline]
    fn try_action<G: Searchable>(&mut self, game: &G, next: &G, node: Node, reduction: i32, tried: Candidate) -> Score {
        let frame = &mut self.frames[node.ply];
        (frame.slot, frame.is_quiet) = (Some(tried.slot), tried.is_quiet);
        if tried.index > 0 {
            let scout = Node { is_cut: false, ..node.scouting(node.alpha) };
            let reduced = (node.depth - reduction).clamp(node.depth.min(1), node.depth);
            let mut score = self.descend(game, next, scout.at_depth(reduced));
            if score > node.alpha && reduced < node.depth {
                score = self.descend(game, next, Node { is_cut: node.is_cut, ..scout });
            }
            if score <= node.alpha || !node.is_principal() {
                return score;
            }
        }
        self.descend(game, next, node)
    }
}
