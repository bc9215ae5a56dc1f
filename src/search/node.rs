//! A node's parameters, and the search stack.

use super::history::QuietCounters;
use super::score::Score;
use super::tt::TtEntry;
use crate::game::Action;

/// The arguments of one call of the search.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub ply: usize,
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    /// Whether the node is expected to fail high.
    pub is_cut: bool,
}

impl Node {
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Asks only whether the score is above `alpha`.
    pub fn null_window(self, alpha: Score) -> Node {
        Node { alpha, beta: alpha + 1, ..self }
    }

    pub fn at_depth(self, depth: i32) -> Node {
        Node { depth: depth.max(0), ..self }
    }
}

/// What is known about one node on the present path.
#[derive(Clone, Debug, Default)]
pub struct StackEntry {
    /// The turns begun since the root.
    pub turn: usize,
    /// The turn after the last null move, before which nothing can be repeated.
    pub null_move_turn: Option<usize>,
    pub static_eval: Option<Score>,
    /// The slot of the action being searched; none for a null move.
    pub slot: Option<usize>,
    /// Its histories, if it is quiet.
    pub quiet: Option<QuietCounters>,
    /// Whether it was the first to be tried.
    pub is_first: bool,
    pub killer: Option<Action>,
    /// Left out, to see whether it alone is good.
    pub excluded: Option<Action>,
    /// The action that settled the node, if one did.
    pub best: Option<Action>,
    pub best_score: Score,
    pub line: Vec<Action>,
}

/// What is known of a node before any action is tried.
#[derive(Clone, Copy)]
pub struct NodeInfo {
    pub tt_entry: Option<TtEntry>,
    /// As the evaluator gave it. In check, both evaluations are zero.
    pub raw_eval: Score,
    pub static_eval: Score,
    /// Or else compelled to capture.
    pub in_check: bool,
    /// Whether the evaluation is better than one turn of each side ago.
    pub is_improving: bool,
}

impl NodeInfo {
    pub fn tt_move(&self) -> Option<Action> {
        self.tt_entry?.action
    }
}
