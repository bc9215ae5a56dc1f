//! How a game of chessmen describes a position to a network that stands alone: by the sizes of some sets of squares.

use super::Feature;

/// Each set has so many counts: four of the mover's, and then four of the other side's.
pub const COUNTS_IN_SET: usize = 8;
pub const COUNTS: usize = 40 * COUNTS_IN_SET;
/// A count has other weights when its side needs one check, two, or more.
pub const URGENCIES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Counts {
    pub values: [u8; COUNTS],
    /// The mover's and the other side's.
    pub urgencies: [usize; 2],
}

impl Counts {
    /// 0 if the count in this place is the mover's, and 1 if it is the other side's.
    #[inline(always)]
    pub fn side_of(place: usize) -> usize {
        place / (COUNTS_IN_SET / 2) % 2
    }

    pub fn feature(&self, place: usize) -> Feature {
        Feature::Count(self.urgencies[Counts::side_of(place)], place)
    }
}
