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
mod schedule;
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
use foresight::{Answers, Foresight};
use sampling::{Finalists, Sampling};
use schedule::Schedule;
use subgame::Subgame;
use tracking::Trail;

/// The solver chooses among at most so many actions. Sampling alone searches one fewer.
const FINALISTS: usize = 5;
/// Sampling alone draws among the actions within this many hundredths of a pawn of the best.
const MIXING: Score = 12;
/// The solver gets a world for each so many nodes of work and each action.
const WORK_PER_ROOT: u64 = 180;
const MOST_ROOTS: u64 = 256;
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
    let breadth = trail.belief.witness().count_actions().max(1);
    let schedule = Schedule::of(request, breadth);
    let last_depth = limits.depth_without_proof().map_or(MAX_DEPTH, |depth| (depth as i32).clamp(1, MAX_DEPTH));
    let past = |share: fn(Schedule) -> f32| {
        move |searcher: &Searcher| schedule.is_some_and(|schedule| request.has_used(searcher, share(schedule)))
    };
    let finalists = Finalists { hopeful: FINALISTS - usize::from(schedule.is_none()), shown: style.lines };
    let share = schedule.map_or(f32::from(!style.is_naive), |schedule| schedule.sampling_work);
    let mut sampling = Sampling::new(&trail.belief, actions, (share * work as f32) as usize, crew.leader(), rng);
    let sampled = loop {
        sampling.deepen(finalists, crew, &past(|schedule| schedule.sampling), rng);
        let strategy = sampling::by_lot(&sampling.candidates, MIXING + style.skill.blur(), rng);
        report(sampling.depth, &strategy, crew.leader().effort());
        if crew.leader().should_stop_deepening(&limits, 80) || strategy.len() == 1 || strategy[0].value > 0.999 {
            return (strategy, Answers::new());
        }
        if sampling.depth == last_depth || past(|schedule| schedule.last_depth)(crew.leader()) {
            break strategy;
        }
    };
    let Some(Schedule { corrects, .. }) = schedule else { return (sampled, Answers::new()) };
    let Sampling { mut candidates, depth, .. } = sampling;
    candidates.truncate(finalists.hopeful.max(style.lines));
    let foresight = Foresight { belief: &trail.belief, work: work as usize, corrects };
    let answers = foresight.judge(&mut candidates, crew, &past(|schedule| schedule.foresight), rng);
    let subgame =
        Subgame::new(trail, &candidates, (work / (WORK_PER_ROOT * breadth)).clamp(4, MOST_ROOTS) as usize, rng);
    let report = &mut |strategy: &[Choice], effort| report(depth, strategy, effort);
    let strategy = match Solver::in_time(&subgame, crew.leader(), &past(|schedule| schedule.last_root), rng.random()) {
        Some(solver) => solve(&solver, &subgame, request, crew, report),
        None => {
            let strategy = sampling::by_lot(&candidates, 0, rng);
            report(&strategy, crew.leader().effort());
            strategy
        }
    };
    (strategy, answers)
}

/// Reports after each doubling of the steps. There is no mixing where the result is worse than the last decision promised.
fn solve<G: Fog>(
    solver: &Solver,
    subgame: &Subgame<G>,
    request: &Request,
    crew: &mut Crew,
    report: &mut dyn FnMut(&[Choice], Effort),
) -> Vec<Choice> {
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
