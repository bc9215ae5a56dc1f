//! What is asked of a node, and what is known of it.

use super::score::Score;
use super::table::Entry;
use crate::game::Action;

/// The question that a node is asked.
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
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Asks only whether the score is above `alpha`.
    pub fn scouting(self, alpha: Score) -> Node {
        Node { alpha, beta: alpha + 1, ..self }
    }

    pub fn at_depth(self, depth: i32) -> Node {
        Node { depth: depth.max(0), ..self }
    }
}

/// What is known about one node on the present path.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The turns begun since the root.
    pub turn: usize,
    /// The turn after the last null move, before which nothing can be repeated.
    pub fence: Option<usize>,
    pub evaluation: Option<Score>,
    /// The slot of the action being searched; none for a null move.
    pub slot: Option<usize>,
    pub is_quiet: bool,
    pub killer: Option<Action>,
    /// Left out, to see whether it alone is good.
    pub excluded: Option<Action>,
    /// Whether only the first action is to be searched, for a lower bound.
    pub is_probed: bool,
    /// The action that settled the node, if one did.
    pub best: Option<Action>,
    pub best_score: Score,
    pub line: Vec<Action>,
}

/// What is known of a node before any action is tried.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub entry: Option<Entry>,
    /// As the evaluator gave it.
    pub plain_evaluation: Score,
    pub evaluation: Score,
    pub is_checked: bool,
    /// Whether the evaluation is better than one turn of each side ago.
    pub is_improving: bool,
}
