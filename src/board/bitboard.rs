//! Sets of squares, one bit a square.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard<const WORDS: usize>(pub [u64; WORDS]);

/// The bitboard of every board up to 8×8.
pub type Narrow = Bitboard<1>;

/// Squares of a board of any size. Rules hold these, and a position reads only the words that its board has.
pub type Region = Bitboard<4>;

impl Narrow {
    pub const DARK: Narrow = Bitboard([0xaa55_aa55_aa55_aa55]);
}

/// A bitboard of any width.
pub trait SquareSet:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + IntoIterator<Item = Square>
    + FromIterator<Square>
{
    const EMPTY: Self;
    const FULL: Self;
    const CAPACITY: usize;
    /// The difference in index between a square and the one above it.
    const STRIDE: i32 = 4 * (Self::CAPACITY.ilog2() as i32 - 4);

    fn of(square: Square) -> Self;
    fn contains(self, square: Square) -> bool;
    fn count(self) -> u32;
    fn first(self) -> Option<Square>;
    fn last(self) -> Option<Square>;
    /// Every square with a lower index than `square`.
    fn below(square: Square) -> Self;
    /// Adds `by`, less than 64 either way, to every index.
    fn shifted(self, by: i32) -> Self;
    /// The first word: all there is of a board up to 8×8.
    fn narrow(self) -> Narrow;
    fn widen(narrow: Narrow) -> Self;
    fn word(self, index: usize) -> u64;
    fn from_words(words: &[u64]) -> Self;
    /// The squares from the last of `lower` to the first of `upper`, or to the ends where these are empty.
    fn span(lower: Self, upper: Self) -> Self;

    #[inline(always)]
    fn from_region(region: &Region) -> Self {
        Self::from_words(&region.0)
    }

    /// The count, or `most` if that is less.
    #[inline(always)]
    fn count_to(self, most: usize) -> usize {
        most.min(self.count() as usize)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline(always)]
    fn without(self, square: Square) -> Self {
        self & !Self::of(square)
    }

    /// The squares of this set that pass a test.
    #[inline]
    fn retain(self, mut keep: impl FnMut(Square) -> bool) -> Self {
        self.into_iter().filter(|&square| keep(square)).collect()
    }
}

impl<const WORDS: usize> Bitboard<WORDS> {
    #[inline(always)]
    const fn word_of(square: Square) -> usize {
        if WORDS == 1 { 0 } else { square.index() / 64 }
    }

    /// Two words as one number, on which the processor shifts and subtracts without a branch.
    #[inline(always)]
    fn joined(self) -> u128 {
        u128::from(self.0[WORDS - 1]) << 64 | u128::from(self.0[0])
    }

    #[inline(always)]
    fn parted(bits: u128) -> Self {
        Bitboard(std::array::from_fn(|word| if word == 0 { bits as u64 } else { (bits >> 64) as u64 }))
    }
}

impl<const WORDS: usize> SquareSet for Bitboard<WORDS> {
    const EMPTY: Self = Bitboard([0; WORDS]);
    const FULL: Self = Bitboard([!0; WORDS]);
    const CAPACITY: usize = 64 * WORDS;

    #[inline(always)]
    fn of(square: Square) -> Self {
        Bitboard(std::array::from_fn(|word| u64::from(word == Self::word_of(square)) << (square.0 % 64)))
    }

    #[inline(always)]
    fn contains(self, square: Square) -> bool {
        let word = if WORDS == 2 && square.0 >= 64 {
            self.0[WORDS - 1]
        } else {
            self.0[if WORDS > 2 { square.index() / 64 } else { 0 }]
        };
        word >> (square.0 % 64) & 1 == 1
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn first(self) -> Option<Square> {
        self.into_iter().next()
    }

    #[inline(always)]
    fn last(self) -> Option<Square> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(Square(64 * word as u8 + self.0[word].ilog2() as u8))
    }

