//! Eight sets of squares that are worked on at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use wide::u64x8;

use crate::board::{BISHOP, Bitboard, KNIGHT, Kind, Narrow, QUEEN, ROOK};
use crate::game::COUNTS_IN_SET;

pub const OFFICERS: [Kind; 4] = [KNIGHT, BISHOP, ROOK, QUEEN];

const A_FILE: u64 = u64::MAX / 255;

/// A set for each of the mover's [`OFFICERS`], and then for each of the other side's. The mover's pawns move up.
/// A set that has nothing to do with one kind is the same in all four lanes of its side.
#[derive(Clone, Copy)]
pub struct Lanes(u64x8);

impl Lanes {
    #[inline(always)]
    pub fn by_kind([ours, theirs]: [[Narrow; 4]; 2]) -> Lanes {
        let ([a, b, c, d], [e, f, g, h]) = (ours, theirs);
        Lanes(u64x8::new([a.0[0], b.0[0], c.0[0], d.0[0], e.0[0], f.0[0], g.0[0], h.0[0]]))
    }

    #[inline(always)]
    pub fn by_side([ours, theirs]: [Narrow; 2]) -> Lanes {
        Lanes::by_kind([[ours; 4], [theirs; 4]])
    }

    /// The ranks from `first` to `last`, which each side counts from 1 at its own edge.
    #[inline(always)]
    pub fn ranks(first: u32, last: u32) -> Lanes {
        let squares = u64::MAX << (8 * (first - 1)) & u64::MAX >> (8 * (8 - last));
        Lanes::by_side([Bitboard([squares]), Bitboard([squares.swap_bytes()])])
    }

    /// Four sets of each side's, in the lanes of its four kinds.
    #[inline(always)]
    pub fn packed([a, b, c, d]: [Lanes; 4]) -> Lanes {
        a.only([KNIGHT]) | b.only([BISHOP]) | c.only([ROOK]) | d.only([QUEEN])
    }

    /// With the lanes of all other kinds empty.
    #[inline(always)]
    pub fn only<const KINDS: usize>(self, kinds: [Kind; KINDS]) -> Lanes {
        let mut kept = [Bitboard([0]); 4];
        for kind in kinds {
            kept[lane_of(kind)] = Bitboard([u64::MAX]);
        }
        self & Lanes::by_kind([kept; 2])
    }

    /// Each lane takes the set of the lane that `source` names.
    #[inline(always)]
    fn shuffled(self, source: impl Fn(usize) -> usize) -> Lanes {
        let sets = self.0.to_array();
        let set = |lane| sets[source(lane) % 8];
        Lanes(u64x8::new([set(0), set(1), set(2), set(3), set(4), set(5), set(6), set(7)]))
    }

    /// Each side gets the other's sets.
    #[inline(always)]
    pub fn swapped(self) -> Lanes {
        self.shuffled(|lane| lane ^ 4)
    }

    /// One kind's set, in all lanes of its side.
    #[inline(always)]
    pub fn of(self, kind: Kind) -> Lanes {
        self.shuffled(|lane| lane & 4 | lane_of(kind))
    }

    /// The squares that are in the set of any kind.
    #[inline(always)]
    pub fn union(self) -> Lanes {
        let pairs = self | self.shuffled(|lane| lane ^ 1);
        pairs | pairs.shuffled(|lane| lane ^ 2)
    }

    /// The squares that are in the sets of two kinds or more.
    #[inline(always)]
    pub fn overlap(self) -> Lanes {
        let neighbours = self.shuffled(|lane| lane ^ 1);
        let pairs = self | neighbours;
        (self & neighbours).union() | pairs & pairs.shuffled(|lane| lane ^ 2)
    }

    /// Empty in each lane in which `other` is.
    #[inline(always)]
    pub fn if_any(self, other: Lanes) -> Lanes {
        self & !Lanes(other.0.simd_eq(u64x8::ZERO))
    }

    #[inline(always)]
    pub fn words(self) -> [u64; COUNTS_IN_SET] {
        self.0.to_array()
    }

    /// Adds `by` to the index of each square.
    #[inline(always)]
    fn shifted(self, by: i32) -> Lanes {
        Lanes(if by > 0 { self.0 << by.unsigned_abs() } else { self.0 >> by.unsigned_abs() })
    }

    #[inline(always)]
    fn sideways(self, files: i32) -> Lanes {
        self.shifted(files) & Lanes(u64x8::splat(ends_of(files)))
    }

    /// So many ranks nearer to the other side.
    #[inline(always)]
    pub fn ahead(self, ranks: i32) -> Lanes {
        let movers = Lanes::by_side([Bitboard([u64::MAX]), Bitboard([0])]);
        self.shifted(8 * ranks) & movers | self.shifted(-8 * ranks) & !movers
    }

