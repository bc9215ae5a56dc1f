//! Scores: hundredths of a pawn, or the distance in turns to a proven result.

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

    pub fn of_chance(chance: f64) -> Prospect {
        of_expectation(2.0 * chance - 1.0).into()
    }
}
