//! What the fog will cost each side at its next move.
//!
//! Sampling expects the best answers, and a player who sees only part of the board often misses them. Here each side
//! chooses by the forecast, tilted toward what is good in the world at hand. What the opponent then loses on average is
//! ours to gain, less what we lose in our turn. So a trap is worth as much as it is likely to work.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use rand::prelude::*;

use super::belief::Belief;
use super::forecast::{Forecast, Regrets};
use super::leaf::{is_answered, sudden_end};
use super::sample::Sieve;
use super::sampling::{Candidate, put_best_first};
use crate::game::{Action, Fog, World};
use crate::search::searcher::{IsLate, Searcher};
use crate::search::threads::Crew;

/// A world is looked into for each so many nodes of work, up to so many.
const WORK_PER_WORLD: usize = 1200;
const MOST_WORLDS: usize = 600;
/// So many are looked into however late it is, since even they tell the next belief much.
const FEWEST_WORLDS: usize = 3;
/// No action makes up for falling further short of the best than this, in expected result.
const WITHIN_REACH: f32 = 0.08;
/// Without a correction, one that falls further short than this is hardly ever played.
const NEARLY_BEST: f32 = 0.01;
/// Less likely actions are not valued.
const LEAST_LIKELY: f32 = 0.001;
/// What we lose at our next move counts for this much, since the opponent gives some of it back at the one after.
const OWN_LOSS: f32 = 0.7;
/// The sums are shrunk as if this share of the worlds more had shown no loss, for the forecast's errors and for luck.
const SCEPTICISM: f32 = 0.3;

/// The opponent's regrets after each action that was looked into.
pub type Answers = HashMap<Action, Regrets>;

/// What a side is likely to do in a world.
pub struct Response {
    /// The expected result of its best action.
    best: f32,
    /// How far each action falls short of that, and how likely it is.
    regrets: Vec<(Action, f32)>,
    probabilities: Vec<f32>,
}

impl Response {
    /// None where the game is over, or is won at once.
    pub fn in_world<G: Fog>(world: &World<G>, searcher: &mut Searcher) -> Option<Response> {
        let state = &world.state;
        if state.goal().is_some() || state.in_check(!state.side()) {
            return None;
        }
        let actions = state.action_list();
        let mut forecast = Forecast::of(world, &actions, &searcher.evaluator);
        let actions = forecast.likely(&actions, LEAST_LIKELY);
        let usual = searcher.usual_score(state);
        let values: Vec<f32> = actions.iter().map(|&action| searcher.glance_at(state, action, usual).0).collect();
        let best = values.iter().copied().reduce(f32::max)?;
        forecast.tilt(values.iter().map(|value| best - value));
        let regrets = actions.into_iter().zip(values.iter().map(|value| best - value)).collect();
        Some(Response { best, regrets, probabilities: forecast.probabilities })
    }

    /// Its expected regret.
    pub fn loss(&self) -> f32 {
        self.regrets.iter().zip(&self.probabilities).map(|((_, regret), probability)| probability * regret).sum()
    }

    /// What the other side loses after it, by about so many of its actions.
    fn next_loss<G: Fog>(&self, world: &World<G>, draws: usize, searcher: &mut Searcher, mut rng: StdRng) -> f32 {
        let mut sieve = Sieve::for_at_most(draws, &self.probabilities, &mut rng);
        let losses = self.regrets.iter().zip(&self.probabilities).filter_map(|(&(action, _), &probability)| {
            let weight = sieve.pass(probability)?;
            let next = Some(world.after(action)).filter(|next| is_answered(&world.state, &next.state))?;
            Some(weight * Response::in_world(&next, searcher)?.loss())
        });
        losses.sum()
    }
}

/// What the worlds that were looked into have shown, each by its share.
struct Findings {
    /// For each action.
    gains: Vec<f32>,
    total_share: f32,
    answers: Answers,
}

pub struct Foresight<'a, G: Fog> {
    pub belief: &'a Belief<G>,
    /// The whole search's, in nodes.
    pub work: usize,
    /// Whether the candidates' values are corrected, or only the answers are wanted.
    pub corrects: bool,
}

impl<G: Fog> Foresight<'_, G> {
    /// Looks into the best candidates, and leaves them in order again.
    pub fn judge(&self, candidates: &mut [Candidate], crew: &mut Crew, is_late: IsLate, rng: &mut StdRng) -> Answers {
        let bar = candidates[0].value() - if self.corrects { WITHIN_REACH } else { NEARLY_BEST };
        let actions = Vec::from_iter(candidates.iter().filter(|tried| tried.value() >= bar).map(|tried| tried.action));
        let wanted = (self.work / WORK_PER_WORLD).clamp(FEWEST_WORLDS, MOST_WORLDS);
        let (worlds, seed) = (self.belief.sample(wanted, rng), rng.random::<u64>());
        let findings = Findings { gains: vec![0.0; actions.len()], total_share: SCEPTICISM, answers: Answers::new() };
        let findings = Mutex::new(findings);
        crew.share_out(worlds.len(), &|job, searcher| {
            if searcher.is_aborted || job >= FEWEST_WORLDS && is_late(searcher) {
                return;
            }
            let (world, share) = (self.belief.world(worlds[job].0), worlds[job].1);
            // A likely world gets more draws. All actions get the same lots, so that luck tells them apart less.
            let draws = ((share * wanted as f32) as usize).max(1);
            let lots = || StdRng::seed_from_u64(seed.wrapping_add(job as u64));
            let found =
                Vec::from_iter(actions.iter().map(|&action| self.foresee(&world, action, draws, searcher, lots())));
            if searcher.is_aborted {
                return;
            }
            let Findings { gains, total_share, answers } =
                &mut *findings.lock().unwrap_or_else(PoisonError::into_inner);
            *total_share += share;
            for (index, found) in found.into_iter().enumerate() {
                let Some((gain, response)) = found else { continue };
                gains[index] += share * gain;
                answers.entry(actions[index]).or_default().add(&response.regrets, share);
            }
        });
        let Findings { gains, total_share, answers } = findings.into_inner().unwrap_or_else(PoisonError::into_inner);
        // The first keeps its value, and so stays ahead of those that were out of reach.
        candidates
            .iter_mut()
            .zip(&gains)
            .for_each(|(candidate, gain)| candidate.adjust((gain - gains[0]) / total_share));
        put_best_first(candidates);
        answers
    }

    /// What the fog adds to sampling's value of an action in one world, with the opponent's response.
    fn foresee(
        &self,
        world: &World<G>,
        action: Action,
        draws: usize,
        searcher: &mut Searcher,
        rng: StdRng,
    ) -> Option<(f32, Response)> {
        let next = world.after(action);
        if !is_answered(&world.state, &next.state) || sudden_end(&world.state, &next.state).is_some() {
            return None;
        }
        let response = Response::in_world(&next, searcher)?;
        if !self.corrects {
            return Some((0.0, response));
        }
        let counted = searcher.gain_by_surprise(&world.state, action, &next.state, -response.best);
        let gain = response.loss() - counted - OWN_LOSS * response.next_loss(&next, draws, searcher, rng);
        Some((gain, response))
    }
}
