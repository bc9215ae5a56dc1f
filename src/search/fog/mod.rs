//! Play in fog. The search is handed one side's sightings, and never the true position.
//!
//! It brings its belief up to date, finds the best few actions by sampling, foresees what the fog will make of them, and
//! has the solver choose among them.

mod belief;
mod forecast;
mod foresight;
mod heirs;
mod impressions;
mod leaf;
mod packed;
mod sample;
mod sampling;
pub(super) mod subgame;
#[cfg(test)]
mod tests;
mod tracking;

use rand::prelude::*;

pub use belief::Belief;
pub use tracking::Sightings;

use super::cfr::{self, Choice, Solver};
use super::deepening::Effort;
use super::limits::MAX_DEPTH;
use super::score::Score;
use super::searcher::Searcher;
use super::threads::{self, Crew};
use super::{Memory, Request};
use crate::game::{Action, Fog};
use foresight::Answers;
use sampling::{Candidate, Finalists, Sampling};
use subgame::Subgame;
use tracking::Trail;

/// With less work than this, in nodes, sampling has all of it.
const LEAST_WORK: u64 = 50_000;
/// Otherwise it begins no depth once the first share of the search is gone, and ends at the second. Foresight ends at the third.
const LAST_DEPTH: f32 = 0.5;
const SAMPLING: f32 = 0.65;
const FORESIGHT: f32 = 0.9;
/// The solver chooses among at most so many actions. Sampling alone searches one fewer.
const FINALISTS: usize = 5;
/// Sampling alone draws among the actions within this many hundredths of a pawn of the best.
const MIXING: Score = 12;
/// The solver gets a world for each so many nodes of work.
const WORK_PER_ROOT: u64 = 6000;
const MOST_ROOTS: u64 = 256;
/// It gets no more of them once this share of the search is gone.
const LAST_ROOT: f32 = 0.95;
/// An expected result that has fallen by this much is worse than promised.
const LETDOWN: f32 = 0.05;
/// Analysis shows where the pieces stand in so many worlds.
const WORLDS_SHOWN: usize = 500;

/// Is told of the strategy so far, at ever greater depths.
pub type Reporter<'a> = &'a mut dyn FnMut(i32, &[Choice], Effort);

pub struct Verdict<G> {
    pub choice: Choice,
    pub effort: Effort,
    /// For a search of several lines: a sample of the belief, with each world's share.
    pub worlds: Vec<(G, f32)>,
}

/// Chooses among `actions`. None if no position fits the sightings.
pub fn think<G: Fog>(
    sightings: &Sightings<G>,
    actions: &[Action],
    request: &Request,
    memory: &mut Memory,
    report: Reporter,
) -> Option<Verdict<G>> {
    let mut rng = StdRng::seed_from_u64(request.seed.wrapping_add(sightings.glimpses.len() as u64));
    let old = memory.beliefs[sightings.viewer].take().and_then(|old| old.downcast().ok()).map(|old| *old);
    let (mut trail, (strategy, answers), effort) = threads::together(&sightings.start, request, memory, |crew| {
        let trail = Trail::follow(old, sightings, request.shared_work(), crew, &mut rng)?;
        let actions: Vec<_> = actions.iter().map(|&action| (action, trail.novelty(action))).collect();
        let chosen = choose(&trail, &actions, request, crew, &mut rng, report);
        Some((trail, chosen, crew.leader().effort()))
    })?;
    let choice = cfr::draw(&strategy, &mut rng);
    let shown = if request.style.lines > 1 { trail.belief.sample(WORLDS_SHOWN, &mut rng) } else { Vec::new() };
    let worlds = shown.into_iter().map(|(index, share)| (trail.belief.world(index).state, share)).collect();
    trail.decide(strategy, answers);
    memory.beliefs[sightings.viewer] = Some(Box::new(trail));
    Some(Verdict { choice, effort, worlds })
}

