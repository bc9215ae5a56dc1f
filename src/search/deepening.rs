//! Iterative deepening at the root, with aspiration windows and several lines.

use std::time::Duration;

use super::limits::{Limits, MAX_DEPTH};
use super::mate_search::MateSearch;
use super::node::Node;
use super::proof::{Answer, Question};
use super::prover_schedule::ProverSchedule;
use super::score::{self, INFINITE, Prospect, Score};
use super::searcher::Searcher;
use super::tt::{Bound, TranspositionTable};
use crate::game::Action;

/// From so many nodes on, an iteration is long enough for a failed aspiration window to be worth a report.
const REPORT_BOUNDS_FROM: u64 = 1_000_000;
/// How far from the expected score the first aspiration window reaches.
const FIRST_WINDOW: Score = 16; // ± 6

/// A line of best play from the root.
#[derive(Clone, Debug)]
pub struct Line {
    pub actions: Vec<Action>,
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
}

impl Line {
    pub fn exact(actions: Vec<Action>, score: Score, depth: i32) -> Line {
        Line { actions, score, bound: Bound::Exact, depth }
    }
}

/// What iterative deepening ends with.
pub struct RootLines {
    /// The best first.
    pub lines: Vec<Line>,
    /// Whether the mate that was asked for is proven not to exist.
    pub has_no_mate: bool,
}

type Reporter<'a> = &'a mut dyn FnMut(&[Line], Effort);

/// How much work a search has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
    /// The length of the longest line looked at.
    pub seldepth: usize,
    /// The thousandths of the hash table in use.
    pub hashfull: u16,
}

impl Effort {
    /// This effort and a later one together.
    pub fn and(self, later: Effort) -> Effort {
        Effort { nodes: self.nodes + later.nodes, time: self.time + later.time, ..later }
    }

    pub fn nodes_a_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// What a thread is to find out about the root.
#[derive(Clone, Copy)]
pub struct RootTask<'a> {
    /// Searches the root. It hides the game's type, so that the code above the root is compiled only once.
    pub search: &'a (dyn Fn(&mut Searcher, Node) -> Score + Sync),
    pub prove: &'a (dyn Fn(&mut Searcher, Question) -> Answer + Sync),
    pub complete_mate: &'a (dyn Fn(&TranspositionTable, &mut Line) + Sync),
    pub actions: &'a [Action],
    pub lines: usize,
    pub limits: &'a Limits,
}

