//! The history heuristic: quiet, capture and continuation histories.

use super::correction::CorrectionHistory;
use super::gravity::apply_gravity;
use crate::game::SLOTS;

/// Pairs of slots are hashed into this many counters, since a full table would not fit in any cache.
const PAIRS: usize = 1 << 19;

/// The slots of the last two actions, as starting points in the table of pairs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Continuation([usize; 2]);

impl Continuation {
    pub fn new(last: usize, before_last: usize) -> Continuation {
        Continuation([2 * last, 2 * before_last + 1].map(|seed| (seed as u32).wrapping_mul(0x9e37_79b1) as usize >> 13))
    }

    /// A hash of both actions.
    pub fn key(self) -> u16 {
        (self.0[0] ^ self.0[1] >> 2) as u16
    }
}

#[derive(Clone)]
pub struct History {
    quiet: Vec<i16>,
    noisy: Vec<i16>,
    pairs: Vec<i16>,
    pub corrections: CorrectionHistory,
}

impl Default for History {
    fn default() -> History {
        History {
            quiet: vec![0; SLOTS],
            noisy: vec![0; SLOTS],
            pairs: vec![0; PAIRS + SLOTS],
            corrections: CorrectionHistory::default(),
        }
    }
}

impl History {
    #[inline]
    pub fn of(&self, Continuation([last, before_last]): Continuation, slot: usize) -> i32 {
        i32::from(self.quiet[slot]) + i32::from(self.pairs[last + slot]) + i32::from(self.pairs[before_last + slot])
    }

    /// For captures, whose success depends little on the moves before.
    #[inline]
    pub fn of_noisy(&self, slot: usize) -> i32 {
        self.noisy[slot].into()
    }

    pub fn reward(&mut self, Continuation([last, before_last]): Continuation, slot: usize, bonus: i32) {
        apply_gravity(&mut self.quiet[slot], bonus);
        apply_gravity(&mut self.pairs[last + slot], bonus);
        apply_gravity(&mut self.pairs[before_last + slot], bonus);
    }

    pub fn reward_noisy(&mut self, slot: usize, bonus: i32) {
        apply_gravity(&mut self.noisy[slot], bonus);
    }
}
