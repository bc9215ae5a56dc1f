//! Slides along ranks, files and diagonals, on a board of any width.
//!
//! One word goes by [`lookup`]. For wider boards such tables would not fit a cache. There PEXT gathers a line into a few
//! bits, the slide is found among those, and PDEP spreads the answer. Without those instructions, the nearest pieces
//! on both sides are found by one subtraction, which is known as obstruction difference.

#[cfg(all(target_arch = "x86_64", target_feature = "bmi2"))]
mod gathered;

use super::{Square, SquareSet, lookup};

/// For each square and each of its four lines, the squares before it and those after it.
type Lines<const WORDS: usize, const SQUARES: usize> = [[[[u64; WORDS]; 2]; 4]; SQUARES];

static TWO_WORDS: Lines<2, 128> = lines(12);
static FOUR_WORDS: Lines<4, 256> = lines(16);

const fn lines<const WORDS: usize, const SQUARES: usize>(stride: i32) -> Lines<WORDS, SQUARES> {
    const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut all = [[[[0; WORDS]; 2]; 4]; SQUARES];
    let mut index = 0;
    while index < 8 * SQUARES {
        let (from, line, half) = (index / 8, index / 2 % 4, index % 2);
        let sign = 2 * half as i32 - 1;
        let mut file = from as i32 % stride + sign * DIRECTIONS[line].0;
        let mut rank = from as i32 / stride + sign * DIRECTIONS[line].1;
        while file >= 0 && file < stride && rank >= 0 && rank < SQUARES as i32 / stride {
            let square = (rank * stride + file) as usize;
            all[from][line][half][square / 64] |= 1 << (square % 64);
            file += sign * DIRECTIONS[line].0;
            rank += sign * DIRECTIONS[line].1;
        }
        index += 1;
    }
    all
}

#[inline(always)]
fn halves<B: SquareSet>(line: usize, from: Square) -> [B; 2] {
    let half = |half: usize| match B::CAPACITY {
        128 => B::from_words(&TWO_WORDS[from.index() % 128][line][half]),
        _ => B::from_words(&FOUR_WORDS[from.index()][line][half]),
    };
    [half(0), half(1)]
}

#[cfg(all(target_arch = "x86_64", target_feature = "bmi2"))]
use gathered::along;
#[cfg(not(all(target_arch = "x86_64", target_feature = "bmi2")))]
use subtracted as along;

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "bmi2"))))]
#[inline(always)]
fn subtracted<B: SquareSet>(line: usize, from: Square, occupied: B) -> B {
    let [lower, upper] = halves::<B>(line, from);
    B::span(lower & occupied, upper & occupied) & (lower | upper)
}

/// May hold squares beyond the edge of a board that is smaller than its bitboard.
#[inline(always)]
pub fn rook<B: SquareSet>(from: Square, occupied: B) -> B {
    match B::CAPACITY {
        64 => B::widen(lookup::rook(from, occupied.narrow())),
        _ => along(0, from, occupied) | along(1, from, occupied),
    }
}

/// As for [`rook`].
#[inline(always)]
pub fn bishop<B: SquareSet>(from: Square, occupied: B) -> B {
    match B::CAPACITY {
        64 => B::widen(lookup::bishop(from, occupied.narrow())),
        _ => along(2, from, occupied) | along(3, from, occupied),
    }
}

#[inline(always)]
pub fn queen<B: SquareSet>(from: Square, occupied: B) -> B {
    rook(from, occupied) | bishop(from, occupied)
}

/// The squares strictly between two on one line, and none if they share no line.
#[inline(always)]
pub fn between<B: SquareSet>(a: Square, b: Square) -> B {
    if B::CAPACITY == 64 {
        return B::widen(lookup::between(a, b));
    }
    // The half after the lower square meets the half before the higher one only on the line that they share.
    let on_line = |line| halves::<B>(line, a.min(b))[1] & halves::<B>(line, a.max(b))[0];
    on_line(0) | on_line(1) | on_line(2) | on_line(3)
}

#[cfg(test)]
mod tests {
    use super::super::hash::scramble;
    use super::super::{Bitboard, Grid};
    use super::*;

    fn agree_with_walking<B: SquareSet>(grid: Grid) {
        for (seed, from) in (0..3000).zip(grid.area::<B>().into_iter().collect::<Vec<_>>().into_iter().cycle()) {
            let occupied =
                grid.area::<B>().retain(|square| scramble(seed << 8 | u64::from(square.0)).is_multiple_of(6));
            let mut walked = B::EMPTY;
            for direction in Grid::DIRECTIONS {
                let mut crossed = B::EMPTY;
                let mut square = from;
                while let Some(next) = grid.offset(square, direction).filter(|_| !crossed.intersects(occupied)) {
                    assert_eq!(between::<B>(from, next), crossed);
                    crossed |= B::of(next);
                    square = next;
                }
                walked |= crossed;
            }
            assert!((0..4).all(|line| along(line, from, occupied) == subtracted(line, from, occupied)));
            assert_eq!(queen(from, occupied) & grid.area(), walked);
        }
    }

    #[test]
    fn wide_slides_agree_with_walking_the_rays() {
        agree_with_walking::<Bitboard<2>>(Grid::new(12, 10));
        agree_with_walking::<Bitboard<2>>(Grid::new(9, 9));
        agree_with_walking::<Bitboard<4>>(Grid::new(12, 12));
        agree_with_walking::<Bitboard<4>>(Grid::new(15, 15));
    }
}
