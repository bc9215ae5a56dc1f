//! Starts a search. Helper threads search the same tree and share only the transposition table (lazy SMP).

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::deepening::{Effort, Line, RootLines, RootTask};
use super::history::History;
use super::limits::Limits;
use super::mate_line;
use super::memory::Memory;
use super::proof::{self, Question};
use super::request::{Request, STACK_SIZE};
use super::searcher::{Searcher, Shared};
use super::tt::TranspositionTable;
use crate::eval::Evaluator;
use crate::game::{Action, Searchable};

pub struct RootResult {
    pub line: Line,
    pub effort: Effort,
    /// Whether the mate that was asked for is proven not to exist.
    pub has_no_mate: bool,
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
) -> RootResult {
    let search = |searcher: &mut Searcher, node| searcher.search(game, node);
    let prove = |searcher: &mut Searcher, question: Question| proof::prove(searcher, game, question);
    let complete_mate = &|tt: &TranspositionTable, line: &mut Line| mate_line::complete(tt, game, line);
    let task = RootTask { search: &search, prove: &prove, complete_mate, actions, lines: 1, limits: &Limits::NONE };
    let mut evaluator = memory.evaluator(game, request.style.model);
    let unsearched = Line::exact(vec![actions[0]], evaluator.evaluate(game), 0);
    let (RootLines { lines, has_no_mate }, effort) = run_threads(task, evaluator, past, request, memory, report);
    let line = request.style.skill.pick(lines, request.seed).unwrap_or_else(|| {
        report(std::slice::from_ref(&unsearched), effort);
        unsearched
    });
    RootResult { line, effort, has_no_mate }
}

/// One searcher for each thread, for a search that has its own way with the root. None knows of earlier positions.
pub struct Crew<'a>(Vec<Searcher<'a>>);

impl<'a> Crew<'a> {
    pub fn leader(&mut self) -> &mut Searcher<'a> {
        &mut self.0[0]
    }

    /// Has every thread do the same work.
    pub fn each(&mut self, work: &(dyn Fn(&mut Searcher) + Sync)) {
        let (leader, helpers) = self.0.split_first_mut().expect("there is at least one thread");
        thread::scope(|scope| {
            for helper in helpers {
                spawn_helper(scope, || work(helper));
            }
            work(leader);
        });
    }

    /// Does a job for each number below `count`, in rising order, on whichever thread is free.
    pub fn share_out(&mut self, count: usize, job: &(dyn Fn(usize, &mut Searcher) + Sync)) {
        if count == 1 {
            return job(0, self.leader());
        }
        let next = AtomicUsize::new(0);
        self.each(&|searcher| {
            while let Some(number) = Some(next.fetch_add(1, Relaxed)).filter(|&number| number < count) {
                job(number, searcher);
            }
        });
    }

    pub fn is_aborted(&self) -> bool {
        self.0.iter().any(|searcher| searcher.is_aborted)
    }
}

fn spawn_helper<'scope>(scope: &'scope thread::Scope<'scope, '_>, work: impl FnOnce() + Send + 'scope) {
    if let Err(error) = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work) {
        log::warn!("searching with fewer threads: {error}");
    }
}

/// Lends a crew to some work.
pub(super) fn together<T>(
    game: &impl Searchable,
    request: &Request,
    memory: &mut Memory,
    work: impl FnOnce(&mut Crew) -> T,
) -> T {
    let evaluator = memory.evaluator(game, request.style.model);
    let (shared, main, helpers) = memory.begin(request);
    work(&mut muster(&shared, main, helpers, &evaluator))
}

fn muster<'a>(
    shared: &'a Shared,
    main: &'a mut History,
    helpers: &'a mut [History],
    evaluator: &Evaluator,
) -> Crew<'a> {
    let histories = std::iter::once(main).chain(helpers);
    Crew(histories.map(|history| Searcher::new(shared, history, evaluator.clone(), &[0])).collect())
}

/// The helpers take `task` as it is, and the main thread adds the request's lines and limits.
fn run_threads(
    task: RootTask,
    evaluator: Evaluator,
    past: &[u64],
    request: &Request,
    memory: &mut Memory,
    report: &mut dyn FnMut(&[Line], Effort),
) -> (RootLines, Effort) {
    let style = request.style;
    let limits = &request.limits();
    let (shared, main, helpers) = memory.begin(request);
    let shared = &shared;
    thread::scope(|scope| {
        for history in helpers {
            let evaluator = evaluator.clone();
            spawn_helper(scope, move || {
                Searcher::new(shared, history, evaluator, past).iterative_deepening(task, &mut |_, _| {});
            });
        }
        let task = RootTask { lines: style.lines.max(style.skill.lines()), limits, ..task };
        let mut searcher = Searcher::new(shared, main, evaluator, past);
        let lines = searcher
            .iterative_deepening(task, &mut |lines, effort| report(&lines[..lines.len().min(style.lines)], effort));
        shared.is_finished.store(true, Relaxed);
        (lines, searcher.effort())
    })
}
