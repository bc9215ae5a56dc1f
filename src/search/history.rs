//! The history heuristic: how often each action has succeeded, and what each quiet one has done to the evaluation.

use std::iter::zip;

use super::correction::CorrectionHistory;
use super::gravity::apply_gravity;
use super::score::Score;
use crate::game::{Action, SLOTS};

/// Pairs of a slot and a circumstance are hashed into this many records, since a full table would not fit in any cache.
const PAIRS: usize = 1 << 18;
/// Points of history that a hundredth of a pawn of gain is worth, in each of an action's records.
const GAIN_WEIGHT: i32 = 40; // ± 15
/// A greater change of the evaluation counts as this one.
const GREATEST_GAIN: Score = 100; // ± 30
/// The share of the latest gain in the running mean, in 64ths.
const GAIN_RATE: i32 = 20; // ± 8
/// What an idle move seems to lose, since it hands the turn over.
const TEMPI: Score = 40; // ± 15
/// What each of a quiet action's records counts for, in quarters and in the order of [`QuietCounters`].
const RECORD_WEIGHTS: [i32; 4] = [6, 5, 4, 3];

/// The circumstances of a quiet action under which its record is kept.
#[derive(Clone, Copy)]
enum Circumstance {
    LastAction,
    ActionBeforeLast,
    Origin,
}

impl Circumstance {
    /// Where the slots start in the table of pairs.
    #[inline]
    fn row(self, value: usize) -> u32 {
        (4 * value as u32 + self as u32).wrapping_mul(0x9e37_79b1) >> (32 - PAIRS.ilog2())
    }
}

/// The slots of the last two actions, as rows in the table of pairs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Continuation([u32; 2]);

impl Continuation {
    pub fn new(last: usize, before_last: usize) -> Continuation {
        Continuation([Circumstance::LastAction.row(last), Circumstance::ActionBeforeLast.row(before_last)])
    }

    /// A hash of the last action, and one of both.
    pub fn keys(self) -> [u16; 2] {
        let Continuation([last, before_last]) = self;
        [last as u16, (last ^ before_last >> 2) as u16]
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
        let (Continuation([last, before_last]), slot) = (self.continuation, slot as u32);
        let own = (PAIRS + SLOTS) as u32 + 4 * slot + peril as u32;
        QuietCounters([own, last + slot, before_last + slot, Circumstance::Origin.row(action.from().index()) + slot])
    }
}

/// Where a quiet action's records are kept: its own, and one for each [`Circumstance`].
#[derive(Clone, Copy, Debug)]
pub struct QuietCounters([u32; 4]);

/// Both are in points of history.
#[derive(Clone, Copy, Default)]
struct Record {
    success: i16,
    /// A running mean. Most moves are tried many times for each time that they succeed, so it learns sooner.
    gain: i16,
}

#[derive(Clone)]
pub struct History {
    /// The pairs, and then each slot's own.
    quiet: Vec<Record>,
    noisy: Vec<i16>,
    pub corrections: CorrectionHistory,
}

impl Default for History {
    fn default() -> History {
        History {
            quiet: vec![Record::default(); PAIRS + 5 * SLOTS],
            noisy: vec![0; SLOTS],
            corrections: CorrectionHistory::default(),
        }
    }
}

impl History {
    #[inline]
    pub fn of(&self, QuietCounters(places): QuietCounters) -> i32 {
        let points = |Record { success, gain }| i32::from(success) + i32::from(gain);
        zip(places, RECORD_WEIGHTS).map(|(place, weight)| weight * points(self.quiet[place as usize])).sum::<i32>() / 4
    }

    /// For captures, whose success depends little on the moves before.
    #[inline]
    pub fn of_noisy(&self, slot: usize) -> i32 {
        self.noisy[slot].into()
    }

    pub fn reward(&mut self, QuietCounters(places): QuietCounters, bonus: i32) {
        places.into_iter().for_each(|place| apply_gravity(&mut self.quiet[place as usize].success, bonus));
    }

    pub fn reward_noisy(&mut self, slot: usize, bonus: i32) {
        apply_gravity(&mut self.noisy[slot], bonus);
    }

    /// `change` is the evaluation after a quiet action less that before it, for the side that acted.
    #[inline]
    pub fn note_gain(&mut self, QuietCounters(places): QuietCounters, change: Score) {
        let gain = GAIN_WEIGHT * (change + TEMPI).clamp(-GREATEST_GAIN, GREATEST_GAIN);
        for place in places {
            let mean = &mut self.quiet[place as usize].gain;
            *mean += ((gain - i32::from(*mean)) * GAIN_RATE / 64) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;

    #[test]
    fn what_a_move_gained_after_one_action_counts_for_less_after_another() {
        let action = Action::step(Square(6)).ending(Square(21));
        let after = |last| Context::unthreatened(Continuation::new(last, 0)).counters(action, 400);
        let mut history = History::default();
        history.note_gain(after(1), -TEMPI);
        assert_eq!(history.of(after(1)), 0);
        history.note_gain(after(1), 20);
        assert!(history.of(after(1)) > history.of(after(2)) && history.of(after(2)) > 0);
        (0..100).for_each(|_| history.note_gain(after(1), -20_000));
        let worst = -RECORD_WEIGHTS.iter().sum::<i32>() * GAIN_WEIGHT * GREATEST_GAIN / 4;
        assert!((worst..0).contains(&history.of(after(1))));
    }
}
