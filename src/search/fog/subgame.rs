//! The knowledge-limited subgame that the solver is given in fog.
//!
//! Its roots are a sample of the worlds that we think possible, and their twins: worlds that the opponent cannot tell
//! from those, in which our last unseen move was another of our strategy's. What we would think that the opponent thinks
//! in a twin is left out, and that keeps the game small.
//!
//! Such an opponent knows far more than a real one. So in some roots its first answer is left to the forecast, as in a
//! restricted Nash response, and that shows which traps it is likely to walk into.

use rand::prelude::*;

use super::sampling::Candidate;
use super::tracking::{Decision, Trail};
use super::world::{Forecast, World};
use crate::board::Colour;
use crate::board::hash::state_key;
use crate::game::{Action, Fog};
use crate::search::cfr::{Branch, Choice, Expansion, ExtensiveForm, Player};
use crate::search::score;
use crate::search::searcher::Searcher;

/// The opponent may refuse to have come to a world, as in re-solving, for all but this share of the world's weight.
const TRUST: f32 = 0.7;
/// The opponent does not know our strategy exactly, and this often expects the candidates as the forecast does.
const DOUBT: f32 = 0.7;
/// The share of the games in which the opponent answers as its policy foresees, and not as best it can.
const PREDICTABILITY: f32 = 0.6;
/// The worlds in which it does its best are slower to search, and there is one for so many of the others.
const WORLDS_PER_ADVERSARY: usize = 6;
/// Less likely answers are left out.
const LEAST_LIKELY: f32 = 0.01;
/// The differences that sampling has found count for this much beside the solver's, whose small tree is the noisier.
const STRETCH: f32 = 2.0;
/// An iteration over this many nodes takes as long as an expansion.
const COST_OF_EXPANSION: usize = 1000;

pub struct Root<G: Fog> {
    pub world: World<G>,
    /// What tells it from the other roots, for us and for the opponent. For us it is 0 in a world that we think possible.
    observations: [u64; 2],
    weight: f32,
    /// Whether the opponent answers our decision as it is foreseen to.
    is_predictable: bool,
}

pub struct Subgame<G: Fog> {
    pub viewer: Colour,
    pub roots: Vec<Root<G>>,
    pub actions: Vec<Action>,
    /// What sampling has found them to be worth.
    pub open_values: Vec<f32>,
    /// What our last strategy was worth. The opponent had no reason to come to a world that gives us more.
    pub promise: Option<f32>,
    pub doubt: f32,
}

impl<G: Fog> Root<G> {
    pub fn possible(world: World<G>, weight: f32) -> Root<G> {
        Root { world, observations: [0, world.state.key()], weight, is_predictable: false }
    }
}

impl<G: Fog> Subgame<G> {
    /// Has about so many worlds. Some of them are there again for an opponent that does its best, with their twins.
    pub fn new(trail: &Trail<G>, candidates: &[Candidate], worlds: usize, rng: &mut StdRng) -> Self {
        let witness = trail.belief.witness();
        let viewer = witness.seat().colour();
        let actions: Vec<Action> = candidates.iter().map(|candidate| candidate.action).collect();
        let best = candidates[0].value();
        let open_values = candidates.iter().map(|candidate| best + (candidate.value() - best) * STRETCH).collect();
        let sample = trail.belief.sample(worlds, rng);
        let total: f32 = sample.iter().map(|(_, share)| share).sum();
        let next = witness.after(actions[0]);
        let is_answered = next.seat().colour() != viewer && !next.is_chance();
        let predictability = if is_answered { PREDICTABILITY } else { 0.0 };
        let interval = if is_answered { WORLDS_PER_ADVERSARY } else { 1 };
        let adversaries: f32 = sample.iter().step_by(interval).map(|(_, share)| share).sum();
        let mut roots = Vec::new();
        for (place, &(index, share)) in sample.iter().enumerate() {
            let world = trail.belief.world(index);
            if is_answered {
                let observations = [0, !world.state.key()];
                roots.push(Root { world, observations, weight: predictability * share / total, is_predictable: true });
            }
            if place % interval == 0 {
                let root = Root::possible(world, (1.0 - predictability) * share / adversaries);
                let twin = trail.last_decision.as_ref().and_then(|decision| twin_of(&root, index, decision, rng));
                roots.extend([root].into_iter().chain(twin));
            }
        }
        let promise = trail.last_decision.as_ref().map(|decision| decision.strategy[0].value);
        Subgame { viewer, roots, actions, open_values, promise, doubt: DOUBT }
    }

    /// One of the solver's values, on the scale of sampling's.
    pub fn unstretched(&self, value: f32) -> f32 {
        (self.open_values[0] + (value - self.open_values[0]) / STRETCH).clamp(-1.0, 1.0)
    }

    /// The opponent's choice between what it was promised and this world.
    fn gadget(&self, root: &Root<G>, promise: f32) -> Expansion {
        let enter = Branch { action: Action::ROLL, value: -1.0, is_final: false, weight: 1.0 };
        let leave = Branch { action: Action::STOP, value: promise, is_final: true, weight: 0.0 };
        let observations = root.observations;
        Expansion {
            actor: Some(Player::Them),
            observations,
            tremble: TRUST,
            windfall: 0.0,
            branches: vec![enter, leave],
        }
    }
}