    /// All squares ahead of these on their files if `way` is 1, and behind them if it is -1.
    #[inline(always)]
    pub fn span(self, way: i32) -> Lanes {
        let mut span = self.ahead(way);
        for ranks in [1, 2, 4] {
            span = span | span.ahead(way * ranks);
        }
        span
    }

    #[inline(always)]
    pub fn whole_files(self) -> Lanes {
        let mut files = self;
        for ranks in [1, 2, 4] {
            files = files | files.shifted(8 * ranks) | files.shifted(-8 * ranks);
        }
        files
    }

    #[inline(always)]
    pub fn beside(self) -> Lanes {
        self.sideways(1) | self.sideways(-1)
    }

    /// The squares that have one of these on either hand.
    #[inline(always)]
    pub fn between(self) -> Lanes {
        self.sideways(1) & self.sideways(-1)
    }

    /// These squares and all that touch them.
    #[inline(always)]
    pub fn around(self) -> Lanes {
        let row = self | self.beside();
        row | row.shifted(8) | row.shifted(-8)
    }

    /// What each lane's kind would attack from any of its squares, and so the squares from which it would attack one.
    #[inline(always)]
    pub fn attacks(self, empty: Lanes) -> Lanes {
        let (near, far) = (self.beside(), self.sideways(2) | self.sideways(-2));
        let leaps = near.shifted(16) | near.shifted(-16) | far.shifted(8) | far.shifted(-8);
        // The queen's straight lines are filled in the knight's lane.
        let sliders = self.shuffled(|lane| if lane % 4 == lane_of(KNIGHT) { lane + lane_of(QUEEN) } else { lane });
        let rays = sliders.rays([(0, 1), (1, 1)], empty) | sliders.rays([(1, 0), (-1, 1)], empty);
        Lanes::packed([leaps, rays, rays, rays | rays.of(KNIGHT)])
    }

    /// Both ways along a line, up to the first square that is not empty. Even lanes take the first of the `steps`, in files
    /// and ranks, and odd ones the second.
    #[inline(always)]
    fn rays(self, steps: [(i32, i32); 2], empty: Lanes) -> Lanes {
        let in_turn = |even, odd| u64x8::new([even, odd, even, odd, even, odd, even, odd]);
        let [(even_files, even_ranks), (odd_files, odd_ranks)] = steps;
        let step = |times: i32| {
            in_turn((times * (8 * even_ranks + even_files)) as u64, (times * (8 * odd_ranks + odd_files)) as u64)
        };
        let ends = |way: i32| Lanes(in_turn(ends_of(way * even_files), ends_of(way * odd_files)));
        self.fill(empty, ends(1), |set, times| Lanes(set.0 << step(times)))
            | self.fill(empty, ends(-1), |set, times| Lanes(set.0 >> step(times)))
    }

    /// By Kogge and Stone's doubling.
    #[inline(always)]
    fn fill(self, empty: Lanes, ends: Lanes, step: impl Fn(Lanes, i32) -> Lanes) -> Lanes {
        let (mut reached, mut open) = (self, empty & ends);
        for times in [1, 2, 4] {
            reached = reached | open & step(reached, times);
            open = open & step(open, times);
        }
        step(reached, 1) & ends
    }
}

/// The squares that a step of so many files can end on.
#[inline(always)]
fn ends_of(files: i32) -> u64 {
    A_FILE * u64::from(if files > 0 { u8::MAX << files } else { u8::MAX >> -files })
}

#[inline(always)]
fn lane_of(officer: Kind) -> usize {
    officer.index() - KNIGHT.index()
}

macro_rules! lane_by_lane {
    ($($operation:ident $method:ident),*) => {$(
        impl $operation for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                Lanes(self.0.$method(other.0))
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        Lanes(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::hash::scramble;
    use crate::board::{SquareSet, lookup};

    #[test]
    fn each_lane_attacks_what_its_pieces_do() {
        for seed in 0..2000 {
            let sparse =
                |salt: u64| Bitboard([(0..3).fold(!0, |all, part| all & scramble(seed << 8 | salt << 2 | part))]);
            let (sets, occupied) = ([[0, 1, 2, 3].map(sparse), [4, 5, 6, 7].map(sparse)], sparse(8) | sparse(9));
            let by_each = |lane: usize, men: Narrow| {
                let attacks = |from| {
                    let (diagonals, lines) = (lookup::bishop(from, occupied), lookup::rook(from, occupied));
                    [lookup::knight(from), diagonals, lines, diagonals | lines][lane]
                };
                men.into_iter().fold(Narrow::EMPTY, |all, from| all | attacks(from))
            };
            let expected = Lanes::by_kind(sets.map(|side| std::array::from_fn(|lane| by_each(lane, side[lane]))));
            assert_eq!(Lanes::by_kind(sets).attacks(Lanes::by_side([!occupied; 2])).0, expected.0);
        }
    }
}
