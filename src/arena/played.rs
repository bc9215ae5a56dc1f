//! A finished game.

use std::time::Duration;

use crate::engine::{Colour, Outcome, Prospect};

pub struct Played {
    /// From 0.
    pub number: u64,
    pub outcome: Outcome,
    /// What a player that forfeited did wrong.
    pub fault: Option<String>,
    pub fen: Option<String>,
    /// For each board, its actions with their comments.
    pub boards: Vec<Vec<(String, String)>>,
}

/// As much of a game as the standing needs.
#[derive(Clone, Debug)]
pub struct Summary {
    pub number: u64,
    pub winner: Option<Colour>,
    pub reason: String,
    pub actions: usize,
}

impl Played {
    pub fn summary(&self) -> Summary {
        let (winner, reason) = (self.outcome.winner.map(|seat| seat.colour()), self.outcome.reason.into());
        Summary { number: self.number, winner, reason, actions: self.boards.iter().map(Vec::len).sum() }
    }
}

/// A score and a clock as lichess writes them, with the score from White's side.
pub fn comment(side: Colour, prospect: Option<Prospect>, depth: i32, clock: Option<Duration>) -> String {
    let score = prospect.map(|prospect| match prospect {
        Prospect::Centipawns(score) => {
            format!("[%eval {:.2},{depth}]", f64::from(score) * f64::from(side.sign()) / 100.0)
        }
        Prospect::Mate(moves) => format!("[%eval #{},{depth}]", i64::from(moves) * i64::from(side.sign())),
    });
    let clock = clock.map(|left| {
        let seconds = left.as_secs();
        format!("[%clk {}:{:02}:{:02}.{:03}]", seconds / 3600, seconds / 60 % 60, seconds % 60, left.subsec_millis())
    });
    score.into_iter().chain(clock).collect::<Vec<_>>().join(" ")
}