/// The world after another action of our last strategy and the same answers, if the opponent has seen no difference.
fn twin_of<G: Fog>(root: &Root<G>, index: usize, decision: &Decision<G>, rng: &mut StdRng) -> Option<Root<G>> {
    let (mut real, actions) = decision.history_of(index)?;
    let played = decision.strategy.iter().find(|choice| choice.action == actions[0])?.probability;
    let others = |choice: &Choice| if choice.action == actions[0] { 0.0 } else { choice.probability };
    let other = decision.strategy.choose_weighted(rng, others).ok()?.action;
    let us = real.state.seat().colour();
    let mut twin = real;
    let mut observation = 1;
    for (step, &action) in actions.iter().enumerate() {
        let instead = if step == 0 { other } else { action };
        if twin.state.seat() != real.state.seat() || !twin.state.action_list().contains(&instead) {
            return None;
        }
        if observed(&twin.state, instead, !us) != observed(&real.state, action, !us) {
            return None;
        }
        observation = state_key((observation, observed(&twin.state, instead, us)));
        (twin, real) = (twin.after(instead), real.after(action));
    }
    let is_ours = twin.state.seat() == real.state.seat() && !twin.state.is_chance() && twin.state.count_actions() > 0;
    let weight = root.weight * ((1.0 - played) / played).min(1.0);
    is_ours.then_some(Root { world: twin, observations: [observation, root.observations[1]], weight, ..*root })
}

/// Some of a world's actions, each with its probability among them.
fn foreseen<G: Fog>(world: &World<G>, actions: &[Action], searcher: &Searcher) -> Vec<(Action, f32)> {
    let mut forecast = Forecast::default();
    actions.iter().copied().zip(forecast.of(world, actions, &searcher.evaluator).iter().copied()).collect()
}

fn likely_actions<G: Fog>(world: &World<G>, searcher: &Searcher) -> Vec<(Action, f32)> {
    let mut actions = foreseen(world, &world.state.action_list(), searcher);
    let bar = LEAST_LIKELY.min(0.5 / actions.len() as f32);
    actions.retain(|&(_, probability)| probability >= bar);
    actions
}

/// How much better the opponent's answers are for us on average than the best of them.
fn windfall(answers: &[Branch]) -> f32 {
    let total: f32 = answers.iter().map(|answer| answer.weight).sum();
    let mean: f32 = answers.iter().map(|answer| answer.weight / total * answer.value).sum();
    mean - answers.iter().map(|answer| answer.value).fold(1.0, f32::min)
}

/// A hash of all that a side learns from an action.
fn observed<G: Fog>(state: &G, action: Action, viewer: Colour) -> u64 {
    state_key((state.disguise(action, viewer).is_none().then_some(action), state.after(action).view_key(viewer)))
}

impl<G: Fog> ExtensiveForm for Subgame<G> {
    fn roots(&self) -> Vec<f32> {
        self.roots.iter().map(|root| root.weight).collect()
    }

    fn expand(&self, root: usize, path: &[Action], searcher: &mut Searcher) -> Option<Expansion> {
        let root = &self.roots[root];
        let path = match (self.promise.filter(|_| !root.is_predictable), path) {
            (Some(promise), []) => return Some(self.gadget(root, promise)),
            (Some(_), [_, path @ ..]) | (None, path) => path,
        };
        let mut state = root.world.state;
        let mut observations = root.observations;
        if let [earlier @ .., last] = path {
            earlier.iter().for_each(|&action| state.play(action));
            observations = [self.viewer, !self.viewer].map(|viewer| observed(&state, *last, viewer));
            state.play(*last);
        }
        let is_wanted = path.is_empty() && root.observations[0] == 0;
        let is_ours = state.seat().colour() == self.viewer;
        let is_foreseen = root.is_predictable && path.len() == 1 && !is_ours && !state.is_chance();
        let weighed = |action| (action, if state.is_chance() { state.weight(action) as f32 } else { 1.0 });
        let actions: Vec<(Action, f32)> = if is_wanted {
            foreseen(&root.world, &self.actions, searcher)
        } else if is_foreseen {
            likely_actions(&root.world.after(path[0]), searcher)
        } else {
            state.action_list().into_iter().map(weighed).collect()
        };
        let sign = (state.side().sign() * self.viewer.sign()) as f32;
        let usual = searcher.usual_score(&state);
        let mut branches = Vec::new();
        for (action, weight) in actions {
            let (value, is_final) = searcher.glance_at(&state, action, usual);
            branches.push(Branch { action, value: sign * value, is_final, weight });
        }
        if branches.is_empty() {
            let value = score::result_of(state.stuck(), self.viewer);
            branches.push(Branch { action: Action::STOP, value, is_final: true, weight: 1.0 });
        }
        let actor = (!state.is_chance() && !is_foreseen).then_some(if is_ours { Player::Us } else { Player::Them });
        let windfall = if is_foreseen { windfall(&branches) } else { 0.0 };
        let tremble = if is_wanted { self.doubt } else { 0.0 };
        (!searcher.is_aborted).then_some(Expansion { actor, observations, tremble, windfall, branches })
    }

    fn cost_of_expansion(&self) -> usize {
        COST_OF_EXPANSION
    }

    fn open_values(&self) -> Vec<f32> {
        self.open_values.clone()
    }
}
