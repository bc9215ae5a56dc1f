//! Starts a search. Helper threads search the same tree and share only the hash table (lazy SMP).

use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::deepening::{Assignment, Effort, Line};
use super::history::History;
use super::limits::{Budget, Limits, Signals};
use super::searcher::{Searcher, Shared};
use super::skill::Skill;
use super::table::Table;
use crate::eval::{Evaluator, Model};
use crate::game::{Action, Searchable};

/// Room for the longest line in the largest game, even in a debug build. Only what is used is ever mapped.
pub const STACK_SIZE: usize = 32 << 20;

/// What one search leaves to the next.
pub struct Memory {
    table: Table,
    histories: Vec<History>,
    /// In fog, what a side has come to believe. Its type is the game's.
    pub(super) belief: Option<Box<dyn Any + Send>>,
}

impl Memory {
    pub fn new(hash_megabytes: usize) -> Result<Memory> {
        Ok(Memory { table: Table::new(hash_megabytes)?, histories: Vec::new(), belief: None })
    }

    pub fn clear(&mut self) {
        self.belief = None;
        // Only a search gives it histories, so without them the table is clean too.
        if !self.histories.is_empty() {
            self.table.clear();
            self.histories.clear();
        }
    }

    /// What the threads of a new search share, the main thread's history, and the helpers'.
    fn begin<'a>(&'a mut self, request: &Request<'a>) -> (Shared<'a>, &'a mut History, &'a mut [History]) {
        let (limits, signals) = (request.limits(), request.signals);
        let budget = Budget::new(&limits, request.style.overhead);
        self.table.begin_search();
        self.histories.resize_with(request.style.threads, History::default);
        let (main, helpers) = self.histories.split_first_mut().expect("there is at least one thread");
        let (node_limit, nodes, is_finished) =
            (limits.nodes.unwrap_or(u64::MAX), Default::default(), Default::default());
        (Shared { table: &self.table, signals, budget, node_limit, nodes, is_finished }, main, helpers)
    }
}

/// The settings that shape every search.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub threads: usize,
    pub lines: usize,
    pub overhead: Duration,
    pub skill: Skill,
    /// Whether to play as if a secret were known, which shows what handling it is worth.
    pub is_naive: bool,
    pub model: Option<&'static Model>,
}

impl Style {
    /// Asks for the helper threads' memory without using it, so that a search need not fail for lack of it.
    pub fn check_room(&self) -> Result<()> {
        let (helpers, mut room) = (self.threads - 1, Vec::<Vec<u8>>::new());
        for _ in 0..helpers {
            let mut part = Vec::new();
            part.try_reserve_exact(STACK_SIZE + (4 << 20))
                .ok()
                .with_context(|| format!("there is no memory for '{}' threads", self.threads))?;
            room.push(std::hint::black_box(part));
        }
        Ok(())
    }
}

impl Default for Style {
    fn default() -> Style {
        Style {
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(10),
            skill: Skill::FULL,
            is_naive: false,
            model: None,
        }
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

impl Request<'_> {
    /// The limits, with those of a lower skill.
    pub(super) fn limits(&self) -> Limits {
        self.style.skill.restrain(self.limits)
    }

    /// The request for one of so many searches that must fit its time together.
    pub fn share(&self, searches: u32) -> Self {
        let move_time = self.allowance().filter(|_| searches > 1).map(|time| time / searches + self.style.overhead);
        Request { limits: Limits { move_time: move_time.or(self.limits.move_time), ..self.limits }, ..*self }
    }

    pub fn allowance(&self) -> Option<Duration> {
        Budget::new(&self.limits, self.style.overhead).allowance()
    }

    /// About how many nodes there will be time for, on a slow machine.
    pub(super) fn work(&self) -> u64 {
        let by_time = self.allowance().map(|time| time.as_micros() as u64);
        let by_depth = self.limits().depth.map(|depth| 4000 << depth.min(10));
        [self.limits.nodes, self.limits.enough_nodes, by_time, by_depth].into_iter().flatten().min().unwrap_or(4 << 20)
    }
}

/// Finds the best line that starts with one of `actions`, of which there must be one.
/// `past` holds the key at the start of each turn so far.
pub fn think<G: Searchable>(
    game: &G,
    past: &[u64],
    actions: &[Action],
    request: &Request,
    memory: &mut Memory,
    report: &mut dyn FnMut(&[Line], Effort),
) -> (Line, Effort) {
    let search = |searcher: &mut Searcher, node| searcher.search(game, node);
    let task = Assignment { search: &search, actions, lines: 1, limits: &Limits::NONE };
    let mut evaluator = Evaluator::new(game, request.style.model);
    let unsearched = Line { actions: vec![actions[0]], score: evaluator.evaluate(game), depth: 0 };
    let (line, effort) = run_threads(task, evaluator, past, request, memory, report);
    (line.unwrap_or(unsearched), effort)
}

/// Lends one searcher, which knows of no earlier positions, to a search that has its own way with the root.
pub(super) fn alone<T>(
    game: &impl Searchable,
    request: &Request,
    memory: &mut Memory,
    work: impl FnOnce(&mut Searcher) -> T,
) -> T {
    let (shared, history, _) = memory.begin(request);
    work(&mut Searcher::new(&shared, history, Evaluator::new(game, request.style.model), &[0]))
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
    let (style, limits) = (request.style, &request.limits());
    let (shared, main, helpers) = memory.begin(request);
    let shared = &shared;
    let (lines, effort) = thread::scope(|scope| {
        for history in helpers {
            let evaluator = evaluator.clone();
            let help = move || Searcher::new(shared, history, evaluator, past).deepen(task, &mut |_, _| {});
            if let Err(error) = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help) {
                log::warn!("searching with fewer threads: {error}");
            }
        }
        let task = Assignment { lines: style.lines.max(style.skill.lines()), limits, ..task };
        let mut searcher = Searcher::new(shared, main, evaluator, past);
        let lines = searcher.deepen(task, &mut |lines, effort| report(&lines[..lines.len().min(style.lines)], effort));
        shared.is_finished.store(true, Relaxed);
        (lines, searcher.effort())
    });
    (style.skill.pick(lines, request.seed), effort)
}
