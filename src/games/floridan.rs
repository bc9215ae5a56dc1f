//! Floridan chess, from the audience of Cheaters Chess: there is no check, and taking every enemy piece wins.

use crate::board::{Colour, SquareSet, Standard};
use crate::game::Outcome;
use crate::rules::{King, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Floridan;

impl Rules for Floridan {
    type Shape = Standard;
    const KING: King = King::Ordinary;

    fn goal(position: &Position<Self>) -> Option<Outcome> {
        let loser = Colour::BOTH.into_iter().find(|&colour| position.board.side(colour).is_empty())?;
        Some(Outcome::win(!loser, "all-captured"))
    }
}
