//! A state that might be the true one, and how likely its side to move is to take each action.

use crate::eval::Evaluator;
use crate::game::{Action, Fog, PolicyInputs};

#[derive(Clone, Copy)]
pub struct World<G: Fog> {
    pub state: G,
    pub traces: G::Traces,
}

impl<G: Fog> World<G> {
    /// A state of which both sides know everything.
    pub fn known(state: G) -> World<G> {
        World { state, traces: G::Traces::default() }
    }

    pub fn after(&self, action: Action) -> World<G> {
        let state = self.state.after(action);
        World { state, traces: self.state.traces_after(self.traces, action, &state) }
    }
}

/// Foresees a side's choice by the trained policy, or else by the game's own guess. It keeps its lists for the next time.
#[derive(Default)]
pub struct Forecast {
    inputs: PolicyInputs,
    probabilities: Vec<f32>,
}

impl Forecast {
    /// The probability of each of a world's actions.
    pub fn of<G: Fog>(&mut self, world: &World<G>, actions: &[Action], evaluator: &Evaluator) -> &[f32] {
        self.probabilities.clear();
        if let Some(policy) = evaluator.policy {
            world.state.describe(&world.traces, actions, &mut self.inputs);
            self.probabilities.extend(policy.logits(&self.inputs).map(|logit| logit.clamp(-60.0, 60.0).exp()));
        } else {
            world.state.odds(actions, &|piece, square| evaluator.placing(piece, square), &mut self.probabilities);
        }
        let scale = 1.0 / self.probabilities.iter().sum::<f32>();
        self.probabilities.iter_mut().for_each(|odds| *odds *= scale);
        &self.probabilities
    }
}
