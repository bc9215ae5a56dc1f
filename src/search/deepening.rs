//! Iterative deepening at the root, with aspiration windows and several lines.

use std::time::Duration;

use super::hunt::Hunt;
use super::limits::{Limits, MAX_DEPTH};
use super::node::Node;
use super::proof::{Answer, Question};
use super::score::{self, INFINITE, Prospect, Score};
use super::searcher::Searcher;
use crate::game::Action;

/// A line of best play from the root.
#[derive(Clone, Debug)]
pub struct Line {
    pub actions: Vec<Action>,
    pub score: Score,
    pub depth: i32,
}

/// How much work a search has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
    /// The length of the longest line looked at.
    pub deepest: usize,
    /// The thousandths of the hash table in use.
    pub fullness: u16,
}

impl Effort {
    pub fn nodes_a_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// What a thread is to find out about the root.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    /// Searches the root. It hides the game's type, so that the code above the root is compiled only once.
    pub search: &'a (dyn Fn(&mut Searcher, Node) -> Score + Sync),
    pub prove: &'a (dyn Fn(&mut Searcher, Question) -> Answer + Sync),
    pub actions: &'a [Action],
    pub lines: usize,
    pub limits: &'a Limits,
}

impl Searcher<'_> {
    /// Searches ever deeper, reports the lines after each iteration, and returns the last ones, the best first.
    pub fn deepen(&mut self, task: Assignment, report: &mut dyn FnMut(&[Line], Effort)) -> Vec<Line> {
        let (mut lines, mut steady) = (Vec::<Line>::new(), 0);
        let mut hunt = (task.lines == 1).then(|| Hunt::new(task.prove, task.actions, task.limits.mate));
        for depth in 1..=task.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH as u32) as i32) {
            let former = lines.first().cloned();
            self.root_depth = depth;
            let nodes_before = self.nodes;
            self.iterate(task, &mut lines);
            report(&lines, self.effort());
            let Some(best) = lines.first().filter(|_| !self.is_aborted) else { break };
            steady = if former.as_ref().is_some_and(|old| old.actions[0] == best.actions[0]) { steady + 1 } else { 0 };
            let fall = former.map_or(0, |old| (old.score - best.score).clamp(0, 60)) as u32;
            let is_plain = task.actions.len() == 1 || score::is_decided(best.score) && steady >= 6;
            // An action that took nearly all the work had no rival.
            let rivalry = 100 - (100 * self.nodes_of_best / (self.nodes - nodes_before).max(1)).min(100) as u32;
            let percent = if is_plain { 5 } else { (150 - 10 * steady.min(7) + fall) * (60 + rivalry) / 100 };
            let is_wanted_win =
                |moves| matches!(best.score.into(), Prospect::Mate(found @ 1..) if found as u32 <= moves);
            if task.limits.mate.is_some_and(is_wanted_win) || self.has_had_enough(task.limits, percent) {
                break;
            }
            if let Some(proof) = hunt.as_mut().and_then(|hunt| hunt.resume(self, best.score)) {
                let actions = proof.backwards.into_iter().rev().collect();
                lines = vec![Line { actions, score: score::WIN - proof.turns, depth }];
                report(&lines, self.effort());
                break;
            }
            if self.has_had_enough(task.limits, percent) {
                break;
            }
        }
        lines
    }

    /// Whether to skip the next iteration, in a position that deserves `percent` of the usual time.
    pub fn has_had_enough(&self, limits: &Limits, percent: u32) -> bool {
        self.is_aborted
            || limits.enough_nodes.is_some_and(|enough| self.all_nodes() >= enough)
            || self.shared.budget.has_had_enough(percent, self.shared.signals)
    }

    pub fn effort(&self) -> Effort {
        let (time, fullness) = (self.shared.budget.elapsed(), self.shared.table.fullness());
        Effort { nodes: self.all_nodes(), time, deepest: self.deepest, fullness }
    }

    /// Finds each line in turn, without the first actions of those before it. An abort leaves the rest as they were.
    fn iterate(&mut self, task: Assignment, lines: &mut Vec<Line>) {
        let count = task.lines.min(task.actions.len());
        for index in 0..count {
            let (done, former) = (&lines[..index], lines.get(index));
            self.root_actions = task.actions.to_vec();
            self.root_actions.retain(|action| done.iter().all(|line| line.actions[0] != *action));
            self.root_actions.sort_by_key(|action| former.is_none_or(|line| line.actions[0] != *action));
            let Some(line) = self.aspire(task, former.map(|line| line.score)) else { return };
            lines.retain(|old| old.actions[0] != line.actions[0]);
            lines.insert(index, line);
            lines.truncate(count);
            lines[..=index].sort_by_key(|line| -line.score);
            if self.is_aborted {
                return;
            }
        }
    }

    /// Searches in a narrow window around the expected score, and widens it until the score falls inside.
    fn aspire(&mut self, task: Assignment, expected: Option<Score>) -> Option<Line> {
        let mut width = 16;
        let mut node = Node { ply: 0, depth: self.root_depth, alpha: -INFINITE, beta: INFINITE, is_cut: false };
        if let Some(expected) = expected.filter(|&score| self.root_depth >= 5 && !score::is_decided(score)) {
            (node.alpha, node.beta) = (expected - width, expected + width);
        }
        let mut found = None;
        loop {
            let score = (task.search)(self, node);
            if let Some(best) = self.frames[0].best {
                let (actions, score) = (self.frames[0].line.clone(), self.frames[0].best_score);
                found = Some(Line { actions, score, depth: self.root_depth });
                self.root_actions.sort_by_key(|&action| action != best);
            }
            if self.is_aborted || node.alpha < score && score < node.beta {
                return found;
            }
            width = if score::is_decided(score) { 2 * INFINITE } else { (2 * width).min(2 * INFINITE) };
            if score <= node.alpha {
                node.alpha = (score - width).max(-INFINITE);
                node.depth = self.root_depth;
            } else {
                node.beta = (score + width).min(INFINITE);
                // Good news needs less proof.
                node.depth = (node.depth - i32::from(!score::is_decided(score))).max(self.root_depth - 2);
            }
        }
    }
}
