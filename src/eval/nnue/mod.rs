//! A small network (NNUE) that corrects the linear evaluation.
//!
//! Each bit of a game's planes has a row of weights. Each side sums the rows of the bits that are set, as it sees them,
//! and those of the [cues].
//! The two sums are clipped, squared (SCReLU), and weighed by the heads for the stage of the game. One pair of heads adds
//! to the lead, and the other scales it, since a pawn counts for less in a drawish ending or a mating attack.

mod accumulator;
mod count_sums;
pub mod cues;
mod kernels;
pub mod policy;
mod text;

pub use accumulator::Accumulators;

use crate::board::{Bitboard, Colour};
use crate::game::{MOST_PLANES, Planes, Viewpoint};
use cues::CueWeights;

/// A row is a whole number of blocks of so many weights.
pub const LANES: usize = 64;
pub const MOST_BLOCKS: usize = 4;
pub const STAGES: usize = 4;
pub const MOST_INPUTS: usize = 2 * 64 * MOST_PLANES;
/// The rows of a network are the heads that add, those that scale, the bias, and then the inputs'. Each stage has two of
/// either, the mover's first.
pub const FIRST_SCALE: usize = 2 * STAGES;
pub const BIAS: usize = 2 * FIRST_SCALE;
pub const FIRST_INPUT: usize = BIAS + 1;
/// What 1 is in an input's row, and so where a sum is clipped.
pub const QA: i32 = 255;
/// What 1 is in a head.
pub const QB: i32 = 64;
/// A head's weight times a clipped sum must fit 16 bits.
pub const HEAVIEST_IN_HEAD: i16 = 127;
/// The hundredths of a pawn that an output of 1 stands for.
pub const GAIN: i32 = 200;
/// The least and the greatest factor on a lead, in 256ths.
pub const SCALES: [i32; 2] = [16, 1024];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Block = Block([0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, weights: &Block, times: i16) {
        for (sum, weight) in self.0.iter_mut().zip(&weights.0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(times));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// The blocks in each row.
    pub blocks: usize,
    /// Row after row. An input beyond the last counts for nothing.
    pub weights: Vec<Block>,
    pub cues: CueWeights,
    /// Whether it takes the place of the hand-crafted features, so that only the pieces' and the game's own are added.
    pub stands_alone: bool,
    /// Whether it has heads that scale. Their rows are zero otherwise.
    pub scales: bool,
}

impl Network {
    pub fn new(blocks: usize, weights: Vec<Block>) -> Network {
        Network { blocks, weights, cues: CueWeights::default(), stands_alone: false, scales: false }
    }

    #[inline(always)]
    pub fn row(&self, number: usize) -> &[Block] {
        &self.weights[number * self.blocks..][..self.blocks]
    }

    /// What it makes of the mover's linear `lead`, in hundredths of a pawn. White's sums come first, and `cued` takes the
    /// place of each side's first block.
    #[inline(always)]
    pub fn output(&self, cued: &[Block; 2], sums: [&[Block]; 2], mover: Colour, stage: usize, lead: i32) -> i32 {
        let added = lead + self.weigh(cued, sums, 2 * stage, mover) * GAIN / (QA * QB);
        if !self.scales {
            return added;
        }
        let scale = 256 + self.weigh(cued, sums, FIRST_SCALE + 2 * stage, mover) * (256 / QB) / QA;
        (i64::from(added) * i64::from(scale.clamp(SCALES[0], SCALES[1])) / 256) as i32
    }

    /// By the pair of heads from `row` on.
    #[inline(always)]
    fn weigh(&self, cued: &[Block; 2], sums: [&[Block]; 2], row: usize, mover: Colour) -> i32 {
        let heads = [self.row(row + mover as usize), self.row(row + !mover as usize)];
        let first = kernels::weigh([&cued[..1], &cued[1..]], heads);
        let rest = kernels::weigh([&sums[0][1..], &sums[1][1..]], [&heads[0][1..], &heads[1][1..]]);
        first.wrapping_add(rest) / QA
    }
}

/// `middle` is the middle game's share, in 256ths.
#[inline(always)]
pub fn stage(middle: i32) -> usize {
    middle as usize * STAGES / 257
}

/// The viewer's own bits are the even inputs.
#[inline(always)]
fn input_of(game: &impl Planes, owner: Colour, plane: usize, bit: usize, viewpoint: Viewpoint) -> usize {
    2 * game.input(plane, bit, viewpoint) + usize::from(owner != viewpoint.viewer)
}

/// For each bit that is set, its input as the mover sees it and as the other side does.
pub fn active_inputs<G: Planes>(game: &G, mover: Colour) -> Vec<[u16; 2]> {
    let viewpoints = [mover, !mover].map(|viewer| game.viewpoint(viewer));
    let mut inputs = Vec::with_capacity(64);
    for plane in 0..game.planes() {
        for owner in Colour::BOTH {
            for bit in Bitboard([game.plane(owner, plane)]) {
                inputs.push(viewpoints.map(|viewpoint| input_of(game, owner, plane, bit.index(), viewpoint) as u16));
            }
        }
    }
    inputs
}
