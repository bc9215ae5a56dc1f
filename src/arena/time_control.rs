//! How long a player may think, and the clock that holds it to that.

use std::time::Duration;

use crate::engine::{Clock, Limits};

/// How long a player without a clock may overrun before it is taken to hang.
const HANG_TIMEOUT: Duration = Duration::from_secs(60);
const FOREVER: Duration = Duration::from_secs(u32::MAX as u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// Without the clock, which the referee keeps.
    pub limits: Limits,
    /// The clock at the start of a game. With `moves_to_go`, its time is added again after so many moves.
    pub clock: Option<Clock>,
    /// Whether overstepping the move time loses, as it does with `st`.
    pub is_move_time_strict: bool,
    /// `tc=inf`: the player is never taken to hang.
    pub is_infinite: bool,
}

impl TimeControl {
    pub fn is_timed(&self) -> bool {
        self.clock.is_some() || self.limits.move_time.is_some()
    }
}

/// As `--tc` and PGN's TimeControl tag spell it.
pub fn clock_text(clock: Clock) -> String {
    let time = clock.remaining.as_secs_f64();
    match (clock.moves_to_go, clock.increment.as_secs_f64()) {
        (None, increment) => format!("{time}+{increment}"),
        (Some(moves), 0.0) => format!("{moves}/{time}"),
        (Some(moves), increment) => format!("{moves}/{time}+{increment}"),
    }
}

/// One player's time in one game.
pub struct Timer {
    control: TimeControl,
    margin: Duration,
    pub clock: Option<Clock>,
    /// How far the clock is below zero. The margin is lent, and not given anew for each move.
    debt: Duration,
}

impl Timer {
    pub fn new(control: TimeControl, margin: Duration) -> Timer {
        Timer { control, margin, clock: control.clock, debt: Duration::ZERO }
    }

    pub fn limits(&self) -> Limits {
        Limits { clock: self.clock, ..self.control.limits }
    }

    /// A move that takes longer than this loses on time.
    pub fn allowance(&self) -> Option<Duration> {
        let move_time = self.control.limits.move_time.filter(|_| self.control.is_move_time_strict);
        let time = self.clock.map(|clock| clock.remaining).into_iter().chain(move_time).min()?;
        Some((time + self.margin).saturating_sub(self.debt))
    }

    /// How long to wait for a move.
    pub fn timeout(&self) -> Duration {
        let hang = if self.control.is_infinite { FOREVER } else { HANG_TIMEOUT };
        self.allowance().unwrap_or(hang + self.control.limits.move_time.unwrap_or_default() + self.margin)
    }

    pub fn charge(&mut self, spent: Duration) {
        let Some((clock, start)) = self.clock.as_mut().zip(self.control.clock) else { return };
        let mut credit = clock.remaining + clock.increment;
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if clock.moves_to_go == Some(0) {
            clock.moves_to_go = start.moves_to_go;
            credit += start.remaining;
        }
        let cost = spent + self.debt;
        clock.remaining = credit.saturating_sub(cost);
        self.debt = cost.saturating_sub(credit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn timer(moves_to_go: Option<u32>, increment: u64, margin: u64) -> Timer {
        let clock = Clock { remaining: ms(1000), increment: ms(increment), moves_to_go };
        Timer::new(TimeControl { clock: Some(clock), ..TimeControl::default() }, ms(margin))
    }

    #[test]
    fn each_period_adds_its_time_to_what_is_left() {
        let mut timer = timer(Some(2), 10, 0);
        for (remaining, moves) in [(710, 1), (1420, 2), (1130, 1)] {
            timer.charge(ms(300));
            assert_eq!(
                timer.clock,
                Some(Clock { remaining: ms(remaining), increment: ms(10), moves_to_go: Some(moves) })
            );
        }
    }

    #[test]
    fn the_margin_can_be_spent_only_once() {
        let mut timer = timer(None, 0, 100);
        assert_eq!(timer.allowance(), Some(ms(1100)));
        timer.charge(ms(1070));
        assert_eq!(timer.allowance(), Some(ms(30)));
    }
}
