//! XBoard's time controls.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::engine::{Clock, Limits};

pub struct Timing {
    /// Zero if the base time is for the whole game.
    moves_a_period: u32,
    base: Duration,
    pub increment: Duration,
    move_time: Option<Duration>,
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
            base,
            increment: Duration::ZERO,
            move_time: None,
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
    }

    /// Obeys `level`, `st`, `sd`, `time` or `otim`.
    pub fn set(&mut self, command: &str, value: &str) -> Result<()> {
        match command {
            "level" => self.set_level(value).context("expected moves, minutes and seconds, as in 40 2:30 0")?,
            "st" => self.move_time = Some(seconds(value).context("expected seconds")?),
            "sd" => self.depth = Some(value.parse().ok().context("expected a depth")?),
            _ => {
                let clock = if command == "time" { &mut self.remaining } else { &mut self.opponents };
                *clock = seconds(value).context("expected hundredths of a second")? / 100;
            }
        }
        Ok(())
    }

    fn set_level(&mut self, value: &str) -> Option<()> {
        let [moves, base, increment] = value.split(' ').collect::<Vec<_>>()[..] else { return None };
        let (minutes, extra) = base.split_once(':').unwrap_or((base, "0"));
        self.moves_a_period = moves.parse().ok()?;
        self.base = seconds(minutes)? * 60 + seconds(extra)?;
        self.increment = seconds(increment)?;
        self.move_time = None;
        self.remaining = self.base;
        Some(())
    }

    pub fn limits(&self, own_moves_made: usize) -> Limits {
        let moves_to_go =
            (own_moves_made as u32).checked_rem(self.moves_a_period).map(|made| self.moves_a_period - made);
        let clock = Clock { remaining: self.remaining, increment: self.increment, moves_to_go };
        Limits {
            depth: self.depth,
            move_time: self.move_time,
            clock: self.move_time.is_none().then_some(clock),
            ..Limits::NONE
        }
    }
}

/// A time below zero is none at all.
fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse::<f64>().ok()?.clamp(0.0, 1e10)).ok()
}