fn choose<G: Fog>(
    trail: &Trail<G>,
    actions: &[(Action, f32)],
    request: &Request,
    crew: &mut Crew,
    rng: &mut StdRng,
    report: Reporter,
) -> (Vec<Choice>, Answers) {
    let style = request.style;
    let limits = request.limits();
    let work = request.shared_work();
    let solves = request.may_solve(LEAST_WORK);
    let last_depth = limits.depth_without_proof().map_or(MAX_DEPTH, |depth| (depth as i32).clamp(1, MAX_DEPTH));
    let is_past = |searcher: &Searcher, share: f32| solves && request.has_used(searcher, share);
    let finalists = Finalists { hopeful: FINALISTS - usize::from(!solves), shown: style.lines };
    let sampled_work = if style.is_naive { 0 } else { work as usize };
    let mut sampling = Sampling::new(&trail.belief, actions, sampled_work, crew.leader(), rng);
    let sampled = loop {
        let is_first = sampling.depth == 0;
        sampling.deepen(finalists, crew, &|searcher| !is_first && is_past(searcher, SAMPLING), rng);
        let strategy = sampling::by_lot(&sampling.candidates, MIXING + style.skill.blur(), rng);
        report(sampling.depth, &strategy, crew.leader().effort());
        if crew.leader().should_stop_deepening(&limits, 80) || strategy.len() == 1 || strategy[0].value > 0.999 {
            return (strategy, Answers::new());
        }
        if sampling.depth == last_depth || is_past(crew.leader(), LAST_DEPTH) {
            break strategy;
        }
    };
    if !solves {
        return (sampled, Answers::new());
    }
    let Sampling { mut candidates, depth, .. } = sampling;
    candidates.truncate(finalists.hopeful.max(style.lines));
    let is_late = &|searcher: &Searcher| is_past(searcher, FORESIGHT);
    let answers = foresight::correct(&mut candidates, &trail.belief, work as usize, crew, is_late, rng);
    (solve(trail, &candidates, request, crew, rng, &mut |strategy, effort| report(depth, strategy, effort)), answers)
}

/// Reports after each doubling of the steps. There is no mixing where the result is worse than the last decision promised.
fn solve<G: Fog>(
    trail: &Trail<G>,
    candidates: &[Candidate],
    request: &Request,
    crew: &mut Crew,
    rng: &mut StdRng,
    report: &mut dyn FnMut(&[Choice], Effort),
) -> Vec<Choice> {
    let worlds = (request.shared_work() / WORK_PER_ROOT).clamp(4, MOST_ROOTS) as usize;
    let subgame = Subgame::new(trail, candidates, worlds, rng);
    let is_late = &|searcher: &Searcher| request.has_used(searcher, LAST_ROOT);
    let Some(solver) = Solver::in_time(&subgame, crew.leader(), is_late, rng.random()) else {
        let strategy = sampling::by_lot(candidates, 0, rng);
        report(&strategy, crew.leader().effort());
        return strategy;
    };
    let limits = request.limits();
    let most_nodes = limits.depth_without_proof().map_or(u64::MAX, |_| request.work());
    let is_over = |searcher: &Searcher| {
        searcher.should_stop_deepening(&limits, 130) || searcher.is_out_of_time() || searcher.all_nodes() >= most_nodes
    };
    let mut most_steps = 256;
    loop {
        solver.run(crew, &|searcher, steps| steps < most_steps && !is_over(searcher));
        let mut strategy = solver.strategy();
        strategy.iter_mut().for_each(|choice| choice.value = subgame.unstretched(choice.value));
        let may_mix = subgame.promise.is_none_or(|promise| strategy[0].value >= promise - LETDOWN);
        cfr::purify(&mut strategy, may_mix);
        report(&strategy, crew.leader().effort());
        if is_over(crew.leader()) || solver.is_solved() {
            return strategy;
        }
        most_steps *= 2;
    }
}
