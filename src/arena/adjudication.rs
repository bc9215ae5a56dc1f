//! Ends games whose result the players agree on.

use crate::engine::{Colour, Outcome, Prospect};

/// So many moves in a row by each side, from a move on, with scores within or beyond a limit.
#[derive(Clone, Copy, Debug)]
pub struct Streak {
    pub from_move: usize,
    pub moves: usize,
    pub score: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Adjudication {
    pub draw: Option<Streak>,
    pub resign: Option<Streak>,
    /// A game of more actions than this is a draw.
    pub most_actions: usize,
}

impl Adjudication {
    /// `prospects` holds each side's score for each of its moves.
    pub fn verdict(&self, prospects: &[Vec<Option<Prospect>>; 2]) -> Option<Outcome> {
        let holds = |streak: Streak, side: Colour, test: &dyn Fn(i32) -> bool| {
            let is_met = |prospect: &Option<Prospect>| match *prospect {
                Some(Prospect::Centipawns(score)) => test(score),
                Some(Prospect::Mate(moves)) => test(moves.signum() * i32::MAX),
                None => false,
            };
            prospects[side].len() >= streak.from_move.max(streak.moves)
                && prospects[side].iter().rev().take(streak.moves).all(is_met)
        };
        let has_won = |streak: Streak, side: Colour| {
            holds(streak, side, &|score| score >= streak.score) && holds(streak, !side, &|score| score <= -streak.score)
        };
        let is_level = |streak: &Streak| {
            Colour::BOTH.iter().all(|&side| holds(*streak, side, &|score| score.saturating_abs() <= streak.score))
        };
        let winner = self.resign.and_then(|streak| Colour::BOTH.into_iter().find(|&side| has_won(streak, side)));
        winner
            .map(|side| Outcome::win(side, "adjudication"))
            .or(self.draw.filter(is_level).map(|_| Outcome::draw("adjudication")))
    }
}
