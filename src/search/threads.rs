//! Starts a search. Helper threads search the same tree and share only the hash table (lazy SMP).

use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::deepening::{Assignment, Effort, Line};
use super::history::History;
use super::limits::{Budget, Limits, Signals};
use super::searcher::{Searcher, Shared};
use super::skill::Skill;
use super::table::Table;
use crate::eval::Evaluator;
use crate::game::{Action, Game};

/// Room for the longest line in the largest game, even in a debug build. Only what is used is ever mapped.
pub const STACK_SIZE: usize = 32 << 20;

/// What one search leaves to the next.
pub struct Memory {
    table: Table,
    histories: Vec<History>,
}

impl Memory {
    pub fn new(hash_megabytes: usize) -> Result<Memory> {
        Ok(Memory { table: Table::new(hash_megabytes)?, histories: Vec::new() })
    }

    pub fn clear(&mut self) {
        // Only a search gives it histories, so without them the table is clean too.
        if !self.histories.is_empty() {
            self.table.clear();
            self.histories.clear();
        }
    }
}

/// The settings that shape every search.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub threads: usize,
    pub lines: usize,
    pub overhead: Duration,
    pub skill: Skill,
}

impl Default for Style {
    fn default() -> Style {
        Style { threads: 1, lines: 1, overhead: Duration::from_millis(10), skill: Skill::FULL }
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub limits: Limits,
    pub style: Style,
    pub signals: &'a Signals,
    /// For the choices that are made by lot.
    pub seed: u64,
}

/// Finds the best line that starts with one of `actions`, of which there must be one.
/// `past` holds the key at the start of each turn so far.
pub fn think<G: Game>(
    game: &G,
    past: &[u64],
    actions: &[Action],
    request: &Request,
    memory: &mut Memory,
    report: &mut dyn FnMut(&[Line], Effort),
) -> (Line, Effort) {
    let search = |searcher: &mut Searcher, node| searcher.search(game, node);
    let task = Assignment { search: &search, actions, lines: 1, limits: &Limits::NONE };
    let evaluator = Evaluator::new(game);
    let unsearched = Line { actions: vec![actions[0]], score: evaluator.evaluate(game), depth: 0 };
    let (line, effort) = run_threads(task, evaluator, past, request, memory, report);
    (line.unwrap_or(unsearched), effort)
}

/// The helpers take `task` as it is, and the main thread adds the request's lines and limits.
fn run_threads(
    task: Assignment,
    evaluator: Evaluator,
    past: &[u64],
    request: &Request,
    memory: &mut Memory,
    report: &mut dyn FnMut(&[Line], Effort),
) -> (Option<Line>, Effort) {
    let Request { style, signals, .. } = *request;
    let limits = &style.skill.restrain(request.limits);
    let budget = Budget::new(limits, style.overhead);
    memory.table.begin_search();
    memory.histories.resize_with(style.threads, History::default);
    let shared = &Shared {
        table: &memory.table,
        evaluator,
        signals,
        budget,
        node_limit: limits.nodes.unwrap_or(u64::MAX),
        nodes: Default::default(),
        is_finished: Default::default(),
    };
    let (main, helpers) = memory.histories.split_first_mut().expect("there is at least one thread");
    let (lines, effort) = thread::scope(|scope| {
        for history in helpers {
            let help = move || Searcher::new(shared, history, past).deepen(task, &mut |_, _| {});
            if let Err(error) = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help) {
                log::warn!("searching with fewer threads: {error}");
            }
        }
        let task = Assignment { lines: style.lines.max(style.skill.lines()), limits, ..task };
        let mut searcher = Searcher::new(shared, main, past);
        let lines = searcher.deepen(task, &mut |lines, effort| report(&lines[..lines.len().min(style.lines)], effort));
        shared.is_finished.store(true, Relaxed);
        (lines, searcher.effort())
    });
    (style.skill.pick(lines, request.seed), effort)
}
