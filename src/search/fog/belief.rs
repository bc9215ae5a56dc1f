//! The positions that fit all that one side has seen: every one while there is room and time, and then a sample.

use std::sync::{Mutex, PoisonError};

use rand::prelude::*;

use super::forecast::{Forecast, Regrets};
use super::heirs::{Descent, Heir, Heirs};
use super::packed::PackedWorlds;
use super::sample::sample;
use crate::board::Colour;
use crate::eval::Evaluator;
use crate::game::{Fog, Form, Glimpse, Wanted, World};

/// Next to the worlds that got here by legal moves, a mended one counts for this much.
const MENDED: f32 = 0.05;
/// The share of the opponent's choices that no forecast foresees.
const CAPRICE: f32 = 0.01;
/// Mending is slow, and a few hundred worlds soon multiply.
const MOST_MENDED: usize = 256;
/// The limits of one belief. A world of chess takes about 75 bytes.
const MOST_WORLDS: usize = 500_000;
const MOST_BYTES: usize = 36 << 20;
/// A thread takes so many worlds at a time.
const BATCH: usize = 32;

/// Does a job for each number below a count, perhaps on several threads. It may leave some out, and says if it has not.
pub type Workers<'a> = dyn FnMut(usize, &(dyn Fn(usize) + Sync)) -> bool + 'a;

/// How a belief follows one action.
pub struct Update<'a> {
    /// The most worlds to go on from, and to come to.
    pub parents: usize,
    pub heirs: usize,
    /// It tells how likely each unseen action is. Without one, all are alike.
    pub evaluator: Option<&'a Evaluator>,
    /// What the last search found the unseen actions to lose.
    pub regrets: Option<&'a Regrets>,
    pub workers: &'a mut Workers<'a>,
}

#[derive(Clone)]
pub struct Belief<G: Fog> {
    worlds: PackedWorlds<G>,
    /// Each world's probability.
    shares: Vec<f32>,
    /// The first world. There always is one.
    witness: G,
    /// Whether no position that fits has ever been left out.
    is_complete: bool,
}

/// For each world of a belief, how it came from the belief before. Mended worlds come last, and have no entry.
pub type Lineage = Vec<Descent>;

impl<G: Fog> Belief<G> {
    pub fn certain(state: G, viewer: Colour) -> Belief<G> {
        let mut worlds = PackedWorlds::new(!viewer);
        worlds.push(World::known(state));
        Belief { worlds, shares: vec![1.0], witness: state, is_complete: true }
    }

    /// A position that the viewer cannot tell from the true one.
    pub fn witness(&self) -> &G {
        &self.witness
    }

    pub fn world(&self, index: usize) -> World<G> {
        self.worlds.get(index)
    }

