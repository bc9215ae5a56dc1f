//! Fits a network to what the linear weights get wrong.
//!
//! As with those, what is learnt is a correction, and rows share parts of it: with the same piece on related squares.
//! A few million positions are enough for that, and would not be for each row alone.

mod backpropagation;
pub mod packed;

use std::collections::HashMap;

use indicatif::ProgressBar;
use rand::prelude::*;
use rayon::prelude::*;

use super::adam::Adam;
use super::examples::loss;
use crate::cpu::at_full_speed;
use crate::eval::nnue::{BIAS, Block, FIRST_INPUT, HEAVIEST_IN_HEAD, LANES, MOST_INPUTS, Network, QA, QB};
use backpropagation::{Pass, Trace, Vector};
use packed::{Counterparts, ExampleFile};

/// The initial learning rate.
const LEARNING_RATE: f32 = 0.004;
/// At the initial learning rate, weight decay shrinks a correction by e to this power in each pass.
const WEIGHT_DECAY: f32 = 0.8;
/// A pass has about so many steps, if that leaves a batch between these sizes.
const STEPS_IN_PASS: usize = 1000;
const BATCH_SIZES: [usize; 2] = [1024, 8192];
/// A batch is shared out in so many parts however many threads there are, so that the sums round alike.
const PARTS: usize = 4;

/// The network that is wanted.
#[derive(Clone, Copy)]
pub struct Design {
    pub blocks: usize,
    pub stands_alone: bool,
    pub passes: usize,
}

/// Its rows are the heads, the bias, and those inputs that are in use.
pub struct NetworkTrainer<'a> {
    design: Design,
    counterparts: &'a Counterparts,
    scale: f32,
    /// Each row's number in the finished network.
    numbers: Vec<usize>,
    /// Where each input's row starts among the weights.
    starts: Vec<u32>,
    /// For each row, the rows of corrections that it shares.
    shared: Vec<Vec<usize>>,
    old: Vec<Vector>,
    /// Each row's own, and then the shared ones.
    corrections: Vec<f32>,
    /// The old weights with all corrections.
    weights: Vec<Vector>,
}

/// What 1 is in a row of a finished network.
fn unit(number: usize) -> f32 {
    (if number < BIAS { QB } else { QA }) as f32
}

/// A square's place in each way of dividing a board: not at all, into files, ranks, two patterns of 2×2 blocks, and shades.
fn regions(file: usize, rank: usize) -> [usize; 6] {
    let block = |shift| (file + shift) / 2 * 16 + (rank + shift) / 2;
    [0, file, rank, block(0), block(1), (file + rank) % 2]
}

impl<'a> NetworkTrainer<'a> {
    /// `coordinates` says what inputs have in common, and `scale` turns centipawns into a logit.
    pub fn new(
        design: Design,
        old: Option<&Network>,
        counterparts: &'a Counterparts,
        coordinates: &[[usize; 3]],
        scale: f32,
        rng: &mut StdRng,
    ) -> NetworkTrainer<'a> {
        let blocks = design.blocks;
        let old_block = |number: usize, block: usize| {
            old.filter(|old| block < old.blocks).and_then(|old| old.weights.get(number * old.blocks + block))
        };
        let was_trained = |&input: &usize| old_block(FIRST_INPUT + input, 0).is_some_and(|row| *row != Block::ZERO);
        let mut inputs: Vec<usize> =
            (0..2 * coordinates.len()).filter(was_trained).chain(counterparts.inputs()).collect();
        inputs.sort_unstable();
        inputs.dedup();
        let numbers: Vec<usize> = (0..FIRST_INPUT).chain(inputs.iter().map(|input| FIRST_INPUT + input)).collect();

        let mut starts = vec![0; MOST_INPUTS];
        let mut shared = vec![Vec::new(); FIRST_INPUT];
        let mut families = HashMap::new();
        for input in inputs {
            starts[input] = (shared.len() * blocks) as u32;
            let [piece, file, rank] = coordinates[input / 2];
            let row_of = |family| {
                let next = numbers.len() + families.len();
                *families.entry((piece, input % 2, family)).or_insert(next)
            };
            shared.push(regions(file, rank).into_iter().enumerate().map(row_of).collect());
        }

