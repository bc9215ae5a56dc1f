//! When a search ends: the limits that it is given, and its own use of the clock.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::game::MOST_TURNS_TO_GO;

/// The deepest iteration.
pub const MAX_DEPTH: i32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

/// A search ends at the first limit that it meets. With none it goes on until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Ends the search with the iteration that passes so many nodes.
    pub enough_nodes: Option<u64>,
    /// Ends the search once it has a win in so many moves for each line, or knows that there are no more.
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    pub clock: Option<Clock>,
}

impl Limits {
    pub const NONE: Limits =
        Limits { depth: None, nodes: None, enough_nodes: None, mate: None, move_time: None, clock: None };

    /// With the clock shared among at most `turns_to_go`, or half of the `turns_had` once a game drags on.
    pub(super) fn within(self, turns_to_go: u32, turns_had: u32) -> Limits {
        let most = turns_to_go.max(turns_had / 2);
        let shared = |clock: Clock| Clock { moves_to_go: Some(clock.moves_to_go.unwrap_or(most).min(most)), ..clock };
        Limits { clock: self.clock.map(shared), ..self }
    }

    /// The depth for a search that can prove no mate, and so only looks as far as one.
    pub(super) fn depth_without_proof(&self) -> Option<u32> {
        self.depth.into_iter().chain(self.mate.map(|moves| 2 * moves)).min()
    }
}

/// How another thread steers a search.
#[derive(Debug, Default)]
pub struct Signals {
    pub stop: AtomicBool,
    /// While this is set the search ignores the time.
    pub pondering: AtomicBool,
}

/// The time that one search may take.
pub struct TimeManager {
    start: Instant,
    /// What a move of ordinary difficulty should take.
    soft_limit: Option<Duration>,
    hard_limit: Option<Duration>,
}

impl TimeManager {
    /// `overhead` is kept back for the GUI and the pipes.
    pub fn new(limits: &Limits, overhead: Duration) -> TimeManager {
        let by_clock = limits.clock.map(|clock| soft_and_hard_limits(clock, overhead));
        let move_time = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let hard_limit = [by_clock.map(|(_, hard_limit)| hard_limit), move_time].into_iter().flatten().min();
        TimeManager { start: Instant::now(), soft_limit: by_clock.map(|(soft_limit, _)| soft_limit), hard_limit }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The time to plan with, if there is any limit to it.
    pub fn allowance(&self) -> Option<Duration> {
        self.soft_limit.into_iter().chain(self.hard_limit).min()
    }

    /// Whether a millisecond too many would matter.
    pub fn is_short(&self) -> bool {
        self.hard_limit.is_some_and(|limit| limit < Duration::from_millis(20))
    }

    pub fn is_past_hard_limit(&self, signals: &Signals) -> bool {
        self.has_passed(self.hard_limit, signals)
    }

    /// Whether to skip the next iteration, in a position that deserves `percent` of the usual time.
    pub fn is_past_soft_limit(&self, percent: u32, signals: &Signals) -> bool {
        self.has_passed(self.soft_limit.map(|soft_limit| soft_limit * percent / 100), signals)
    }

    pub fn has_used(&self, share: f32, signals: &Signals) -> bool {
        self.has_passed(self.allowance().map(|time| time.mul_f32(share)), signals)
    }

    fn has_passed(&self, time: Option<Duration>, signals: &Signals) -> bool {
        time.is_some_and(|time| self.elapsed() >= time) && !signals.pondering.load(Relaxed)
    }
}

/// The increment comes only after the move, so neither limit counts on it.
fn soft_and_hard_limits(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let moves = clock.moves_to_go.unwrap_or(u32::MAX).clamp(1, MOST_TURNS_TO_GO);
    let available = clock.remaining.saturating_sub(overhead);
    let soft_limit = (available / moves + clock.increment * 3 / 4).saturating_sub(overhead / 2).max(available / 100);
    (soft_limit.min(available / 2) * 2 / 3, (soft_limit * 4).min(available * 2 / 3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_game_spends_its_clock_sooner_until_it_drags_on() {
        let allowance = |moves_to_go, turns_to_go, turns_had| {
            let clock = Clock { remaining: Duration::from_secs(72), increment: Duration::ZERO, moves_to_go };
            let limits = Limits { clock: Some(clock), ..Limits::NONE }.within(turns_to_go, turns_had);
            TimeManager::new(&limits, Duration::ZERO).allowance().unwrap().as_secs()
        };
        assert_eq!(allowance(None, MOST_TURNS_TO_GO, 0), 2);
        assert_eq!([0, 24, 32, 200].map(|turns_had| allowance(None, 12, turns_had)), [4, 4, 3, 2]);
        assert_eq!([6, 40].map(|moves_to_go| allowance(Some(moves_to_go), 12, 0)), [8, 4]);
    }

    #[test]
    fn no_share_exceeds_the_clock() {
        let ms = Duration::from_millis;
        for (remaining, increment, moves_to_go) in
            [(0, 0, None), (1, 9000, None), (500, 9000, Some(1)), (60_000, 0, Some(0))]
        {
            let (soft_limit, hard_limit) =
                soft_and_hard_limits(Clock { remaining: ms(remaining), increment: ms(increment), moves_to_go }, ms(10));
            assert!(
                soft_limit <= hard_limit && hard_limit <= ms(remaining).saturating_sub(ms(10)),
                "{soft_limit:?} {hard_limit:?} of {remaining} ms"
            );
        }
    }
}
