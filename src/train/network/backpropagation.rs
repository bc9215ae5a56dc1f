//! The network in floating point: its prediction for a packed example, and the gradient of the loss.

use super::packed::{Counterparts, Label};
use crate::eval::nnue::{BIAS, GAIN, LANES, MOST_BLOCKS};
use crate::train::examples::sigmoid;

/// A block of weights.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vector(pub [f32; LANES]);

impl Vector {
    pub const ZERO: Vector = Vector([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Vector) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, other)| *sum += other);
    }
}

/// What a pass over examples reads.
pub struct Pass<'a> {
    /// Row after row, of so many blocks each.
    pub weights: &'a [Vector],
    pub blocks: usize,
    /// Where each input's row starts.
    pub starts: &'a [u32],
    pub counterparts: &'a Counterparts,
    /// Turns centipawns into a logit.
    pub scale: f32,
}

/// What the way back needs of the way forward.
pub struct Trace {
    /// Where the active rows start, for the mover and for the other side.
    rows: Vec<[u32; 2]>,
    clipped: [[Vector; MOST_BLOCKS]; 2],
}

impl Default for Trace {
    fn default() -> Trace {
        Trace { rows: Vec::new(), clipped: [[Vector::ZERO; MOST_BLOCKS]; 2] }
    }
}

impl Pass<'_> {
    /// The predicted logit.
    #[inline(always)]
    pub fn forward(&self, example: &[u8], trace: &mut Trace) -> (f32, Label) {
        trace.rows.clear();
        let label = self.counterparts.unpack(example, |[ours, theirs]| {
            trace.rows.push([self.starts[ours], self.starts[theirs]]);
        });
        let mut terms = [0.0; 8];
        for side in 0..2 {
            for block in 0..self.blocks {
                let mut sums = self.weights[BIAS * self.blocks + block];
                for rows in &trace.rows {
                    sums.add(&self.weights[rows[side] as usize + block]);
                }
                let head = &self.weights[(2 * label.stage + side) * self.blocks + block];
                let clipped = &mut trace.clipped[side][block].0;
                for (clipped, sum) in clipped.iter_mut().zip(&sums.0) {
                    *clipped = sum.clamp(0.0, 1.0);
                }
                for (clipped, head) in clipped.as_chunks::<8>().0.iter().zip(head.0.as_chunks::<8>().0) {
                    (0..8).for_each(|lane| terms[lane] += clipped[lane] * clipped[lane] * head[lane]);
                }
            }
        }
        (self.scale * (label.linear + label.real * GAIN as f32 * terms.iter().sum::<f32>()), label)
    }

    /// Adds the gradient of an example's cross-entropy, which is laid out as the weights are.
    #[inline(always)]
    pub fn backward(&self, example: &[u8], trace: &mut Trace, gradient: &mut [Vector]) {
        let (logit, label) = self.forward(example, trace);
        let error = (sigmoid(logit) - label.target) * self.scale * label.real * GAIN as f32;
        for side in 0..2 {
            for block in 0..self.blocks {
                let head = (2 * label.stage + side) * self.blocks + block;
                let (clipped, weights) = (&trace.clipped[side][block].0, &self.weights[head].0);
                let (mut of_head, mut of_sums) = (Vector::ZERO, Vector::ZERO);
                for lane in 0..LANES {
                    let slope = if clipped[lane] < 1.0 { 2.0 * clipped[lane] } else { 0.0 };
                    of_head.0[lane] = error * clipped[lane] * clipped[lane];
                    of_sums.0[lane] = error * slope * weights[lane];
                }
                gradient[head].add(&of_head);
                gradient[BIAS * self.blocks + block].add(&of_sums);
                for rows in &trace.rows {
                    gradient[rows[side] as usize + block].add(&of_sums);
                }
            }
        }
    }
}
