//! XBoard's time controls.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::engine::{Clock, Limits};

pub struct Timing {
    /// Zero if the base time is for the whole game.
    moves_a_period: u32,
    /// How many moves of both sides came before the first period: `level` may be sent in mid-game.
    period_start: usize,
    base: Duration,
    pub increment: Duration,
    move_time: Option<Duration>,
    /// The option that holds the engine to less than its clock would allow.
    pub most: Option<Duration>,
    depth: Option<u32>,
    /// Kept up by the engine too, for a GUI that does not send `time`.
    pub remaining: Duration,
    pub opponents: Duration,
}

impl Default for Timing {
    /// XBoard's own default: forty moves in five minutes.
    fn default() -> Timing {
        let base = Duration::from_secs(300);
        Timing {
            moves_a_period: 40,
            period_start: 0,
            base,
            increment: Duration::ZERO,
            move_time: None,
            most: None,
            depth: None,
            remaining: base,
            opponents: base,
        }
    }
}

impl Timing {
    pub fn new_game(&mut self) {
        self.depth = None;
        self.remaining = self.base;
        self.opponents = self.base;
    }

    pub fn new_position(&mut self) {
        self.period_start = 0;
    }

    /// Obeys `level`, `st`, `sd`, `time` or `otim`.
    pub fn set(&mut self, command: &str, value: &str, moves_made: usize) -> Result<()> {
        match command {
            "level" => {
                self.set_level(value, moves_made).context("expected moves, minutes and seconds, as in 40 2:30 0")?
            }
            "st" => self.move_time = Some(seconds(value).context("expected seconds")?),
            "sd" => self.depth = Some(value.parse().ok().context("expected a depth")?),
            _ => {
                let clock = if command == "time" { &mut self.remaining } else { &mut self.opponents };
                *clock = seconds(value).context("expected hundredths of a second")? / 100;
            }
        }
        Ok(())
    }

    fn set_level(&mut self, value: &str, moves_made: usize) -> Option<()> {
        let [moves, base, increment] = value.split(' ').collect::<Vec<_>>()[..] else { return None };
        // The protocol lets more follow the time, as in `25+5`, and has engines ignore it.
        let base = base.split(|sign: char| !sign.is_ascii_digit() && !".:".contains(sign)).next()?;
        let (minutes, extra) = base.split_once(':').unwrap_or((base, "0"));
        let base = seconds(minutes)? * 60 + seconds(extra)?;
        *self = Timing {
            moves_a_period: moves.parse().ok()?,
            period_start: moves_made,
            base,
            increment: seconds(increment)?,
            move_time: None,
            most: self.most,
            depth: self.depth,
            remaining: base,
            opponents: base,
        };
        Some(())
    }

    /// What is on a clock after so much time and so many turns.
    pub fn left_after(&self, (spent, turns): (Duration, u32)) -> Duration {
        let periods = 1 + turns.checked_div(self.moves_a_period).unwrap_or(0);
        (self.base * periods + self.increment * turns).saturating_sub(spent)
    }

    pub fn limits(&self, moves_made: usize) -> Limits {
        let own_moves_made = moves_made.saturating_sub(self.period_start) / 2;
        let moves_to_go =
            (own_moves_made as u32).checked_rem(self.moves_a_period).map(|made| self.moves_a_period - made);
        let clock = Clock { remaining: self.remaining, increment: self.increment, moves_to_go };
        Limits {
            depth: self.depth,
            move_time: self.move_time.into_iter().chain(self.most).min(),
            clock: self.move_time.is_none().then_some(clock),
            ..Limits::NONE
        }
    }
}

/// A time below zero is none at all.
fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse::<f64>().ok()?.clamp(0.0, 1e10)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(timing: &Timing, moves_made: usize) -> (u64, Option<u32>) {
        let clock = timing.limits(moves_made).clock.unwrap();
        (clock.remaining.as_secs(), clock.moves_to_go)
    }

    #[test]
    fn what_follows_the_base_time_is_ignored() {
        let mut timing = Timing::default();
        for (level, expected) in [("40 25+5 0", (1500, Some(40))), ("0 2:30+1:00 3", (150, None))] {
            timing.set("level", level, 0).unwrap();
            assert_eq!(clock(&timing, 0), expected);
        }
    }

    #[test]
    fn a_level_in_mid_game_counts_its_moves_from_there() {
        let mut timing = Timing::default();
        timing.set("level", "15 22 0", 81).unwrap();
        assert_eq!([81, 83, 111].map(|moves| clock(&timing, moves).1), [Some(15), Some(14), Some(15)]);
    }

    #[test]
    fn a_clock_of_our_own_gets_its_periods_and_increments() {
        let mut timing = Timing::default();
        timing.set("level", "2 1 3", 0).unwrap();
        let left =
            [(50, 1), (50, 2), (500, 2)].map(|(spent, turns)| timing.left_after((Duration::from_secs(spent), turns)));
        assert_eq!(left.map(|left| left.as_secs()), [13, 76, 0]);
    }

    #[test]
    fn a_refused_level_changes_nothing() {
        let mut timing = Timing::default();
        assert!(timing.set("level", "10 1 x", 0).is_err());
        timing.new_game();
        assert_eq!(clock(&timing, 0), (300, Some(40)));
    }
}
