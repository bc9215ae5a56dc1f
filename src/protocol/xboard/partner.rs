//! Play on one board of two, where it can be best not to move at all.

use std::time::{Duration, Instant};

use crate::engine::{Prospect, SearchResult};

/// Sitting must leave at least this much more on our clock than on the one that is to run out.
const SAFETY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Partner {
    /// Set by `sit`: when the flag of the partner's opponent falls, if the partner has said.
    plea: Option<Option<Instant>>,
    /// Whether we have told the partner to sit.
    has_pleaded: bool,
}

impl Partner {
    /// `sit 1234` says that the partner's opponent has no move, and so many hundredths of a second left.
    pub fn hear(&mut self, message: &str) {
        match message.split_once(' ').unwrap_or((message, "")) {
            ("sit", time) => {
                let left = time.parse::<u32>().ok().map(|time| Duration::from_millis(10 * u64::from(time)));
                self.plea = Some(left.map(|left| Instant::now() + left));
            }
            ("go" | "move", _) => self.plea = None,
            _ => {}
        }
    }

    /// While we sit, no piece can reach the partner's opponent, so its flag falls if it has less time than we have.
    pub fn should_sit(&self, own_time: Duration) -> bool {
        self.plea.is_some_and(|flag| flag.is_none_or(|flag| flag + SAFETY < Instant::now() + own_time))
    }

    /// If every move is answered by mate, only a piece that arrives can help.
    pub fn should_wait(result: &SearchResult) -> bool {
        result.prospect == Some(Prospect::Mate(-1))
    }

    /// What to say when our own opponent runs out of moves, or gets one back.
    pub fn news(&mut self, is_opponent_stuck: bool, its_time: Duration) -> Option<String> {
        let is_new = std::mem::replace(&mut self.has_pleaded, is_opponent_stuck) != is_opponent_stuck;
        let message = if is_opponent_stuck { format!("sit {}", its_time.as_millis() / 10) } else { "go".into() };
        is_new.then(|| format!("tellics ptell {message}"))
    }
}
