//! Singular, check and forced-move extensions.

use std::ops::ControlFlow;

use super::move_picker::MovePicker;
use super::node::{Node, NodeInfo};
use super::pruning::Candidate;
use super::score::{self, Score};
use super::searcher::Searcher;
use super::tt::Bound;
use crate::game::{Form, Phase, SearchParams, Searchable};

/// From this depth on, the other actions are searched to see whether the TT move is singular.
const SINGULAR_DEPTH: i32 = 6; // ± 1

impl Searcher<'_> {
    /// More plies for the TT move if all others fall well short of it, and fewer if another is as good.
    /// If another reaches beta too, that settles the node (multi-cut).
    pub fn singular_extension<G: Searchable>(
        &mut self,
        game: &G,
        node: Node,
        info: &NodeInfo,
    ) -> ControlFlow<Score, i32> {
        let &SearchParams { has_compulsion, has_sudden_wins, margin, .. } = game.params();
        let least_depth = SINGULAR_DEPTH - if has_sudden_wins { 2 } else { 0 };
        let Some(tt_entry) =
            info.tt_entry.filter(|_| node.depth >= least_depth && node.ply > 0 && self.may_extend(node))
        else {
            return ControlFlow::Continue(0);
        };
        if has_compulsion
            || tt_entry.action.is_none()
            || tt_entry.bound == Bound::Upper
            || tt_entry.depth + 3 < node.depth
            || score::is_decided(tt_entry.score)
        {
            return ControlFlow::Continue(0);
        }
        let singular_beta = tt_entry.score - 3 * node.depth / 2;
        self.stack[node.ply].excluded = tt_entry.action;
        let others = self.search(game, node.null_window(singular_beta - 1).at_depth((node.depth - 1) / 2));
        let entry = &mut self.stack[node.ply];
        entry.excluded = None;
        entry.best = None;

        if others < singular_beta {
            let leads_by = |lead: Score| i32::from(!node.is_pv() && others < singular_beta - lead);
            ControlFlow::Continue(1 + leads_by(margin / 4) + if has_sudden_wins { leads_by(4 * margin / 3) } else { 0 })
        } else if others >= node.beta && !node.is_pv() && !score::is_decided(others) {
            ControlFlow::Break(others)
        } else {
            ControlFlow::Continue(if tt_entry.score >= node.beta { -3 } else { -i32::from(node.is_cut) })
        }
    }

    /// The least extension of any action. In a game of compulsion, a choice between two captures is free.
    #[inline]
    pub fn forced_extension<G: Searchable>(&self, game: &G, node: Node, picker: &MovePicker) -> i32 {
        if game.params().has_compulsion && picker.count() <= 2 && self.may_extend(node) { 1 } else { i32::MIN }
    }

    fn may_extend(&self, node: Node) -> bool {
        (self.stack[node.ply].turn as i32) < 2 * self.root_depth
    }

    /// A move costs one ply, unless it is a check that loses nothing. A choice is free, unless it looks bad.
    #[inline]
    pub fn child_depth<G: Searchable>(&self, game: &G, node: Node, tried: Candidate, extension: i32) -> i32 {
        let is_free = tried.action.form() == Form::Choice
            && (game.phase() != Phase::Start || game.promise(tried.action) >= 0)
            || tried.gives_check && self.may_extend(node) && game.see_ge(tried.action, 0);
        node.depth - 1 + if is_free { extension.max(1) } else { extension }
    }
}
