//! Principal variation search: the first action in full, the rest with a null window, the late ones less deeply or not at all.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use super::advice::{ADVICE_DEPTH, Surprise};
use super::history::Context;
use super::history_updates::FailedActions;
use super::move_picker::MovePicker;
use super::node::{Node, NodeInfo};
use super::pruning::{Candidate, futility_pruning, late_move_pruning, late_move_reduction, prunes_action};
use super::score::{DECIDED, INFINITE, Score};
use super::searcher::Searcher;

use crate::game::{Phase, Searchable, Wanted};

impl Searcher<'_> {
    pub fn move_loop<G: Searchable>(&mut self, game: &G, node: Node, info: &NodeInfo) -> Score {
        let ply = node.ply;
        let extension = match self.singular_extension(game, node, info) {
            ControlFlow::Continue(extension) => extension,
            ControlFlow::Break(score) => return score,
        };
        let mut picker = self.picker(game, node, info);
        let least_extension = self.forced_extension(game, node, &picker);
        let mut best = -INFINITE;
        let mut window = node;
        let mut failed = FailedActions::default();
        let mut index = 0;
        let mut has_all_quiets = true;
        let is_uneventful = LazyCell::new(|| game.uneventful());
        while let Some(action) = picker.pick(game, &mut self.move_stack, self.history) {
            self.anticipate(game, action);
            let slot = game.slot(action);
            let is_quiet = game.stakes(action).gain <= 0;
            let quiet = is_quiet.then(|| picker.context.counters(action, slot));
            let advice = || picker.surprise::<G>(action, &self.move_stack).map_or(0, Surprise::as_history);
            let history = quiet.map_or_else(|| self.history.of_noisy(slot), |quiet| self.history.of(quiet) + advice());
            let mut candidate = Candidate { action, index, slot, quiet, gives_check: false, history };
            index += 1;
            let may_prune = game.params().pruning && ply > 0 && best > -DECIDED && window.alpha < DECIDED;
            if may_prune
                && has_all_quiets
                && !info.in_check
                && (late_move_pruning(node, info, index, picker.patience(game))
                    || is_quiet && futility_pruning(game, window, info, index, 0))
            {
                has_all_quiets = false;
                picker.drop_plain_quiets(game, &mut self.move_stack);
            }
            // Most quiet moves can be pruned without being made.
            let is_plain = may_prune && is_quiet && is_uneventful(action);
            if is_plain && prunes_action(game, window, info, candidate) {
                continue;
            }
            let mut next = *game;
            self.play(&mut next, game, action);
            candidate.gives_check = !is_plain && next.in_check(!game.side());
            if may_prune && !is_plain && next.goal().is_none() && prunes_action(game, window, info, candidate) {
                continue;
            }
            let nodes_before = self.nodes;
            let extension = (if index == 1 { extension } else { 0 }).max(least_extension);
            let depth = self.child_depth(game, node, candidate, extension);
            let reduction = late_move_reduction([game, &next], window, info, candidate);
            let score = self.principal_variation_search(game, &next, window.at_depth(depth), reduction, candidate);
            if self.is_aborted {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                self.update_pv(node, action, score);
                window.alpha = score;
                if ply == 0 {
                    self.nodes_of_best = self.nodes - nodes_before;
                }
                if score >= node.beta {
                    self.update_histories(node, info, candidate, score, &failed);
                    break;
                }
            } else {
                failed.add(candidate);
            }
        }
        picker.release(&mut self.move_stack);
        if index > 0 && !self.is_aborted {
            self.judge_previous_action(node, best);
        }
        match index {
            0 if self.stack[ply].excluded.is_some() => node.alpha,
            0 => self.terminal_score(game, ply),
            _ => best,
        }
    }

    fn picker<G: Searchable>(&mut self, game: &G, Node { ply, depth, .. }: Node, info: &NodeInfo) -> MovePicker {
        let context = Context { continuation: self.continuation(ply), threatened: game.threatened() };
        let entry = &self.stack[ply];
        let tt_move = if ply == 0 { self.root_actions.first().copied() } else { info.tt_move() };
        let picker = match game.params().futility && game.phase() == Phase::Start {
            true => MovePicker::staged(&mut self.move_stack, context, ply > 0 && depth == 1)
                .advised_by(self.evaluator.ordering.filter(|_| depth >= ADVICE_DEPTH), ply),
            false => MovePicker::new(&mut self.move_stack, context, |list| game.list_actions(Wanted::All, list)),
        };
        let mut picker = picker.preferring(tt_move, entry.killer);
        if ply == 0 {
            picker.retain(game, &mut self.move_stack, |action| self.root_actions.contains(&action));
        } else if let Some(excluded) = entry.excluded {
            picker.retain(game, &mut self.move_stack, |action| action != excluded);
        }
        picker
    }

    /// `node` holds the depth that is left after the action.
    #[inline]
    fn principal_variation_search<G: Searchable>(
        &mut self,
        game: &G,
        next: &G,
        node: Node,
        reduction: i32,
        tried: Candidate,
    ) -> Score {
        let entry = &mut self.stack[node.ply];
        entry.slot = Some(tried.slot);
        entry.quiet = tried.quiet;
        entry.is_first = tried.index == 0;
        if tried.index > 0 {
            let scout = Node { is_cut: false, ..node.null_window(node.alpha) };
            let reduced = (node.depth - reduction).clamp(node.depth.min(1), node.depth);
            let mut score = self.search_child(game, next, scout.at_depth(reduced));
            if score > node.alpha && reduced < node.depth {
                score = self.search_child(game, next, Node { is_cut: node.is_cut, ..scout });
            }
            if score <= node.alpha || !node.is_pv() {
                return score;
            }
        }
        self.search_child(game, next, node)
    }
}
