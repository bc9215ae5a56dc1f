//! A state as a network sees it: words of bits, of which an action changes few.

use crate::board::{Colour, Kind, Square};

/// The holdings, the pieces on the board, the rest of those in hand, and a mechanic's inventory.
pub const MOST_PLANES: usize = 1 + Kind::MOST * Square::LIMIT / 64 + Kind::MOST.div_ceil(8) + 1;
/// The plane of what a side has off the board. The pieces follow it, kind by kind.
pub const HOLDINGS: usize = 0;

/// A byte for each of up to eight amounts, filled from below, so that a change by one changes one bit.
#[inline(always)]
pub fn gauges(amounts: impl Iterator<Item = u32>) -> u64 {
    amounts.enumerate().fold(0, |bits, (place, amount)| bits | ((1 << amount.min(8)) - 1) << (8 * place))
}

/// How one side looks at the board.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub viewer: Colour,
    /// Whether left and right are swapped, so that what is learnt about one wing holds for the other.
    pub is_mirrored: bool,
}

pub trait Planes {
    /// How many each side has.
    fn planes(&self) -> usize;

    fn plane(&self, owner: Colour, index: usize) -> u64;

    fn viewpoint(&self, viewer: Colour) -> Viewpoint;

    /// Where a bit of a plane lies among all bits of one side's planes, as seen from a viewpoint.
    fn input(&self, plane: usize, bit: usize, viewpoint: Viewpoint) -> usize;

    /// What an input has in common with others: the first plane of its kind of piece, its file and its rank.
    fn coordinates(&self, input: usize) -> [usize; 3];

    /// Hashes of a few slowly changing parts of the state, by which the search learns where the evaluation errs.
    fn traits(&self) -> [u64; 3];
}
