//! Texel tuning: fits the linear weights to predict results, by gradient descent on the cross-entropy.
//!
//! What is learnt is a correction to each present weight. Related features also share corrections, so a rare square
//! learns from the common ones.

use rand::prelude::*;

use super::adam::Adam;
use super::examples::{Example, best_scale, loss, sigmoid};
use crate::board::Kind;
use crate::cpu::prefetch;
use crate::eval::{Sample, Sampler, Taper, UNIT, heaviest, terms};
use crate::game::{Feature, Sign};

/// The number of epochs is chosen to show about this many examples in all.
const TARGET_SAMPLES: usize = 8_000_000;
const MAX_EPOCHS: usize = 40;
const BATCH_SIZE: usize = 4096;
/// The initial learning rate, in centipawns.
const LEARNING_RATE: f32 = 1.5;
/// The standard deviation, in centipawns, of the prior on each correction. It sets the L2 penalty.
const PRIOR_DEVIATION: f32 = 14.0;
/// Positions of one game are correlated: this many are worth one independent result.
const POSITIONS_PER_RESULT: f32 = 12.0;
/// The shared corrections follow the features' own, in sixteen families of this size.
const FAMILY: usize = 64;

/// A feature's weight, as its starting value plus a sum of trained parameters.
struct Factorization {
    feature: Feature,
    start: [f32; 2],
    /// Places among the parameters, each with its factor. The first is the feature's own.
    parts: Vec<(usize, f32)>,
}

pub struct LinearTrainer {
    factorizations: Vec<Factorization>,
    parameters: Vec<[f32; 2]>,
    /// By [`terms::index`], in centipawns.
    table: Vec<[f32; 2]>,
    /// Turns centipawns into a logit.
    pub scale: f32,
}

fn factorize(feature: Feature, sampler: &Sampler) -> Factorization {
    let (Taper(middle, end), own) = (sampler.weight(feature), terms::index(feature));
    let family = |family: usize, member: usize| terms::TERMS + FAMILY * family + member;
    let parts = match feature {
        Feature::Piece(piece, square) => {
            let (kind, file, rank) =
                (piece.kind.index(), square.index() % sampler.stride, square.index() / sampler.stride);
            vec![(own, 1.0), (family(kind, 0), 8.0), (family(kind, 16 + file), 1.0), (family(kind, 32 + rank), 1.5)]
        }
        Feature::InHand(kind) => vec![(own, 4.0), (family(kind.index(), 0), 8.0)],
        Feature::Mobility(kind, squares) => vec![(own, 0.6), (family(kind.index(), 1), (squares as f32).sqrt() - 2.0)],
        Feature::Attack(attack) => {
            let shared = |kind: Kind, first| (family(kind.index(), first + attack.manner()), 1.0);
            vec![(own, 1.5), shared(attack.by, 2), shared(attack.on, 6)]
        }
        Feature::KingSafety(menace, sign, which) => {
            let is_counted = matches!(sign, Sign::WeakSquares | Sign::Flights | Sign::Exposure | Sign::Pressure);
            let trend = (family(sign as usize, 10 + menace), if is_counted { which as f32 } else { 1.0 });
            vec![(own, 1.5), (family(which, 48 + sign as usize), 1.5), trend]
        }
        Feature::Goal(_) | Feature::KingAttack => vec![(own, 0.05)],
        Feature::Escort => vec![(own, 0.4)],
        _ => vec![(own, 2.0)],
    };
    Factorization { feature, start: [middle, end].map(|weight| weight as f32 / UNIT as f32), parts }
}

impl LinearTrainer {
    /// Starts from the sampler's weights, with the scale at which they predict the examples best.
    pub fn new(sampler: &Sampler, examples: &[Example]) -> LinearTrainer {
        let mut is_seen = vec![false; terms::TERMS];
        let amounts = examples.iter().flat_map(|example| &example.sample.amounts);
        amounts.for_each(|&(term, _)| is_seen[usize::from(term)] = true);
        let is_used = |feature: &Feature| match *feature {
            Feature::Piece(..) => sampler.has(*feature),
            _ => is_seen[terms::index(*feature)] || sampler.was_trained(*feature),
        };
        let mut linear = LinearTrainer {
            factorizations: terms::all().filter(is_used).map(|feature| factorize(feature, sampler)).collect(),
            parameters: vec![[0.0; 2]; terms::TERMS + 16 * FAMILY],
            table: vec![[0.0; 2]; terms::TERMS],
            scale: 0.0,
        };
        linear.fill_table();
        let scores: Vec<_> = examples.iter().map(|example| (linear.score(&example.sample), example.target)).collect();
        LinearTrainer { scale: best_scale(&scores), ..linear }
    }

