//! The network in floating point: its prediction for a packed example, and the gradient of the loss.

use super::layout::Layout;
use super::packed::{Census, Label};
use crate::eval::nnue::{BIAS, Block, FIRST_SCALE, GAIN, HEAVIEST_IN_HEAD, LANES, MOST_BLOCKS, QB, SCALES};
use crate::train::examples::sigmoid;

/// A block of weights.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; LANES]);

impl Vector {
    pub const ZERO: Vector = Vector([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Vector) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, other)| *sum += other);
    }

    #[inline(always)]
    pub fn add_times(&mut self, other: &Vector, factor: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, other)| *sum += other * factor);
    }

    /// In an order that lets the compiler use vector instructions.
    #[inline(always)]
    pub fn sum(&self) -> f32 {
        let add = |sums: [f32; 8], more: &[f32; 8]| std::array::from_fn(|lane| sums[lane] + more[lane]);
        self.0.as_chunks().0.iter().fold([0.0; 8], add).iter().sum()
    }

    /// In integers, of which `unit` make one.
    pub fn rounded(&self, unit: f32) -> Block {
        Block(self.0.map(|weight| (weight * unit).round() as i16))
    }

    /// No heavier than a head may be.
    #[inline(always)]
    pub fn as_head(&self) -> Vector {
        let heaviest = f32::from(HEAVIEST_IN_HEAD) / QB as f32;
        Vector(self.0.map(|weight| weight.clamp(-heaviest, heaviest)))
    }

    pub fn flat_mut(vectors: &mut [Vector]) -> &mut [f32] {
        // SAFETY: a vector is its numbers and nothing else, since their size is a multiple of its alignment.
        unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), vectors.len() * LANES) }
    }
}

/// What a pass over examples reads.
pub struct Pass<'a> {
    pub weights: &'a [Vector],
    pub layout: &'a Layout,
    pub census: &'a Census,
    /// Turns centipawns into a logit.
    pub scale: f32,
}

/// What the way back needs of the way forward.
pub struct Trace {
    /// Where the active rows start, for the mover and for the other side.
    rows: Vec<[u32; 2]>,
    /// The same for the cues, each with its amount.
    cues: Vec<([u32; 2], f32)>,
    clipped: [[Vector; MOST_BLOCKS]; 2],
    /// How the logit changes with the output of the heads that add, and of those that scale.
    slopes: [f32; 2],
}

impl Default for Trace {
    fn default() -> Trace {
        Trace { rows: Vec::new(), cues: Vec::new(), clipped: [[Vector::ZERO; MOST_BLOCKS]; 2], slopes: [0.0; 2] }
    }
}

impl Pass<'_> {
    /// The predicted logit.
    #[inline(always)]
    pub fn forward(&self, example: &[u8], trace: &mut Trace) -> (f32, Label) {
        trace.rows.clear();
        trace.cues.clear();
        let &Layout { blocks, ref inputs, ref cues, .. } = self.layout;
        let label = self.census.unpack(
            example,
            |[ours, theirs]| trace.rows.push([inputs[ours], inputs[theirs]]),
            |cue| {
                let places = [cue.owner(), cue.owner() ^ 1].map(|side| cues[cue.kind()] + side as u32);
                trace.cues.push((places, cue.amount.into()));
            },
        );
        let mut terms = [Vector::ZERO; 2];
        for side in 0..2 {
            for block in 0..blocks {
                let mut sums = self.weights[BIAS * blocks + block];
                for rows in &trace.rows {
                    sums.add(&self.weights[rows[side] as usize + block]);
                }
                for (places, amount) in if block == 0 { &trace.cues[..] } else { &[] } {
                    sums.add_times(&self.weights[places[side] as usize], *amount);
                }
                let clipped = &mut trace.clipped[side][block];
                *clipped = Vector(sums.0.map(|sum| sum.clamp(0.0, 1.0)));
                for (terms, head) in terms.iter_mut().zip(self.heads(label.stage, side, block)) {
                    let weights = &self.weights[head].0;
                    for (lane, term) in terms.0.iter_mut().enumerate() {
                        *term += clipped.0[lane] * clipped.0[lane] * weights[lane];
                    }
                }
            }
        }
        let gain = label.real * GAIN as f32;
        let (lead, wanted) = (label.linear + gain * terms[0].sum(), 1.0 + terms[1].sum());
        let factor = wanted.clamp(SCALES[0] as f32 / 256.0, SCALES[1] as f32 / 256.0);
        trace.slopes = [self.scale * factor * gain, if factor == wanted { self.scale * lead } else { 0.0 }];
        (self.scale * factor * lead, label)
    }

    /// Where a block of the head that adds is, and of the one that scales.
    #[inline(always)]
    fn heads(&self, stage: usize, side: usize, block: usize) -> [usize; 2] {
        [0, FIRST_SCALE].map(|first| (first + 2 * stage + side) * self.layout.blocks + block)
    }

    /// Adds the gradient of an example's cross-entropy, which is laid out as the weights are.
    #[inline(always)]
    pub fn backward(&self, example: &[u8], trace: &mut Trace, gradient: &mut [Vector]) {
        let (logit, label) = self.forward(example, trace);
        let blocks = self.layout.blocks;
        let errors = trace.slopes.map(|slope| (sigmoid(logit) - label.target) * slope);
        for side in 0..2 {
            for block in 0..blocks {
                let clipped = &trace.clipped[side][block].0;
                let (squares, mut of_sums) = (Vector(clipped.map(|sum| sum * sum)), Vector::ZERO);
                for (head, error) in self.heads(label.stage, side, block).into_iter().zip(errors) {
                    gradient[head].add_times(&squares, error);
                    of_sums.add_times(&self.weights[head], error);
                }
                for (of_sum, &sum) in of_sums.0.iter_mut().zip(clipped) {
                    *of_sum *= if sum < 1.0 { 2.0 * sum } else { 0.0 };
                }
                gradient[BIAS * blocks + block].add(&of_sums);
                for rows in &trace.rows {
                    gradient[rows[side] as usize + block].add(&of_sums);
                }
                for (places, amount) in if block == 0 { &trace.cues[..] } else { &[] } {
                    gradient[places[side] as usize].add_times(&of_sums, *amount);
                }
            }
        }
    }
}
