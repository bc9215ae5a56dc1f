//! A finished game.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::openings::position_key;
use crate::engine::{Colour, Outcome, Prospect};

/// The comment on each action of the opening.
pub const BOOK_COMMENT: &str = "book";

pub struct FinishedGame {
    /// From 0.
    pub number: u64,
    pub outcome: Outcome,
    /// What a player that forfeited did wrong.
    pub fault: Option<String>,
    pub fen: Option<String>,
    /// For each board, its actions with their comments.
    pub boards: Vec<Vec<(String, String)>>,
    pub fingerprint: u64,
}

/// As much of a game as the score needs.
#[derive(Clone, Debug)]
pub struct GameResult {
    pub number: u64,
    pub winner: Option<Colour>,
    pub reason: String,
    pub actions: usize,
    pub fingerprint: u64,
}

impl FinishedGame {
    pub fn result(&self) -> GameResult {
        GameResult {
            number: self.number,
            winner: self.outcome.winner.map(|seat| seat.colour()),
            reason: self.outcome.reason.into(),
            actions: self.boards.iter().map(Vec::len).sum(),
            fingerprint: self.fingerprint,
        }
    }
}

impl fmt::Display for FinishedGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} after {} actions", self.outcome.result(), self.outcome.reason, self.result().actions)?;
        self.fault.iter().try_for_each(|fault| write!(f, " ({fault})"))
    }
}

/// The same for games with the same position after the opening, and the same actions from there on the first board.
pub fn fingerprint<'a>(fen_after_opening: &str, actions: impl Iterator<Item = &'a String>) -> u64 {
    let mut hasher = DefaultHasher::new();
    position_key(fen_after_opening).hash(&mut hasher);
    actions.for_each(|action| action.hash(&mut hasher));
    hasher.finish()
}

/// A score and a clock as lichess writes them, with the score from White's side.
pub fn comment(side: Colour, prospect: Option<Prospect>, depth: i32, clock: Option<Duration>) -> String {
    let score = prospect.map(|prospect| format!("[%eval {},{depth}]", prospect.for_white(side)));
    let clock = clock.map(|left| {
        let seconds = left.as_secs();
        format!("[%clk {}:{:02}:{:02}.{:03}]", seconds / 3600, seconds / 60 % 60, seconds % 60, left.subsec_millis())
    });
    score.into_iter().chain(clock).collect::<Vec<_>>().join(" ")
}
