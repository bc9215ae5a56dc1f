//! Play in fog. The search is handed one side's sightings, and never the true position.
//!
//! Each action is scored by alpha-beta in a sample of the worlds that fit, ever deeper for ever fewer actions.
//! Inside one world both sides would see everything. So the risk to the king is counted over all worlds apart from that,
//! the evaluation values sight, and a move that the opponent would not see may also go unanswered.

mod belief;
mod tracking;

use rand::prelude::*;

pub use belief::Belief;
pub use tracking::Sightings;

use super::deepening::Effort;
use super::limits::MAX_DEPTH;
use super::node::Node;
use super::score::{self, Score, expectation};
use super::searcher::Searcher;
use super::{Memory, Request, threads};
use crate::game::{Action, Fog, Phase};
use tracking::Trail;

/// How often an opponent fails to answer a move that it did not see.
const SURPRISE: f64 = 0.2;
/// A world counts as won or lost by this much, which spares the search for how much more.
const HORIZON: Score = 2400;
/// The choice is made by lot among the actions within this many hundredths of a pawn of the best.
const MIXING: Score = 12;

#[derive(Clone, Copy)]
struct Candidate {
    action: Action,
    /// The chances that it wins at once, and that it lets the opponent do so.
    wins: f64,
    loses: f64,
    /// The expected result.
    value: f64,
}

/// Chooses among `actions`, and reports each depth that it completes. None if no position fits the sightings.
pub fn think<G: Fog>(
    sightings: &Sightings<G>,
    actions: &[Action],
    request: &Request,
    memory: &mut Memory,
    report: &mut dyn FnMut(i32, Effort),
) -> Option<(Action, Effort)> {
    let mut rng = StdRng::seed_from_u64(request.seed.wrapping_add(sightings.glimpses.len() as u64));
    let old = memory.belief.take().and_then(|old| old.downcast().ok()).map(|old| *old);
    let (trail, choice) = threads::alone(&sightings.start, request, memory, |searcher| {
        let trail = Trail::follow(old, sightings, request.work(), searcher, &mut rng)?;
        let action = searcher.choose_in_fog(&trail.belief, actions, request, &mut rng, report);
        Some((trail, (action, searcher.effort())))
    })?;
    memory.belief = Some(Box::new(trail));
    Some(choice)
}

impl Searcher<'_> {
    fn choose_in_fog<G: Fog>(
        &mut self,
        belief: &Belief<G>,
        actions: &[Action],
        request: &Request,
        rng: &mut StdRng,
        report: &mut dyn FnMut(i32, Effort),
    ) -> Action {
        let limits = request.limits();
        let work = if request.style.is_naive { 0 } else { request.work() as usize };
        let many = belief::thin(belief.worlds().to_vec(), (work / 40).clamp(1, 20_000), rng);
        let mut few = belief::thin(many.clone(), (work / 1500).clamp(many.len().min(4), 400), rng);
        few.shuffle(rng);
        let mut candidates: Vec<Candidate> = actions.iter().map(|&action| at_a_glance(&many, action)).collect();
        for depth in 1..=limits.depth_without_proof().map_or(MAX_DEPTH, |depth| (depth as i32).clamp(1, MAX_DEPTH)) {
            self.rate(&few, &mut candidates, depth);
            candidates.sort_by(|a, b| b.value.total_cmp(&a.value));
            report(depth, self.effort());
            if self.should_stop_deepening(&limits, 80) || candidates.len() == 1 || candidates[0].wins > 0.999 {
                break;
            }
            candidates.truncate((candidates.len() / 2).max(4));
        }
        let blur = MIXING + request.style.skill.blur();
        let blurred = |candidate: &&Candidate| score::of_expectation(candidate.value) + rng.random_range(0..=blur);
        candidates.iter().rev().max_by_key(blurred).map_or(actions[0], |candidate| candidate.action)
    }

    /// Averages each candidate over the worlds. Cut short, it leaves the values of the last depth.
    fn rate<G: Fog>(&mut self, worlds: &[(G, f64)], candidates: &mut [Candidate], depth: i32) {
        let mut sums = vec![(0.0, 0.0); candidates.len()];
        for (done, (world, share)) in worlds.iter().enumerate() {
            let values: Vec<_> = candidates.iter().map(|tried| self.value_in(world, tried.action, depth)).collect();
            match self.is_aborted {
                true if done == 0 || depth > 1 && 4 * done < 3 * worlds.len() => return,
                true => break,
                false => {}
            }
            for ((sum, total), value) in sums.iter_mut().zip(values).filter_map(|(sum, value)| Some((sum, value?))) {
                *sum += share * value;
                *total += share;
            }
        }
        for (candidate, (sum, total)) in candidates.iter_mut().zip(sums) {
            let goes_on = 1.0 - candidate.wins - candidate.loses;
            candidate.value = candidate.wins - candidate.loses + if total > 0.0 { goes_on * sum / total } else { 0.0 };
        }
    }

    /// None where the action ends the game or lets the opponent end it, which is counted apart.
    fn value_in<G: Fog>(&mut self, world: &G, action: Action, depth: i32) -> Option<f64> {
        let next = self.after(world, action);
        if next.goal().is_some() || is_fatal(world, &next) {
            return None;
        }
        let node = Node { ply: 0, depth: depth - 1, alpha: -HORIZON, beta: HORIZON, is_cut: false };
        self.root_depth = depth;
        self.stack[0].slot = Some(world.slot(action));
        let answered = expectation(self.search_child(world, &next, node).clamp(-HORIZON, HORIZON));
        let Some(unanswered) = next.passed().filter(|_| next.side() != world.side() && !next.notices(action)) else {
            return Some(answered);
        };
        let unanswered = expectation(self.search_child(world, &unanswered, node.at_depth(0)));
        Some(answered + SURPRISE * (unanswered - answered))
    }
}

/// Whether the mover's king can now be taken, with no move of its turn left to save it.
fn is_fatal<G: Fog>(world: &G, next: &G) -> bool {
    (next.side() != world.side() || next.phase() == Phase::Closing) && next.in_check(world.side())
}

fn at_a_glance<G: Fog>(worlds: &[(G, f64)], action: Action) -> Candidate {
    let mut wins = 0.0;
    let mut loses = 0.0;
    let mut total = 0.0;
    for (world, share) in worlds {
        let next = world.after(action);
        match next.goal() {
            Some(outcome) if outcome.winner == Some(world.seat()) => wins += share,
            Some(outcome) => loses += share * if outcome.winner.is_some() { 1.0 } else { 0.5 },
            None => loses += share * f64::from(is_fatal(world, &next)),
        }
        total += share;
    }
    let gain = f64::from(worlds[0].0.stakes(action).gain) / 1e5;
    Candidate { action, wins: wins / total, loses: loses / total, value: (wins - loses) / total + gain }
}
