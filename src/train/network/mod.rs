//! Fits a network to what the linear weights get wrong.
//!
//! As with those, what is learnt is a correction, and rows share parts of it: with the same piece on related squares.
//! A few million positions are enough for that, and would not be for each row alone.

mod backpropagation;
pub mod example_file;
mod layout;
pub mod packed;

use indicatif::ProgressBar;
use rand::prelude::*;
use rayon::prelude::*;

use super::adam::Adam;
use super::examples::loss;
use crate::cpu::{at_full_speed, prefetch};
use crate::eval::nnue::{BIAS, FIRST_INPUT, FIRST_SCALE, LANES, Network};
pub use backpropagation::Vector;
use backpropagation::{Pass, Trace};
use example_file::ExampleFile;
use layout::{Address, Layout};
use packed::Census;

/// Initial learning rates for the largest batches. Against the same decay, each lets the corrections grow three times as
/// large as the last. A good network should only be nudged, and one of another game, or of noise, must move far.
pub const LEARNING_RATES: [f32; 3] = [0.0006, 0.0018, 0.0054];
/// At the initial learning rate, weight decay shrinks a correction by e to this power in each pass. The positions of a
/// game have much the same target, so with less the network learns the games by heart. It spares the heads and the bias.
const WEIGHT_DECAY: f32 = 4.0;
/// It does so in no fewer steps than these, or else in a short pass each step would undo the last.
pub const FEWEST_STEPS_TO_DECAY: usize = 50;
/// A pass has about so many steps, if that leaves a batch between these sizes.
const STEPS_IN_PASS: usize = 1000;
const BATCH_SIZES: [usize; 2] = [1024, 8192];
/// A batch is shared out in so many portions however many threads there are, so that the sums round alike.
const PORTIONS: usize = 4;

/// The network that is wanted.
#[derive(Clone, Copy)]
pub struct Design {
    pub blocks: usize,
    pub stands_alone: bool,
    pub passes: usize,
}

pub struct NetworkTrainer<'a> {
    design: Design,
    census: &'a Census,
    scale: f32,
    layout: Layout,
    old: Vec<Vector>,
    corrections: Vec<Vector>,
    /// The old weights with all corrections.
    weights: Vec<Vector>,
}

