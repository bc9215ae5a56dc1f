//! Decides which actions get a deeper search.

use std::ops::ControlFlow;

use super::node::{Node, Outlook};
use super::pruning::Candidate;
use super::score::{self, Score};
use super::searcher::Searcher;
use super::table::Bound;
use crate::game::{Form, Phase, Searchable};

impl Searcher<'_> {
    /// More plies for the table's action if all others fall well short of it, and fewer if another is as good.
    /// If another reaches beta too, that settles the node.
    pub fn singular_extension<G: Searchable>(
        &mut self,
        game: &G,
        node: Node,
        outlook: &Outlook,
    ) -> ControlFlow<Score, i32> {
        let Some(entry) = outlook.entry.filter(|_| node.depth >= 6 && node.ply > 0 && self.may_extend(node)) else {
            return ControlFlow::Continue(0);
        };
        if entry.action.is_none()
            || self.frames[node.ply].is_probed
            || entry.bound == Bound::Upper
            || entry.depth + 3 < node.depth
            || score::is_decided(entry.score)
        {
            return ControlFlow::Continue(0);
        }
        let bar = entry.score - 3 * node.depth / 2;
        self.frames[node.ply].excluded = entry.action;
        let others = self.search(game, node.scouting(bar - 1).at_depth((node.depth - 1) / 2));
        let frame = &mut self.frames[node.ply];
        (frame.excluded, frame.best) = (None, None);

        if others < bar {
            ControlFlow::Continue(1 + i32::from(!node.is_principal() && others < bar - G::HABITS.margin / 4))
        } else if others >= node.beta && !node.is_principal() && !score::is_decided(others) {
            ControlFlow::Break(others)
        } else {
            ControlFlow::Continue(if entry.score >= node.beta { -2 } else { -i32::from(node.is_cut) })
        }
    }

    fn may_extend(&self, node: Node) -> bool {
        (self.frames[node.ply].turn as i32) < 2 * self.root_depth
    }

    /// A move costs one ply, unless it is a check that loses nothing. A choice is free, unless it looks bad.
    #[inline]
    pub fn child_depth<G: Searchable>(&self, game: &G, node: Node, tried: Candidate, extension: i32) -> i32 {
        let is_free = tried.action.form() == Form::Choice
            && (game.phase() != Phase::Start || game.promise(tried.action) >= 0)
            || tried.gives_check && self.may_extend(node) && game.nets_at_least(tried.action, 0);
        node.depth - 1 + if is_free { extension.max(1) } else { extension }
    }
}
