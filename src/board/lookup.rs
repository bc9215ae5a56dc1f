//! The chessmen's attacks on 8×8, from tables that the compiler fills.
//!
//! Sliders are looked up one line at a time. The pieces on a line's six inner squares give its index: by PEXT
//! where the processor has it, otherwise by a magic multiplication that needs no search.

use super::{Bitboard, Narrow, Square};

const RANK: usize = 0;
const FILE: usize = 1;
const DIAGONAL: usize = 2;
const ANTIDIAGONAL: usize = 3;
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
const HAS_PEXT: bool = cfg!(all(target_arch = "x86_64", target_feature = "bmi2"));

#[inline(always)]
pub fn rook(from: Square, occupied: Narrow) -> Narrow {
    along(RANK, from, occupied) | along(FILE, from, occupied)
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Narrow) -> Narrow {
    along(DIAGONAL, from, occupied) | along(ANTIDIAGONAL, from, occupied)
}

/// The squares from which any chessman might attack this one.
#[inline(always)]
pub fn near(from: Square) -> Narrow {
    let origin = &FROM[from.index() % 64];
    Bitboard([origin.rook_rays | origin.bishop_rays | origin.knight])
}

#[inline(always)]
pub fn knight(from: Square) -> Narrow {
    Bitboard([FROM[from.index() % 64].knight])
}

/// What a set of knights attacks, by shifts, which beat a loop of look-ups.
#[inline(always)]
pub fn knights(Bitboard([from]): Narrow) -> Narrow {
    let one_file = from >> 1 & 0x7f7f_7f7f_7f7f_7f7f | from << 1 & 0xfefe_fefe_fefe_fefe;
    let two_files = from >> 2 & 0x3f3f_3f3f_3f3f_3f3f | from << 2 & 0xfcfc_fcfc_fcfc_fcfc;
    Bitboard([one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8])
}

/// What a set of bishops attacks, and a set of rooks. The eight directions are filled alike, as lanes of one vector.
#[inline(always)]
pub fn sliders(Bitboard([bishops]): Narrow, Bitboard([rooks]): Narrow, Bitboard([occupied]): Narrow) -> [Narrow; 2] {
    const A_FILE: u64 = u64::MAX / 255;
    const STEPS: [u64; 8] = [9, 7, 55, 57, 8, 56, 1, 63];
    /// For each step, which is a rotation: the squares that it reaches without wrapping round an edge.
    const INSIDE: [u64; 8] = {
        let (up, down, right, left) = (u64::MAX << 8, u64::MAX >> 8, !A_FILE, !(A_FILE << 7));
        [up & right, up & left, down & left, down & right, up, down, right, left]
    };
    // If it knew the steps, the compiler would shift each lane by itself, in five times the instructions.
    let steps = std::hint::black_box(&STEPS);
    let mut attacked = [bishops, bishops, bishops, bishops, rooks, rooks, rooks, rooks];
    for lane in 0..8 {
        let step = |squares: u64, times: u64| squares.rotate_left((times * steps[lane]) as u32);
        let (mut reached, mut open) = (attacked[lane], INSIDE[lane] & !occupied);
        for times in [1, 2, 4] {
            reached |= open & step(reached, times);
            open &= step(open, times);
        }
        attacked[lane] = step(reached, 1) & INSIDE[lane];
    }
    let union = |lanes: &[u64]| Bitboard([lanes.iter().fold(0, |all, lane| all | lane)]);
    [union(&attacked[..4]), union(&attacked[4..])]
}

#[inline(always)]
pub fn king(from: Square) -> Narrow {
    Bitboard([FROM[from.index() % 64].king])
}

/// The squares strictly between two on one line, and none if they share no line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Narrow {
    Bitboard([BETWEEN[a.index() % 64][b.index() % 64]])
}

#[inline(always)]
fn along(line: usize, from: Square, occupied: Narrow) -> Narrow {
    let from = from.index() % 64;
    let inner = FROM[from].inner[line];
    #[cfg(all(target_arch = "x86_64", target_feature = "bmi2"))]
    // SAFETY: this line is compiled only for processors with BMI2.
    let index = unsafe { std::arch::x86_64::_pext_u64(occupied.0[0], inner) } as usize;
    #[cfg(not(all(target_arch = "x86_64", target_feature = "bmi2")))]
    let index = magic_index(line, from, occupied.0[0] & inner);
    Bitboard([SLIDES[from][line][index % 64]])
}

/// Multiplying by the b-file stacks a line with one square a file in the top six bits; a diagonal does it for a file.
const fn magic_index(line: usize, from: usize, blockers: u64) -> usize {
    let magic: u64 = if line == FILE { 0x0080_4020_1008_0400 >> (from % 8) } else { 0x0202_0202_0202_0202 };
    (blockers.wrapping_mul(magic) >> 58) as usize
}

