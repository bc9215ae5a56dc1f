//! Gives each pair of games an opening that no earlier pair had, as far as the settings allow.

use std::collections::HashSet;

use anyhow::Result;
use rand::prelude::*;

use super::config::Match;
use super::openings::{Opening, extend};

/// After so many tries, an opening is used again.
const TRIES: usize = 32;
/// Where openings may grow, they do so by a move of each side after this many tries.
const TRIES_PER_LENGTH: usize = 4;

pub struct Schedule<'a> {
    contest: &'a Match,
    book: Vec<&'a Opening>,
    used_positions: HashSet<u64>,
}

impl<'a> Schedule<'a> {
    pub fn new(contest: &'a Match) -> Schedule<'a> {
        let mut book: Vec<&Opening> = contest.openings.book.iter().collect();
        if !contest.openings.is_sequential {
            book.shuffle(&mut contest.book_rng());
        }
        Schedule { contest, book, used_positions: HashSet::new() }
    }

    /// Must be called for each pair in turn, from 0. The openings then depend on the seed alone.
    pub fn opening(&mut self, pair: u64) -> Result<Opening> {
        let openings = &self.contest.openings;
        if openings.may_grow && openings.random_actions == 0 && pair > 0 && pair == self.book.len() as u64 {
            log::warn!("the openings are used up, so random actions now vary them: --random-plies 0 prevents that");
        }
        let line = (pair as usize).checked_rem(self.book.len()).map(|index| self.book[index]);
        let mut rng = self.contest.opening_rng(pair);
        let mut tries = 0_usize;
        loop {
            let growth = if openings.may_grow { 2 * tries.div_ceil(TRIES_PER_LENGTH) } else { 0 };
            let (opening, key) = extend(&self.contest.settings, line, openings.random_actions + growth, &mut rng)?;
            tries += 1;
            if self.used_positions.insert(key) || tries == TRIES {
                return Ok(opening);
            }
        }
    }
}
