//! The history heuristic: quiet, capture and continuation histories.

use super::correction::CorrectionHistory;
use super::gravity::apply_gravity;
use crate::game::{Action, SLOTS};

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

/// What a quiet action's histories depend on, besides the action.
#[derive(Clone, Copy)]
pub struct Context {
    pub continuation: Continuation,
    /// The squares that the other side attacks.
    pub threatened: u64,
}

impl Context {
    /// For a node with too few quiet moves to be worth a look at the threats.
    pub fn unthreatened(continuation: Continuation) -> Context {
        Context { continuation, threatened: 0 }
    }

    /// A move that flees an attack, or runs into one, is remembered apart from the same move in peace.
    #[inline]
    pub fn counters(self, action: Action, slot: usize) -> QuietCounters {
        let [from, to] = [action.from(), action.to()].map(|square| self.threatened >> (square.index() % 64) & 1);
        let peril = 2 * (from & u64::from(action.has_origin())) + to;
        QuietCounters {
            own: 4 * slot as u32 + peril as u32,
            pairs: self.continuation.0.map(|start| (start + slot) as u32),
        }
    }
}

/// Where a quiet action's histories are kept.
#[derive(Clone, Copy, Debug)]
pub struct QuietCounters {
    own: u32,
    pairs: [u32; 2],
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
            quiet: vec![0; 4 * SLOTS],
            noisy: vec![0; SLOTS],
            pairs: vec![0; PAIRS + SLOTS],
            corrections: CorrectionHistory::default(),
        }
    }
}

impl History {
    #[inline]
    pub fn of(&self, QuietCounters { own, pairs }: QuietCounters) -> i32 {
        let [last, before_last] = pairs.map(|pair| i32::from(self.pairs[pair as usize]));
        i32::from(self.quiet[own as usize]) + last + before_last
    }

    /// For captures, whose success depends little on the moves before.
    #[inline]
    pub fn of_noisy(&self, slot: usize) -> i32 {
        self.noisy[slot].into()
    }

    pub fn reward(&mut self, QuietCounters { own, pairs }: QuietCounters, bonus: i32) {
        apply_gravity(&mut self.quiet[own as usize], bonus);
        pairs.into_iter().for_each(|pair| apply_gravity(&mut self.pairs[pair as usize], bonus));
    }

    pub fn reward_noisy(&mut self, slot: usize, bonus: i32) {
        apply_gravity(&mut self.noisy[slot], bonus);
    }
}