    fn fill_table(&mut self) {
        for Factorization { feature, start, parts } in &self.factorizations {
            let learnt =
                |phase: usize| parts.iter().map(|&(place, factor)| factor * self.parameters[place][phase]).sum::<f32>();
            self.table[terms::index(*feature)] = [0, 1].map(|phase| start[phase] + learnt(phase));
        }
    }

    /// In centipawns.
    pub fn score(&self, sample: &Sample) -> f32 {
        let add = |[middle, end]: [f32; 2], &(term, amount): &(u16, i16)| {
            let weights = self.table[usize::from(term)];
            [middle + f32::from(amount) * weights[0], end + f32::from(amount) * weights[1]]
        };
        let ([middle, end], shares) = (sample.amounts.iter().fold([0.0; 2], add), sample.shares());
        middle * shares[0] + end * shares[1]
    }

    pub fn loss(&self, examples: &[Example]) -> f64 {
        loss(examples.iter().map(|example| (self.scale * self.score(&example.sample), example.target)))
    }

    /// The gradient for the parameters over a batch, with the L2 penalty.
    fn gradient(&self, batch: &[Example], all: usize) -> Vec<[f32; 2]> {
        let mut by_term = vec![[0.0; 2]; terms::TERMS];
        for (index, Example { sample, target }) in batch.iter().enumerate() {
            // Waiting for the amounts, which are scattered, would take most of the time.
            batch
                .iter()
                .skip(index + 4)
                .take(1)
                .flat_map(|later| later.sample.amounts.iter().step_by(16))
                .for_each(prefetch);
            let error = self.scale * (sigmoid(self.scale * self.score(sample)) - target) / batch.len() as f32;
            let errors = sample.shares().map(|share| error * share);
            for &(term, amount) in &sample.amounts {
                let derivatives = &mut by_term[usize::from(term)];
                *derivatives =
                    [derivatives[0] + errors[0] * f32::from(amount), derivatives[1] + errors[1] * f32::from(amount)];
            }
        }
        let l2 = POSITIONS_PER_RESULT / (PRIOR_DEVIATION * PRIOR_DEVIATION * all as f32);
        let mut gradient: Vec<[f32; 2]> =
            self.parameters.iter().map(|pair| pair.map(|parameter| l2 * parameter)).collect();
        for Factorization { feature, parts, .. } in &self.factorizations {
            for (&(place, factor), phase) in parts.iter().flat_map(|part| [(part, 0), (part, 1)]) {
                gradient[place][phase] += factor * by_term[terms::index(*feature)][phase];
            }
        }
        gradient
    }

    /// The learning rate decays quadratically to zero.
    pub fn train(&mut self, examples: &mut [Example], rng: &mut StdRng) {
        let (mut adam, epochs) =
            (Adam::new(2 * self.parameters.len()), TARGET_SAMPLES.div_ceil(examples.len()).min(MAX_EPOCHS));
        let (mut steps, all_steps) = (0, epochs * examples.len().div_ceil(BATCH_SIZE));
        for _ in 0..epochs {
            examples.shuffle(rng);
            for batch in examples.chunks(BATCH_SIZE) {
                let (gradient, left) = (self.gradient(batch, examples.len()), 1.0 - steps as f32 / all_steps as f32);
                adam.step(self.parameters.as_flattened_mut(), gradient.as_flattened(), LEARNING_RATE * left * left);
                self.fill_table();
                steps += 1;
            }
        }
    }

    pub fn weights(&self) -> Vec<(Feature, Taper)> {
        let round = |&Factorization { feature, .. }: &Factorization| {
            let [middle, end] = self.table[terms::index(feature)]
                .map(|weight| ((weight * UNIT as f32).round() as i32).clamp(-heaviest(feature), heaviest(feature)));
            (feature, Taper(middle, end))
        };
        self.factorizations.iter().map(round).collect()
    }
}
