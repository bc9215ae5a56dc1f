//! How likely the side to move in a world is to take each action.

use std::collections::HashMap;

use crate::eval::Evaluator;
use crate::game::{Action, Fog, PolicyInputs, World};

/// Where regrets are known, an action's odds are `probability ^ HABIT * e ^ (AVERSION * regret)`. The two lie between
/// the best fits to motley's games of darkness1 and of darkness+crazyhouse.
const HABIT: f32 = 0.75;
const AVERSION: f32 = -17.0;
/// A greater regret comes of a danger that the mover does not see, and makes an action no rarer.
const MOST_REGRET: f32 = 0.15;
/// An action's mean regret starts as this, with the weight of such a share of the worlds.
const USUAL_REGRET: f32 = 0.1;
const PREJUDICE: f32 = 0.02;

/// It keeps its lists from one world to the next.
#[derive(Default)]
pub struct Forecast {
    inputs: PolicyInputs,
    pub probabilities: Vec<f32>,
}

impl Forecast {
    pub fn of<G: Fog>(world: &World<G>, actions: &[Action], evaluator: &Evaluator) -> Forecast {
        let mut forecast = Forecast::default();
        forecast.renew(world, actions, evaluator);
        forecast
    }

    /// By the trained policy, or else by the game's own guess.
    pub fn renew<G: Fog>(&mut self, world: &World<G>, actions: &[Action], evaluator: &Evaluator) {
        self.probabilities.clear();
        if let Some(policy) = evaluator.policy {
            world.state.describe(&world.traces, actions, &mut self.inputs);
            self.probabilities.extend(policy.logits(&self.inputs).map(|logit| logit.clamp(-60.0, 60.0).exp()));
        } else {
            world.state.odds(actions, &|piece, square| evaluator.placing(piece, square), &mut self.probabilities);
        }
        self.normalise();
    }

    /// Narrows itself to those of its actions that have at least this probability, or are likelier than most.
    pub fn likely(&mut self, actions: &[Action], least: f32) -> Vec<Action> {
        let bar = least.min(0.5 / actions.len() as f32);
        let likely = actions.iter().copied().zip(&self.probabilities).filter(|&(_, &probability)| probability >= bar);
        let (actions, probabilities) = likely.unzip();
        self.probabilities = probabilities;
        actions
    }

    /// Favours the actions that fall less short of the best, in a quantal response that stays near the forecast.
    pub fn tilt(&mut self, regrets: impl Iterator<Item = f32>) {
        for (probability, regret) in self.probabilities.iter_mut().zip(regrets) {
            *probability = (HABIT * probability.ln() + AVERSION * regret.min(MOST_REGRET)).exp();
        }
        self.normalise();
    }

    fn normalise(&mut self) {
        let scale = 1.0 / self.probabilities.iter().sum::<f32>();
        self.probabilities.iter_mut().for_each(|odds| *odds *= scale);
    }
}

/// How far each action falls short of the best, on average over the worlds in which it was valued.
#[derive(Default)]
pub struct Regrets {
    /// For each action, the weighted sum and the weight.
    sums: HashMap<Action, (f32, f32)>,
    weight: f32,
}

impl Regrets {
    pub fn add(&mut self, regrets: &[(Action, f32)], share: f32) {
        self.weight += share;
        for &(action, regret) in regrets {
            let (sum, weight) = self.sums.entry(action).or_default();
            (*sum, *weight) = (*sum + share * regret.min(MOST_REGRET), *weight + share);
        }
    }

    pub fn of(&self, action: Action) -> f32 {
        let prior = PREJUDICE * self.weight;
        self.sums.get(&action).map_or(USUAL_REGRET, |(sum, weight)| (sum + prior * USUAL_REGRET) / (weight + prior))
    }
}
