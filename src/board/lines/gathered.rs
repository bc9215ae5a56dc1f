//! A slide on a wide board by PEXT and PDEP.

use std::arch::x86_64::{_pdep_u64, _pext_u64};

use super::{Lines, lines};
use crate::board::{Square, SquareSet};

/// The four lines through one square.
#[derive(Clone, Copy)]
struct Star<const WORDS: usize> {
    /// Each includes the square.
    masks: [[u64; WORDS]; 4],
    /// For each word, how many of the line's squares lie in the words before it.
    offsets: [[u8; WORDS]; 4],
    /// How many lie before the square.
    places: [u8; 4],
}

static TWO_WORDS: [Star<2>; 128] = stars(lines(12));
static FOUR_WORDS: [Star<4>; 256] = stars(lines(16));

/// The most squares on a line in two words. A table for longer lines would crowd the cache.
const LONGEST: usize = 12;
const INNER: usize = 1 << (LONGEST - 2);

/// The places that a slider attacks on a line.
#[inline(always)]
const fn slide(place: usize, occupied: u64) -> u64 {
    let lower = occupied & ((1 << place) - 1);
    let upper = occupied & !1 << place;
    (upper ^ upper.wrapping_sub(1 << (lower | 1).ilog2())) & !(1 << place)
}

/// [`slide`], by the place and the pieces on the line's inner squares. Padding spreads the rows over the cache's sets.
static SLIDES: [[u16; INNER + 160]; 16] = {
    let mut all = [[0; INNER + 160]; 16];
    let mut index = 0;
    while index < LONGEST * INNER {
        all[index / INNER][index % INNER] = slide(index / INNER, (index % INNER * 2) as u64) as u16;
        index += 1;
    }
    all
};

const fn stars<const WORDS: usize, const SQUARES: usize>(lines: Lines<WORDS, SQUARES>) -> [Star<WORDS>; SQUARES] {
    let mut all = [Star { masks: [[0; WORDS]; 4], offsets: [[0; WORDS]; 4], places: [0; 4] }; SQUARES];
    let mut index = 0;
    while index < 4 * WORDS * SQUARES {
        let (from, line, word) = (index / WORDS / 4, index / WORDS % 4, index % WORDS);
        let [lower, upper] = lines[from][line];
        let star = &mut all[from];
        star.masks[line][word] = lower[word] | upper[word] | ((from / 64 == word) as u64) << (from % 64);
        star.places[line] += lower[word].count_ones() as u8;
        if word > 0 {
            star.offsets[line][word] = star.offsets[line][word - 1] + star.masks[line][word - 1].count_ones() as u8;
        }
        index += 1;
    }
    all
}

#[inline(always)]
pub fn along<B: SquareSet>(line: usize, from: Square, occupied: B) -> B {
    match B::CAPACITY {
        128 => TWO_WORDS[from.index() % 128].along(line, occupied),
        _ => FOUR_WORDS[from.index()].along(line, occupied),
    }
}

impl<const WORDS: usize> Star<WORDS> {
    #[inline(always)]
    fn along<B: SquareSet>(&self, line: usize, occupied: B) -> B {
        let masks = &self.masks[line];
        let offset = |word: usize| if word == 0 { 0 } else { self.offsets[line][word] % 64 };
        let mut gathered = 0;
        for (word, &mask) in masks.iter().enumerate() {
            // SAFETY: this file is compiled only for processors with BMI2.
            gathered |= unsafe { _pext_u64(occupied.word(word), mask) } << offset(word);
        }
        let place = usize::from(self.places[line]) % 16;
        let attacks =
            if WORDS == 2 { SLIDES[place][(gathered >> 1) as usize % INNER].into() } else { slide(place, gathered) };
        let mut words = [0; WORDS];
        for (word, &mask) in masks.iter().enumerate() {
            // SAFETY: as above.
            words[word] = unsafe { _pdep_u64(attacks >> offset(word), mask) };
        }
        B::from_words(&words)
    }
}
