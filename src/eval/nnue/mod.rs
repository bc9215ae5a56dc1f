//! A small network (NNUE) whose output is added to the linear evaluation.
//!
//! Each bit of a game's planes has a row of weights. Each side sums the rows of the bits that are set, as it sees them.
//! The two sums are clipped, squared, and weighed by the head for the stage of the game.

mod accumulator;
mod kernels;

pub use accumulator::Accumulators;

use crate::board::{Bitboard, Colour};
use crate::game::{MOST_PLANES, Planes, Viewpoint};

pub const WIDTH: usize = 64;
pub const STAGES: usize = 4;
pub const MOST_ROWS: usize = 2 * 64 * MOST_PLANES;
/// What 1 is in a row, and so where a sum is clipped.
pub const QA: i32 = 255;
/// What 1 is in a head.
pub const QB: i32 = 64;
/// A head's weight times a clipped sum must fit 16 bits.
pub const HEAVIEST_IN_HEAD: i16 = 127;
/// The hundredths of a pawn that an output of 1 stands for.
pub const GAIN: i32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0; WIDTH]);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// By [`row_of`]. A bit beyond the last row counts for nothing.
    pub rows: Vec<Row>,
    pub bias: Row,
    /// For each stage, the weights of the mover's sums and of the other side's.
    pub heads: [[Row; 2]; STAGES],
}

impl Network {
    pub const EMPTY: Network = Network { rows: Vec::new(), bias: Row::ZERO, heads: [[Row::ZERO; 2]; STAGES] };

    /// In hundredths of a pawn for the mover, whose sums come first.
    #[inline(always)]
    pub fn output(&self, sums: [&Row; 2], stage: usize) -> i32 {
        kernels::weigh(sums, &self.heads[stage]) / QA * GAIN / (QA * QB)
    }
}

/// `middle` is the middle game's share, in 256ths.
#[inline(always)]
pub fn stage(middle: i32) -> usize {
    middle as usize * STAGES / 257
}

#[inline(always)]
fn row_of(game: &impl Planes, owner: Colour, plane: usize, bit: usize, viewpoint: Viewpoint) -> usize {
    2 * game.input(plane, bit, viewpoint) + usize::from(owner != viewpoint.viewer)
}

/// For each bit that is set, its row as the mover sees it and as the other side does.
pub fn active_rows<G: Planes>(game: &G, mover: Colour) -> Vec<[u16; 2]> {
    let (viewpoints, mut rows) = ([mover, !mover].map(|viewer| game.viewpoint(viewer)), Vec::new());
    for (plane, owner) in (0..game.planes()).flat_map(|plane| Colour::BOTH.map(|owner| (plane, owner))) {
        for bit in Bitboard([game.plane(owner, plane)]) {
            rows.push(viewpoints.map(|viewpoint| row_of(game, owner, plane, bit.index(), viewpoint) as u16));
        }
    }
    rows
}