    pub fn count(&self) -> usize {
        self.shares.len()
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The places of about so many worlds, with weights that add up to about one.
    pub fn sample(&self, most: usize, rng: &mut StdRng) -> Vec<(usize, f32)> {
        sample(&self.shares, most, rng)
    }

    /// The belief after one more action, where the viewer needs only some world that fits. None if nothing can.
    pub fn after_any(&self, glimpse: &Glimpse<G>, most: usize, rng: &mut StdRng) -> Option<Self> {
        let workers = &mut |count, job: &(dyn Fn(usize) + Sync)| {
            (0..count).for_each(job);
            true
        };
        Some(
            self.after(glimpse, Update { parents: most, heirs: most, evaluator: None, regrets: None, workers }, rng)?.0,
        )
    }

    /// The belief after one more action. None if nothing can fit.
    pub fn after(&self, glimpse: &Glimpse<G>, update: Update, rng: &mut StdRng) -> Option<(Self, Lineage)> {
        let most = update.heirs.min(MOST_WORLDS);
        let parents = self.sample(update.parents, rng);
        let heirs = Mutex::new(Heirs::new(most, rng.random()));
        let batches: Vec<_> = parents.chunks(BATCH).collect();
        let are_all_followed = (update.workers)(batches.len(), &|batch| {
            let found = self.heirs_of(batches[batch], glimpse, update.evaluator, update.regrets);
            heirs.lock().unwrap_or_else(PoisonError::into_inner).add(&found);
        });
        let mut heirs = heirs.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut worlds = PackedWorlds::new(self.worlds.unseen());
        let mut shares = Vec::new();
        let mut lineage = Vec::new();
        // They come in the order of their keys, so those that find room are a fair sample.
        for Heir { descent, weight, .. } in heirs.finish() {
            if worlds.bytes() > MOST_BYTES {
                heirs.is_complete = false;
                break;
            }
            worlds.push(self.world(descent.parent as usize).after(descent.action));
            shares.push(weight);
            lineage.push(descent);
        }
        normalise(&mut shares);
        let were_all_tried = self.is_complete && are_all_followed && parents.len() == self.shares.len();
        let wanted = if were_all_tried { 0 } else { most.div_ceil(4).min(MOST_MENDED).saturating_sub(shares.len()) };
        for world in (0..wanted).filter_map(|_| self.mended(glimpse, &parents, rng)) {
            worlds.push(world);
            shares.push(MENDED / wanted as f32);
        }
        normalise(&mut shares);
        let witness = (!shares.is_empty()).then(|| worlds.get(0).state)?;
        Some((Belief { worlds, shares, witness, is_complete: were_all_tried && heirs.is_complete }, lineage))
    }

    fn heirs_of(
        &self,
        parents: &[(usize, f32)],
        glimpse: &Glimpse<G>,
        evaluator: Option<&Evaluator>,
        regrets: Option<&Regrets>,
    ) -> Vec<Heir> {
        let mut heirs = Vec::new();
        let mut actions = Vec::new();
        let mut fitting = Vec::new();
        let mut forecast = Forecast::default();
        for &(parent, share) in parents {
            let world = self.world(parent);
            actions.clear();
            match glimpse.known {
                // A throw or a card rules out the worlds in which it could not have come.
                Some(known) if known.form() == Form::Choice && !world.state.action_list().contains(&known) => {}
                Some(known) => actions.push(known),
                None => world.state.list_actions(Wanted::All, &mut actions),
            }
            for (index, &action) in actions.iter().enumerate() {
                let next = world.state.after(action);
                fitting.extend(next.fits(&glimpse.view).then(|| (index, next.key())));
            }
            let evaluator = evaluator.filter(|_| actions.len() > 1 && !fitting.is_empty());
            let forecast = evaluator.map(|evaluator| {
                forecast.renew(&world, &actions, evaluator);
                if let Some(regrets) = regrets {
                    forecast.tilt(actions.iter().map(|&action| regrets.of(action)));
                }
                &forecast.probabilities
            });
            let even = 1.0 / actions.len() as f32;
            for (index, key) in fitting.drain(..) {
                let probability = forecast.map_or(even, |forecast| (1.0 - CAPRICE) * forecast[index] + CAPRICE * even);
                let descent = Descent { parent: parent as u32, action: actions[index] };
                heirs.push(Heir { key, descent, weight: share * probability });
            }
        }
        heirs
    }

    /// A world that is made to fit by force, since the sample has lost most of those that fit by themselves.
    fn mended(&self, glimpse: &Glimpse<G>, parents: &[(usize, f32)], rng: &mut StdRng) -> Option<World<G>> {
        (0..64).find_map(|_| {
            let world = self.world(parents.choose(rng)?.0);
            let next = world.after(glimpse.known.or_else(|| world.state.action_list().choose(rng).copied())?);
            Some(World { state: next.state.mended(&glimpse.view, rng)?, ..next })
        })
    }
}

fn normalise(shares: &mut [f32]) {
    let total: f64 = shares.iter().map(|&share| f64::from(share)).sum();
    // No world becomes impossible just by being unlikely for a long time.
    shares.iter_mut().for_each(|share| *share = ((f64::from(*share) / total) as f32).max(1e-20));
}
