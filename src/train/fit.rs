//! Fits the weights so that the evaluation foretells results, by gradient descent on the cross-entropy.
//!
//! What is learnt is a correction to each guessed weight. The features of one kind of piece also share corrections,
//! so a rare square learns from the common ones.

use rand::prelude::*;

use crate::eval::{Sample, Sampler, Taper, UNIT, heaviest, terms};
use crate::game::Feature;

const EPOCHS: usize = 40;
const BATCH: usize = 4096;
/// The first step, in hundredths of a pawn.
const RATE: f32 = 1.5;
/// How far, in hundredths of a pawn, a square's own correction is expected to stray.
const SPREAD: f32 = 14.0;
/// So many positions of one game tell no more than one independent result.
const ECHOES: f32 = 12.0;

/// A position, and the share of the points that White should expect from it.
pub type Example = (Sample, f32);

/// How a feature's weight is made of what is learnt.
struct Recipe {
    feature: Feature,
    guess: [f32; 2],
    /// Places among the parameters, each with its factor. The first is the feature's own.
    parts: Vec<(usize, f32)>,
}

pub struct Fit {
    recipes: Vec<Recipe>,
    parameters: Vec<[f32; 2]>,
    /// Turns hundredths of a pawn into the logarithm of the odds.
    pub scale: f32,
}

pub fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

fn recipe(feature: Feature, sampler: &Sampler, stride: usize) -> Recipe {
    let (Taper(middle, end), own) = (sampler.weights.of(feature), terms::index(feature));
    let family = |kind: usize, member: usize| terms::TERMS + 64 * kind + member;
    let parts = match feature {
        Feature::Piece(piece, square) => {
            let (kind, file, rank) = (piece.kind.index(), square.index() % stride, square.index() / stride);
            vec![(own, 1.0), (family(kind, 0), 8.0), (family(kind, 16 + file), 1.0), (family(kind, 32 + rank), 1.5)]
        }
        Feature::InHand(kind) => vec![(own, 4.0), (family(kind.index(), 0), 8.0)],
        Feature::Mobility(kind, squares) => vec![(own, 0.6), (family(kind.index(), 1), (squares as f32).sqrt() - 2.0)],
        Feature::Goal(_) | Feature::KingAttack => vec![(own, 0.05)],
        Feature::Escort | Feature::Cornering => vec![(own, 0.4)],
        _ => vec![(own, 2.0)],
    };
    Recipe { feature, guess: [middle, end].map(|weight| weight as f32 / UNIT as f32), parts }
}

impl Fit {
    /// Starts from the guesses, with the scale at which they foretell the examples best. `stride` is the board's.
    pub fn new(sampler: &Sampler, stride: usize, examples: &[Example]) -> Fit {
        let mut is_seen = vec![false; terms::TERMS];
        examples
            .iter()
            .flat_map(|(sample, _)| &sample.amounts)
            .for_each(|&(term, _)| is_seen[usize::from(term)] = true);
        let is_kin = |feature: &Feature| match *feature {
            Feature::Piece(..) => sampler.has(*feature),
            _ => is_seen[terms::index(*feature)],
        };
        let recipes = terms::all().filter(is_kin).map(|feature| recipe(feature, sampler, stride)).collect();
        let mut fit = Fit { recipes, parameters: vec![[0.0; 2]; terms::TERMS + 64 * 16], scale: 0.0 };
        let tried = (0..24).map(|step| 1.25_f32.powi(-step) / 40.0).map(|scale| {
            fit.scale = scale;
            (fit.loss(examples), scale)
        });
        let best = tried.min_by(|a, b| a.0.total_cmp(&b.0));
        Fit { scale: best.map_or(0.0, |(_, scale)| scale), ..fit }
    }

    fn table(&self) -> Vec<[f32; 2]> {
        let mut table = vec![[0.0; 2]; terms::TERMS];
        for Recipe { feature, guess, parts } in &self.recipes {
            let learnt =
                |phase: usize| parts.iter().map(|&(place, factor)| factor * self.parameters[place][phase]).sum::<f32>();
            table[terms::index(*feature)] = [0, 1].map(|phase| guess[phase] + learnt(phase));
        }
        table
    }

    fn expect(&self, table: &[[f32; 2]], Sample { amounts, shares }: &Sample) -> f32 {
        let weigh = |&(term, amount): &(u16, i16)| {
            let [middle, end] = table[usize::from(term)];
            f32::from(amount) * (middle * shares[0] + end * shares[1])
        };
        logistic(self.scale * amounts.iter().map(weigh).sum::<f32>())
    }

    pub fn loss(&self, examples: &[Example]) -> f64 {
        let table = self.table();
        let entropy = |(sample, target): &Example| {
            let expected = self.expect(&table, sample).clamp(1e-6, 1.0 - 1e-6);
            -f64::from(target * expected.ln() + (1.0 - target) * (1.0 - expected).ln())
        };
        examples.iter().map(entropy).sum::<f64>() / examples.len().max(1) as f64
    }

    /// The gradient for the parameters over a batch, with the pull of each towards zero.
    fn gradient(&self, batch: &[Example], all: usize) -> Vec<[f32; 2]> {
        let (table, mut by_term) = (self.table(), vec![[0.0; 2]; terms::TERMS]);
        for (sample, target) in batch {
            let error = self.scale * (self.expect(&table, sample) - target) / batch.len() as f32;
            for (&(term, amount), phase) in sample.amounts.iter().flat_map(|amount| [(amount, 0), (amount, 1)]) {
                by_term[usize::from(term)][phase] += error * f32::from(amount) * sample.shares[phase];
            }
        }
        let pull = ECHOES / (SPREAD * SPREAD * all as f32);
        let mut gradient: Vec<[f32; 2]> =
            self.parameters.iter().map(|pair| pair.map(|parameter| pull * parameter)).collect();
        for Recipe { feature, parts, .. } in &self.recipes {
            for (&(place, factor), phase) in parts.iter().flat_map(|part| [(part, 0), (part, 1)]) {
                gradient[place][phase] += factor * by_term[terms::index(*feature)][phase];
            }
        }
        gradient
    }

    /// Adam, with steps that shrink to nothing.
    pub fn descend(&mut self, examples: &mut [Example], rng: &mut StdRng) {
        let (mut moments, mut step) = (vec![[(0.0_f32, 0.0_f32); 2]; self.parameters.len()], 0);
        for epoch in 0..EPOCHS {
            examples.shuffle(rng);
            for batch in examples.chunks(BATCH) {
                step += 1;
                let rate = RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2) * (1.0 - 0.999_f32.powi(step)).sqrt()
                    / (1.0 - 0.9_f32.powi(step));
                let gradient = self.gradient(batch, examples.len());
                let places = self.parameters.as_flattened_mut().iter_mut().zip(moments.as_flattened_mut());
                for ((parameter, (mean, square)), slope) in places.zip(gradient.as_flattened()) {
                    (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.999 * *square + 0.001 * slope * slope);
                    *parameter -= rate * *mean / (square.sqrt() + 1e-12);
                }
            }
        }
    }

    pub fn weights(&self) -> Vec<(Feature, Taper)> {
        let table = self.table();
        let round = |feature| {
            table[terms::index(feature)]
                .map(|weight| ((weight * UNIT as f32).round() as i32).clamp(-heaviest(feature), heaviest(feature)))
        };
        self.recipes
            .iter()
            .map(|recipe| (recipe.feature, Taper(round(recipe.feature)[0], round(recipe.feature)[1])))
            .collect()
    }
}