        let old_vector = |number, block| {
            old_block(number, block)
                .map_or(Vector::ZERO, |old| Vector(old.0.map(|weight| f32::from(weight) / unit(number))))
        };
        let weights: Vec<Vector> =
            (0..numbers.len() * blocks).map(|place| old_vector(numbers[place / blocks], place % blocks)).collect();
        let first_correction = |place: usize| match place / LANES / blocks {
            _ if old_block(BIAS, place / LANES % blocks).is_some() => 0.0,
            BIAS => 0.3,
            row if row < BIAS || row >= numbers.len() => rng.random_range(-0.04..0.04),
            _ => 0.0,
        };
        let corrections = (0..(numbers.len() + families.len()) * blocks * LANES).map(first_correction).collect();
        let old = weights.clone();
        let mut trainer =
            NetworkTrainer { design, counterparts, scale, numbers, starts, shared, old, corrections, weights };
        trainer.compose();
        trainer
    }

    #[inline(always)]
    fn compose(&mut self) {
        let blocks = self.design.blocks;
        let corrections = self.corrections.as_chunks().0;
        let heaviest = f32::from(HEAVIEST_IN_HEAD) / QB as f32;
        for (place, weights) in self.weights.iter_mut().enumerate() {
            let mut sum = self.old[place];
            sum.add(&Vector(corrections[place]));
            for row in &self.shared[place / blocks] {
                sum.add(&Vector(corrections[row * blocks + place % blocks]));
            }
            *weights =
                if place < BIAS * blocks { Vector(sum.0.map(|weight| weight.clamp(-heaviest, heaviest))) } else { sum };
        }
    }

    fn pass(&self) -> Pass<'_> {
        let NetworkTrainer { weights, starts, counterparts, scale, .. } = self;
        Pass { weights, blocks: self.design.blocks, starts, counterparts, scale: *scale }
    }

    /// The gradient for the corrections. `parts` is room for the threads' sums, and is left at zero.
    fn gradient(&self, batch: &[&[u8]], parts: &mut [Vec<Vector>; PARTS], gradient: &mut [f32]) {
        parts.par_iter_mut().zip(batch.par_chunks(batch.len().div_ceil(PARTS))).for_each(|(part, examples)| {
            let (pass, mut trace) = (self.pass(), Trace::default());
            at_full_speed!(for example in examples {
                pass.backward(example, &mut trace, part);
            });
        });
        gradient.fill(0.0);
        let (blocks, gradient) = (self.design.blocks, gradient.as_chunks_mut::<LANES>().0);
        at_full_speed!(for place in 0..self.weights.len() {
            let mut sum = Vector::ZERO;
            parts.iter_mut().for_each(|part| sum.add(&std::mem::replace(&mut part[place], Vector::ZERO)));
            gradient[place] = sum.0;
            for row in &self.shared[place / blocks] {
                let shared = &mut gradient[row * blocks + place % blocks];
                shared.iter_mut().zip(&sum.0).for_each(|(shared, own)| *shared += own);
            }
        });
    }

    pub fn loss(&self, examples: &[&[u8]]) -> f64 {
        let (pass, mut trace) = (self.pass(), Trace::default());
        loss(
            examples
                .iter()
                .map(|example| pass.forward(example, &mut trace))
                .map(|(logit, label)| (logit, label.target)),
        )
    }

    /// The learning rate decays linearly to zero.
    pub fn train(&mut self, examples: &mut ExampleFile, rng: &mut StdRng, bar: &ProgressBar) -> std::io::Result<()> {
        let batch_size = (examples.count / STEPS_IN_PASS).clamp(BATCH_SIZES[0], BATCH_SIZES[1]);
        let (all, mut shown) = (self.design.passes * examples.count, 0);
        let decay = WEIGHT_DECAY / LEARNING_RATE * batch_size.min(examples.count) as f32 / examples.count as f32;
        let mut adam = Adam::new(self.corrections.len());
        let mut parts = std::array::from_fn(|_| vec![Vector::ZERO; self.weights.len()]);
        let mut gradient = vec![0.0; self.corrections.len()];
        bar.set_length(all as u64);
        for _ in 0..self.design.passes {
            examples.shuffled(rng, &mut |examples| {
                for batch in examples.chunks(batch_size) {
                    self.gradient(batch, &mut parts, &mut gradient);
                    let left = 1.0 - shown as f32 / all as f32;
                    at_full_speed!({
                        adam.step(&mut self.corrections, &gradient, LEARNING_RATE * left, decay);
                        self.compose();
                    });
                    shown += batch.len();
                    bar.set_position(shown as u64);
                }
            })?;
        }
        Ok(())
    }

    /// In 16-bit integers.
    pub fn network(&self) -> Network {
        let Design { blocks, stands_alone, .. } = self.design;
        let mut weights = vec![Block::ZERO; self.numbers.last().map_or(0, |last| (last + 1) * blocks)];
        for (place, vector) in self.weights.iter().enumerate() {
            let number = self.numbers[place / blocks];
            weights[number * blocks + place % blocks] =
                Block(vector.0.map(|weight| (weight * unit(number)).round() as i16));
        }
        Network { blocks, weights, stands_alone }
    }
}

#[cfg(test)]
mod tests;
