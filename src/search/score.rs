//! Scores: hundredths of a pawn, or the distance in turns to a proven result.

use std::fmt;

use crate::board::Colour;
use crate::eval;
use crate::game::Outcome;

pub type Score = i32;

pub const INFINITE: Score = 32_500;
/// A win on the spot. Each turn until then takes one off.
pub const WIN: Score = 32_000;
/// Scores beyond this are proven.
pub const DECIDED: Score = 31_000;

pub fn is_decided(score: Score) -> bool {
    score.abs() >= DECIDED
}

/// What an outcome so many turns from the root is worth to one side.
pub fn of_outcome(outcome: Outcome, side: Colour, turns: usize) -> Score {
    outcome.winner.map_or(0, |winner| winner.colour().sign() * side.sign() * (WIN - turns as Score))
}

/// The same as an expected result: -1, 0 or 1.
pub fn result_of(outcome: Outcome, side: Colour) -> f32 {
    of_outcome(outcome, side, 0).signum() as f32
}

/// Moves the point from which a result's distance counts so many turns later.
pub fn rebased(score: Score, turns: i32) -> Score {
    if is_decided(score) { score + score.signum() * turns } else { score }
}

/// A score as people read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Centipawns(i32),
    /// The number of moves to a win, or less than zero to a loss.
    Mate(i32),
}

/// In pawns, as `0.35` or with the flag `+` as `+0.35`, or a mate as `#-3`.
impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Prospect::Centipawns(score) if f.sign_plus() => write!(f, "{:+.2}", f64::from(score) / 100.0),
            Prospect::Centipawns(score) => write!(f, "{:.2}", f64::from(score) / 100.0),
            Prospect::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

impl From<Score> for Prospect {
    fn from(score: Score) -> Prospect {
        match is_decided(score) {
            true => Prospect::Mate(score.signum() * ((WIN - score.abs() + 1) / 2).max(1)),
            false => Prospect::Centipawns(score),
        }
    }
}

/// The lead, in hundredths of a pawn, that takes the expected result half way from a draw to a win.
const HALF_WAY: f64 = 600.0;

/// From -1 for a sure loss to 1 for a sure win. The tails are long, so that more is better even when far ahead.
pub fn expectation(score: Score) -> f64 {
    f64::from(score) / (f64::from(score).abs() + HALF_WAY)
}

pub fn score_of(expectation: f64) -> f64 {
    let limit = f64::from(INFINITE);
    (HALF_WAY * expectation / (1.0 - expectation.abs()).max(1e-9)).clamp(-limit, limit)
}

/// The score of an average, which is never a proof.
pub fn of_expectation(expectation: f64) -> Score {
    (score_of(expectation).round() as Score).clamp(-eval::LIMIT, eval::LIMIT)
}

impl Prospect {
    /// For a game that is over. UCI reads a mate in no moves as a loss, so a win is the greatest score.
    pub fn of_outcome(outcome: Outcome, side: Colour) -> Prospect {
        match of_outcome(outcome, side, 0) {
            ..0 => Prospect::Mate(0),
            score => Prospect::Centipawns(score),
        }
    }

    /// From the other side.
    pub fn negated(self) -> Prospect {
        match self {
            Prospect::Centipawns(score) => Prospect::Centipawns(-score),
            Prospect::Mate(0) => Prospect::Centipawns(WIN),
            Prospect::Mate(moves) => Prospect::Mate(-moves),
        }
    }

    /// One side's prospect as it is printed: from White's side. Another engine may have sent any number.
    pub fn for_white(self, side: Colour) -> Prospect {
        match self {
            Prospect::Centipawns(score) => Prospect::Centipawns(score.saturating_mul(side.sign())),
            Prospect::Mate(moves) => Prospect::Mate(moves.saturating_mul(side.sign())),
        }
    }

    /// The chance of winning, with a draw as a half, by the curve that lichess shows.
    pub fn shown_chance(self) -> f64 {
        const SLOPE: f64 = 0.003_682_08;
        match self {
            Prospect::Centipawns(score) => 1.0 / (1.0 + (-SLOPE * f64::from(score)).exp()),
            Prospect::Mate(moves) => f64::from(moves > 0),
        }
    }

    pub fn of_chance(chance: f64) -> Prospect {
        of_expectation(2.0 * chance - 1.0).into()
    }
}