    #[inline(always)]
    fn below(square: Square) -> Self {
        Bitboard(std::array::from_fn(|word| match word.cmp(&Self::word_of(square)) {
            std::cmp::Ordering::Less => !0,
            std::cmp::Ordering::Equal => (1 << (square.0 % 64)) - 1,
            std::cmp::Ordering::Greater => 0,
        }))
    }

    #[inline(always)]
    fn shifted(self, by: i32) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Bitboard(std::array::from_fn(|i| match by {
            0.. => word(i) << by | word(i.wrapping_sub(1)) >> 1 >> (63 - by),
            _ => word(i) >> -by | word(i + 1) << (64 + by),
        }))
    }

    #[inline(always)]
    fn narrow(self) -> Narrow {
        Bitboard([self.0[0]])
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        Bitboard(std::array::from_fn(|word| words[word]))
    }

    /// Subtracting the last of `lower` borrows through every bit up to the first of `upper`.
    #[inline(always)]
    fn span(lower: Self, upper: Self) -> Self {
        if WORDS == 2 {
            let last = 1 << (lower.joined() | 1).ilog2();
            return upper ^ Self::parted(upper.joined().wrapping_sub(last));
        }
        let last = Self::of(lower.last().unwrap_or(Square(0)));
        let mut borrows = false;
        Bitboard(std::array::from_fn(|word| {
            let (difference, overflows) = upper.0[word].overflowing_sub(last.0[word] | u64::from(borrows));
            borrows = overflows;
            upper.0[word] ^ difference
        }))
    }

    #[inline(always)]
    fn widen(narrow: Narrow) -> Self {
        Bitboard(std::array::from_fn(|word| if word == 0 { narrow.0[0] } else { 0 }))
    }
}

impl<const WORDS: usize> Default for Bitboard<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! word_by_word {
    ($($Op:ident $op:ident $Assign:ident $assign:ident;)*) => {$(
        impl<const WORDS: usize> $Assign for Bitboard<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for word in 0..WORDS {
                    self.0[word].$assign(other.0[word]);
                }
            }
        }

        impl<const WORDS: usize> $Op for Bitboard<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

impl<const WORDS: usize> Not for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

/// The squares of a bitboard, lowest first.
pub struct Squares<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Iterator for Squares<WORDS> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if WORDS == 2 {
            let bits = Bitboard(self.0).joined();
            self.0 = Bitboard::parted(bits & bits.wrapping_sub(1)).0;
            return (bits != 0).then(|| Square(bits.trailing_zeros() as u8));
        }
        for word in 0..WORDS {
            let bits = self.0[word];
            if bits != 0 {
                self.0[word] = bits & (bits - 1);
                return Some(Square(64 * word as u8 + bits.trailing_zeros() as u8));
            }
        }
        None
    }
}

impl<const WORDS: usize> IntoIterator for Bitboard<WORDS> {
    type Item = Square;
    type IntoIter = Squares<WORDS>;

    #[inline(always)]
    fn into_iter(self) -> Squares<WORDS> {
        Squares(self.0)
    }
}

impl<const WORDS: usize> FromIterator<Square> for Bitboard<WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(indices: &[u8]) -> Region {
        indices.iter().map(|&index| Square(index)).collect()
    }

    #[test]
    fn shifts_carry_between_words_and_drop_off_the_ends() {
        assert_eq!(wide(&[3, 60, 127, 250]).shifted(16), wide(&[19, 76, 143]));
        assert_eq!(wide(&[3, 64, 130]).shifted(-17), wide(&[47, 113]));
        assert_eq!(wide(&[3, 64]).shifted(0), wide(&[3, 64]));
    }

    #[test]
    fn order_runs_across_words() {
        let set = wide(&[70, 5, 150]);
        assert_eq!((set.first(), set.last()), (Some(Square(5)), Some(Square(150))));
        assert_eq!(set & Bitboard::below(Square(150)), wide(&[5, 70]));
    }
}