impl<'a> NetworkTrainer<'a> {
    /// `coordinates` says what inputs have in common, and `scale` turns centipawns into a logit.
    pub fn new(
        design: Design,
        old: Option<&Network>,
        census: &'a Census,
        coordinates: &[[usize; 3]],
        scale: f32,
        rng: &mut StdRng,
    ) -> NetworkTrainer<'a> {
        let layout = Layout::new(design, old, census, coordinates);
        let old_blocks = old.map_or(0, |old| old.blocks);
        let mut noise = || Vector(std::array::from_fn(|_| rng.random_range(-0.04..0.04)));
        // All stages start with the same heads, so that they come to want the same of each sum.
        let heads: Vec<[Vector; 2]> = (0..design.blocks).map(|_| [noise(), noise()]).collect();
        let mut corrections = vec![Vector::ZERO; layout.corrections];
        for (place, part) in layout.parts.iter().enumerate() {
            match part.address {
                Address::Row { block, .. } if block < old_blocks => {}
                Address::Row { number: BIAS, .. } => corrections[place] = Vector([0.3; LANES]),
                Address::Row { number: number @ ..FIRST_SCALE, block } => corrections[place] = heads[block][number % 2],
                Address::Row { number: FIRST_SCALE..BIAS, .. } => {}
                Address::Row { .. } => part.shared.iter().for_each(|&shared| corrections[shared] = noise()),
                Address::Cue { .. } => {}
            }
        }
        let old_value = |address: Address| old.and_then(|old| address.read(old)).unwrap_or(Vector::ZERO);
        let old: Vec<Vector> = layout.parts.iter().map(|part| old_value(part.address)).collect();
        let mut trainer = NetworkTrainer { design, census, scale, layout, weights: old.clone(), old, corrections };
        trainer.compose();
        trainer
    }

    #[inline(always)]
    fn compose(&mut self) {
        for (place, (weights, part)) in self.weights.iter_mut().zip(&self.layout.parts).enumerate() {
            let mut sum = self.old[place];
            sum.add_times(&self.corrections[place], part.gain);
            part.shared.iter().for_each(|&shared| sum.add(&self.corrections[shared]));
            let is_head = place < BIAS * self.design.blocks;
            *weights = if is_head { sum.as_head() } else { sum };
        }
    }

    fn pass(&self) -> Pass<'_> {
        Pass { weights: &self.weights, layout: &self.layout, census: self.census, scale: self.scale }
    }

    /// The gradient for the corrections. `portions` is room for the threads' sums, and is left at zero.
    fn gradient(&self, batch: &[&[u8]], portions: &mut [Vec<Vector>; PORTIONS], gradient: &mut [Vector]) {
        portions.par_iter_mut().zip(batch.par_chunks(batch.len().div_ceil(PORTIONS))).for_each(|(sums, examples)| {
            let (pass, mut trace) = (self.pass(), Trace::default());
            at_full_speed!(for (index, example) in examples.iter().enumerate() {
                examples.get(index + 2).into_iter().flat_map(|later| later.iter().step_by(60)).for_each(prefetch);
                pass.backward(example, &mut trace, sums);
            });
        });
        gradient.fill(Vector::ZERO);
        at_full_speed!(for (place, part) in self.layout.parts.iter().enumerate() {
            let mut sum = Vector::ZERO;
            portions.iter_mut().for_each(|sums| sum.add(&std::mem::replace(&mut sums[place], Vector::ZERO)));
            gradient[place].add_times(&sum, part.gain);
            part.shared.iter().for_each(|&shared| gradient[shared].add(&sum));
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

    /// `rate` is one of the [`LEARNING_RATES`], and decays linearly to zero.
    pub fn train(
        &mut self,
        examples: &mut ExampleFile,
        rate: f32,
        rng: &mut StdRng,
        bar: &ProgressBar,
    ) -> std::io::Result<()> {
        let batch_size = (examples.count / STEPS_IN_PASS).clamp(BATCH_SIZES[0], BATCH_SIZES[1]);
        // Adam's steps are as long in a small batch, whose gradient is noisier.
        let rate = rate * (batch_size as f32 / BATCH_SIZES[1] as f32).sqrt();
        let (all, mut shown) = (self.design.passes * examples.count, 0);
        let decay = WEIGHT_DECAY * batch_size as f32 / examples.count.max(FEWEST_STEPS_TO_DECAY * batch_size) as f32;
        let mut adam = Adam::new(self.corrections.len() * LANES);
        let mut portions = std::array::from_fn(|_| vec![Vector::ZERO; self.weights.len()]);
        let mut gradient = vec![Vector::ZERO; self.corrections.len()];
        bar.set_length(all as u64);
        for _ in 0..self.design.passes {
            examples.shuffled(rng, &mut |examples| {
                for batch in examples.chunks(batch_size) {
                    self.gradient(batch, &mut portions, &mut gradient);
                    let left = 1.0 - shown as f32 / all as f32;
                    at_full_speed!({
                        let (corrections, gradient) =
                            (Vector::flat_mut(&mut self.corrections), Vector::flat_mut(&mut gradient));
                        let decaying = &mut corrections[FIRST_INPUT * self.design.blocks * LANES..];
                        decaying.iter_mut().for_each(|correction| *correction *= 1.0 - decay * left);
                        adam.step(corrections, gradient, rate * left);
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
        let mut network = Network::new(self.design.blocks, Vec::new());
        for (part, vector) in self.layout.parts.iter().zip(&self.weights) {
            part.address.write(vector, &mut network);
        }
        Network { stands_alone: self.design.stands_alone, scales: true, ..network }
    }
}

#[cfg(test)]
mod tests;
