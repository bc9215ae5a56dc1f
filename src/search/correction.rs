//! Learns during a game where the evaluation errs: by how much searches differed from it in states that are alike.

use super::counter::pull;
use super::score::Score;
use crate::board::Colour;
use crate::game::Searchable;

const COUNTERS: usize = 1 << 16;
/// Points of all counters together that make a hundredth of a pawn.
const GRAIN: i32 = 110;

/// The counters of one state: one for each of its traits, and one for the two actions that led to it.
#[derive(Clone, Copy)]
pub struct Likeness([u16; 4]);

impl Likeness {
    /// `approach` is a hash of those actions.
    #[inline]
    pub fn of(game: &impl Searchable, approach: u16) -> Likeness {
        let ([pawns, white, black], side) = (game.traits(), u16::from(game.side() == Colour::Black));
        Likeness([pawns as u16, white as u16, (black >> 16) as u16, approach].map(|key| key ^ side))
    }
}

#[derive(Clone)]
pub struct Corrections(Box<[i16; COUNTERS]>);

impl Default for Corrections {
    fn default() -> Corrections {
        Corrections(Box::new([0; COUNTERS]))
    }
}

impl Corrections {
    #[inline]
    pub fn of(&self, Likeness(keys): Likeness) -> Score {
        keys.iter().map(|&key| i32::from(self.0[usize::from(key)])).sum::<i32>() / GRAIN
    }

    /// `error` is what a search of this depth found, less the corrected evaluation.
    #[inline]
    pub fn learn(&mut self, Likeness(keys): Likeness, error: Score, depth: i32) {
        keys.into_iter().for_each(|key| pull(&mut self.0[usize::from(key)], (error * depth).clamp(-2000, 2000)));
    }
}
