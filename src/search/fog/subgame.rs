//! The knowledge-limited subgame that the solver is given in fog.
//!
//! Its roots are a sample of the worlds that we think possible, and their twins: worlds that the opponent cannot tell
//! from those, in which our last unseen move was another of our strategy's. What we would think that the opponent thinks
//! in a twin is left out, and that keeps the game small.
//!
//! Such an opponent knows far more than a real one, so what is found against it counts only in part.

use rand::prelude::*;

use super::forecast::Forecast;
use super::sampling::Candidate;
use super::tracking::{Decision, Trail};
use crate::board::Colour;
use crate::board::hash::state_key;
use crate::game::{Action, Fog, World};
use crate::search::cfr::{Branch, Choice, Expansion, ExtensiveForm, Player};
use crate::search::score;
use crate::search::searcher::Searcher;

/// The opponent may refuse to have come to a world, as in re-solving, for all but this share of the world's weight.
const TRUST: f32 = 0.7;
/// The opponent does not know our strategy exactly, and this often expects the candidates as the forecast does.
const DOUBT: f32 = 0.7;
/// The differences between the candidates' values count for this much beside the solver's, whose small tree is the noisier.
const STRETCH: f32 = 3.0;
/// This is added, divided by the number of its worlds.
const STRETCH_FOR_LUCK: f32 = 50.0;
/// An iteration over this many nodes takes as long as an expansion.
const COST_OF_EXPANSION: usize = 1000;

pub struct Root<G: Fog> {
    pub world: World<G>,
    /// What tells it from the other roots, for us and for the opponent. For us it is 0 in a world that we think possible.
    observations: [u64; 2],
    weight: f32,
}

pub struct Subgame<G: Fog> {
    pub viewer: Colour,
    pub roots: Vec<Root<G>>,
    pub actions: Vec<Action>,
    /// What they are worth so far, with the differences stretched by a factor.
    pub open_values: Vec<f32>,
    pub stretch: f32,
    /// What our last strategy was worth. The opponent had no reason to come to a world that gives us more.
    pub promise: Option<f32>,
    pub doubt: f32,
}

impl<G: Fog> Root<G> {
    pub fn possible(world: World<G>, weight: f32) -> Root<G> {
        Root { world, observations: [0, world.state.key()], weight }
    }
}

impl<G: Fog> Subgame<G> {
    /// Has about so many worlds, and their twins.
    pub fn new(trail: &Trail<G>, candidates: &[Candidate], worlds: usize, rng: &mut StdRng) -> Self {
        let viewer = trail.belief.witness().seat().colour();
        let actions: Vec<Action> = candidates.iter().map(|candidate| candidate.action).collect();
        let best = candidates[0].value();
        let stretch = STRETCH + STRETCH_FOR_LUCK / worlds as f32;
        let open_values = candidates.iter().map(|candidate| best + (candidate.value() - best) * stretch).collect();
        let mut roots = Vec::new();
        for (index, share) in trail.belief.sample(worlds, rng) {
            let root = Root::possible(trail.belief.world(index), share);
            let twin = trail.last_decision.as_ref().and_then(|decision| twin_of(&root, index, decision, rng));
            roots.extend([root].into_iter().chain(twin));
        }
        let promise = trail.last_decision.as_ref().map(|decision| decision.strategy[0].value);
        Subgame { viewer, roots, actions, open_values, stretch, promise, doubt: DOUBT }
    }

    /// One of the solver's values, on the scale of sampling's.
    pub fn unstretched(&self, value: f32) -> f32 {
        (self.open_values[0] + (value - self.open_values[0]) / self.stretch).clamp(-1.0, 1.0)
    }

    /// The opponent's choice between what it was promised and this world.
    fn gadget(&self, root: &Root<G>, promise: f32) -> Expansion {
        let enter = Branch { action: Action::ROLL, value: -1.0, is_final: false, weight: 1.0 };
        let leave = Branch { action: Action::STOP, value: promise, is_final: true, weight: 0.0 };
        let observations = root.observations;
        Expansion { actor: Some(Player::Them), observations, tremble: TRUST, branches: vec![enter, leave] }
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
    is_ours.then_some(Root { world: twin, observations: [observation, root.observations[1]], weight })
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
        let path = match (self.promise, path) {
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
        let weighed = |action| (action, if state.is_chance() { state.weight(action) as f32 } else { 1.0 });
        let actions: Vec<(Action, f32)> = if is_wanted {
            let forecast = Forecast::of(&root.world, &self.actions, &searcher.evaluator);
            self.actions.iter().copied().zip(forecast.probabilities).collect()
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
        let actor = (!state.is_chance()).then_some(if is_ours { Player::Us } else { Player::Them });
        let tremble = if is_wanted { self.doubt } else { 0.0 };
        (!searcher.is_aborted).then_some(Expansion { actor, observations, tremble, branches })
    }

    fn cost_of_expansion(&self) -> usize {
        COST_OF_EXPANSION
    }

    fn open_values(&self) -> Vec<f32> {
        self.open_values.clone()
    }
}