/// All that is known about a square, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Origin {
    inner: [u64; 4],
    rook_rays: u64,
    bishop_rays: u64,
    knight: u64,
    king: u64,
}

const fn ray(from: usize, (files, ranks): (i32, i32), blockers: u64) -> u64 {
    let (mut file, mut rank, mut seen) = (from as i32 % 8 + files, from as i32 / 8 + ranks, 0);
    while (file | rank) & !7 == 0 && seen & blockers == 0 {
        seen |= 1 << (8 * rank + file);
        (file, rank) = (file + files, rank + ranks);
    }
    seen
}

const fn both_ways(from: usize, (files, ranks): (i32, i32), blockers: u64) -> u64 {
    ray(from, (files, ranks), blockers) | ray(from, (-files, -ranks), blockers)
}

static FROM: [Origin; 64] = {
    const END_FILES: u64 = 0x8181_8181_8181_8181;
    const END_RANKS: u64 = 0xff00_0000_0000_00ff;
    const ENDS: [u64; 4] = [END_FILES, END_RANKS, END_FILES | END_RANKS, END_FILES | END_RANKS];
    const KNIGHT_LEAPS: [(i32, i32); 4] = [(1, 2), (2, 1), (-1, 2), (-2, 1)];

    let mut all = [Origin { inner: [0; 4], rook_rays: 0, bishop_rays: 0, knight: 0, king: 0 }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (from, line) = (index / 4, index % 4);
        let (origin, rays) = (&mut all[from], both_ways(from, DIRECTIONS[line], 0));
        origin.inner[line] = rays & !ENDS[line];
        *(if line <= FILE { &mut origin.rook_rays } else { &mut origin.bishop_rays }) |= rays;
        origin.knight |= both_ways(from, KNIGHT_LEAPS[line], !0);
        origin.king |= both_ways(from, DIRECTIONS[line], !0);
        index += 1;
    }
    all
};

static SLIDES: [[[u64; 64]; 4]; 64] = {
    let mut all = [[[0; 64]; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (from, line) = (index / 4, index % 4);
        let inner = FROM[from].inner[line];
        // Counting through the subsets of a mask visits them in the order of their PEXT.
        let (mut blockers, mut nth) = (0u64, 0);
        while nth < 1 << inner.count_ones() {
            let slot = if HAS_PEXT { nth } else { magic_index(line, from, blockers) };
            all[from][line][slot] = both_ways(from, DIRECTIONS[line], blockers);
            (blockers, nth) = (blockers.wrapping_sub(inner) & inner, nth + 1);
        }
        index += 1;
    }
    all
};

static BETWEEN: [[u64; 64]; 64] = {
    let mut all = [[0; 64]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (a, b) = (index / 64, index % 64);
        if (FROM[a].rook_rays | FROM[a].bishop_rays) >> b & 1 == 1 {
            let towards = (((b % 8) as i32 - (a % 8) as i32).signum(), ((b / 8) as i32 - (a / 8) as i32).signum());
            all[a][b] = ray(a, towards, 1 << b) & !(1 << b);
        }
        index += 1;
    }
    all
};

#[cfg(test)]
mod tests {
    use super::super::hash::scramble;
    use super::*;

    #[test]
    fn tables_agree_with_walking_the_rays() {
        for seed in 0..20_000 {
            let (from, occupied) = (seed as usize % 64, scramble(seed) & scramble(!seed));
            for (line, direction) in DIRECTIONS.into_iter().enumerate() {
                let looked_up = along(line, Square(from as u8), Bitboard([occupied]));
                assert_eq!(looked_up.0[0], both_ways(from, direction, occupied));
            }
        }
    }

    #[test]
    fn a_set_of_sliders_attacks_what_its_members_do() {
        for seed in 0..5000 {
            let sparse =
                |salt: u64| Bitboard([scramble(seed ^ salt) & scramble(!seed ^ salt) & scramble(seed << 20 ^ salt)]);
            let (bishops, rooks, occupied) = (sparse(1 << 40), sparse(2 << 40), sparse(3 << 40) | sparse(4 << 40));
            let by_each = |men: Narrow, attacks: fn(Square, Narrow) -> Narrow| {
                men.into_iter().fold(Bitboard([0]), |all, from| all | attacks(from, occupied))
            };
            assert_eq!(sliders(bishops, rooks, occupied), [by_each(bishops, bishop), by_each(rooks, rook)]);
        }
    }

    #[test]
    fn magic_indices_never_collide() {
        for (from, origin) in FROM.iter().enumerate() {
            for (line, inner) in origin.inner.into_iter().enumerate() {
                let (mut blockers, mut used) = (0u64, 0u64);
                for _ in 0..1 << inner.count_ones() {
                    used |= 1 << magic_index(line, from, blockers);
                    blockers = blockers.wrapping_sub(inner) & inner;
                }
                assert_eq!(used.count_ones(), 1 << inner.count_ones());
            }
        }
    }
}