impl Searcher<'_> {
    /// Searches ever deeper, reports the lines after each iteration, and returns the last ones.
    pub fn iterative_deepening(&mut self, task: RootTask, report: Reporter) -> RootLines {
        match task.limits.mate {
            Some(moves) => self.deepen_for_mate(task, moves, report),
            None => RootLines { lines: self.deepen_for_play(task, report), has_no_mate: false },
        }
    }

    fn deepen_for_mate(&mut self, task: RootTask, moves: u32, report: Reporter) -> RootLines {
        let mut lines = Vec::<Line>::new();
        let mut mate_search = MateSearch::new(task, moves);
        let is_wanted = |line: &Line| matches!(line.score.into(), Prospect::Mate(found @ 1..) if found as u32 <= moves);
        for depth in 1..=last_depth(task.limits) {
            self.root_depth = depth;
            self.search_lines(task, &mut lines, &mut |_, _| {});
            // Only the prover can tell that no key is missing from several lines.
            let is_found = task.lines == 1 && lines.iter().any(is_wanted);
            if !is_found && depth == MAX_DEPTH {
                mate_search.prove_until(self, u64::MAX);
            } else if !is_found {
                mate_search.resume(self);
            }
            report(&mate_search.merged(&lines), self.effort());
            if is_found || mate_search.is_finished() || self.should_stop_deepening(task.limits, 100) {
                break;
            }
        }
        let lines = mate_search.merged(&lines);
        RootLines { has_no_mate: mate_search.has_found_none() && !lines.iter().any(is_wanted), lines }
    }

    fn deepen_for_play(&mut self, task: RootTask, report: Reporter) -> Vec<Line> {
        let mut lines = Vec::<Line>::new();
        let mut stability = 0;
        let mut prover = (task.lines == 1).then(|| ProverSchedule::new(task.prove, task.actions));
        for depth in 1..=last_depth(task.limits) {
            let previous = lines.first().cloned();
            self.root_depth = depth;
            let nodes_before = self.nodes;
            self.search_lines(task, &mut lines, report);
            report(&lines, self.effort());
            let Some(best) = lines.first().filter(|_| !self.is_aborted) else { break };
            stability =
                if previous.as_ref().is_some_and(|old| old.actions[0] == best.actions[0]) { stability + 1 } else { 0 };
            let score_drop = previous.map_or(0, |old| (old.score - best.score).clamp(0, 60)) as u32;
            let is_easy = task.actions.len() == 1 || score::is_decided(best.score) && stability >= 6;
            // An action that took nearly all the work had no rival.
            let percent_on_others =
                100 - (100 * self.nodes_of_best / (self.nodes - nodes_before).max(1)).min(100) as u32;
            let percent =
                if is_easy { 5 } else { (164 - 14 * stability.min(7) + score_drop) * (60 + percent_on_others) / 100 };
            if self.should_stop_deepening(task.limits, percent) {
                break;
            }
            if let Some(proof) = prover.as_mut().and_then(|prover| prover.resume(self, best.score)) {
                lines = vec![proof.into_line(depth)];
                report(&lines, self.effort());
                break;
            }
            if self.should_stop_deepening(task.limits, percent) {
                break;
            }
        }
        lines
    }

    /// Whether to skip the next iteration, in a position that deserves `percent` of the usual time.
    pub fn should_stop_deepening(&self, limits: &Limits, percent: u32) -> bool {
        self.is_aborted
            || limits.enough_nodes.is_some_and(|enough| self.all_nodes() >= enough)
            || self.shared.time.is_past_soft_limit(percent, self.shared.signals)
    }

    pub fn effort(&self) -> Effort {
        let time = self.shared.time.elapsed();
        let hashfull = self.shared.tt.hashfull();
        Effort { nodes: self.all_nodes(), time, seldepth: self.seldepth, hashfull }
    }

    /// Finds each line in turn, without the first actions of those before it. An abort leaves the rest as they were.
    fn search_lines(&mut self, task: RootTask, lines: &mut Vec<Line>, report: Reporter) {
        let count = task.lines.min(task.actions.len());
        for index in 0..count {
            let done = &lines[..index];
            let previous = lines.get(index);
            self.root_actions = task.actions.to_vec();
            self.root_actions.retain(|action| done.iter().all(|line| line.actions[0] != *action));
            self.root_actions.sort_by_key(|action| previous.is_none_or(|line| line.actions[0] != *action));
            let Some(line) = self.aspiration_search(task, previous, report) else { return };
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
    fn aspiration_search(&mut self, task: RootTask, previous: Option<&Line>, report: Reporter) -> Option<Line> {
        let expected = previous.map(|line| line.score);
        let mut delta = FIRST_WINDOW;
        let mut node = Node { ply: 0, depth: self.root_depth, alpha: -INFINITE, beta: INFINITE, is_cut: false };
        if let Some(expected) = expected.filter(|&score| self.root_depth >= 5 && !score::is_decided(score)) {
            node.alpha = expected - delta;
            node.beta = expected + delta;
        }
        let mut found = None;
        loop {
            let score = (task.search)(self, node);
            if let Some(best) = self.stack[0].best {
                let actions = self.stack[0].line.clone();
                let score = self.stack[0].best_score;
                let bound = if score >= node.beta { Bound::Lower } else { Bound::Exact };
                let line = found.insert(Line { actions, score, bound, depth: self.root_depth });
                (task.complete_mate)(self.shared.tt, line);
                self.root_actions.sort_by_key(|&action| action != best);
            }
            if self.is_aborted || node.alpha < score && score < node.beta {
                return found;
            }
            if task.lines == 1
                && self.all_nodes() >= REPORT_BOUNDS_FROM
                && let Some(line) = found.as_ref().or(previous)
            {
                let bound = if score >= node.beta { Bound::Lower } else { Bound::Upper };
                report(&[Line { actions: line.actions.clone(), score, bound, depth: self.root_depth }], self.effort());
            }
            delta = if score::is_decided(score) { 2 * INFINITE } else { (2 * delta).min(2 * INFINITE) };
            if score <= node.alpha {
                node.alpha = (score - delta).max(-INFINITE);
                node.depth = self.root_depth;
            } else {
                node.beta = (score + delta).min(INFINITE);
                // A fail high is searched again less deeply, since the action will be played either way.
                node.depth = (node.depth - i32::from(!score::is_decided(score))).max(self.root_depth - 2);
            }
        }
    }
}

fn last_depth(limits: &Limits) -> i32 {
    limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH as u32) as i32)
}
