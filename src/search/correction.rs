//! Correction history: by how much searches have differed from the static evaluation in similar positions.

use super::gravity::apply_gravity;
use super::history::Continuation;
use super::score::Score;
use crate::board::Colour;
use crate::game::Searchable;

const COUNTERS: usize = 1 << 16;
/// Points of all counters together that make a hundredth of a pawn.
const GRAIN: i32 = 135; // ± 30

/// The counters of one state: one for each of its traits, one for the last action, and one for the last two.
#[derive(Clone, Copy)]
pub struct CorrectionKeys([u16; 5]);

impl CorrectionKeys {
    #[inline]
    pub fn of(game: &impl Searchable, continuation: Continuation) -> CorrectionKeys {
        let [pawns, white, black] = game.traits();
        let [last, last_two] = continuation.keys();
        let side = u16::from(game.side() == Colour::Black);
        CorrectionKeys([pawns as u16, white as u16, (black >> 16) as u16, last, last_two].map(|key| key ^ side))
    }
}

#[derive(Clone)]
pub struct CorrectionHistory(Box<[i16; COUNTERS]>);

impl Default for CorrectionHistory {
    fn default() -> CorrectionHistory {
        CorrectionHistory(Box::new([0; COUNTERS]))
    }
}

impl CorrectionHistory {
    #[inline]
    pub fn of(&self, CorrectionKeys(keys): CorrectionKeys) -> Score {
        keys.iter().map(|&key| i32::from(self.0[usize::from(key)])).sum::<i32>() / GRAIN
    }

    #[inline]
    pub fn prefetch(&self, CorrectionKeys(keys): CorrectionKeys) {
        keys.into_iter().for_each(|key| crate::cpu::prefetch(&self.0[usize::from(key)]));
    }

    /// `error` is what a search of this depth found, less the corrected evaluation.
    #[inline]
    pub fn update(&mut self, CorrectionKeys(keys): CorrectionKeys, error: Score, depth: i32) {
        let bonus = (3 * error * depth / 2).clamp(-2000, 2000);
        keys.into_iter().for_each(|key| apply_gravity(&mut self.0[usize::from(key)], bonus));
    }
}
