//! Starts a search. Helper threads search the same tree and share only the transposition table (lazy SMP).

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::deepening::{Effort, Line, RootLines, RootTask};
use super::limits::Limits;
use super::mate_line;
use super::memory::Memory;
use super::proof::{self, Question};
use super::request::{Request, STACK_SIZE};
use super::searcher::Searcher;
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
    let mut evaluator = Evaluator::new(game, request.style.model);
    let unsearched = Line::exact(vec![actions[0]], evaluator.evaluate(game), 0);
    let (RootLines { lines, has_no_mate }, effort) = run_threads(task, evaluator, past, request, memory, report);
    let line = request.style.skill.pick(lines, request.seed).unwrap_or_else(|| {
        report(std::slice::from_ref(&unsearched), effort);
        unsearched
    });
    RootResult { line, effort, has_no_mate }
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
            let help =
                move || Searcher::new(shared, history, evaluator, past).iterative_deepening(task, &mut |_, _| {});
            if let Err(error) = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help) {
                log::warn!("searching with fewer threads: {error}");
            }
        }
        let task = RootTask { lines: style.lines.max(style.skill.lines()), limits, ..task };
        let mut searcher = Searcher::new(shared, main, evaluator, past);
        let lines = searcher
            .iterative_deepening(task, &mut |lines, effort| report(&lines[..lines.len().min(style.lines)], effort));
        shared.is_finished.store(true, Relaxed);
        (lines, searcher.effort())
    })
}
