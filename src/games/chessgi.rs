//! Chessgi: crazyhouse in which a promoted piece keeps its kind, and a pawn may be dropped on its first rank.

use super::crazyhouse::Crazyhouse;
use crate::board::{Narrow, PAWN, Piece, Shape, SquareSet, Standard};
use crate::game::Habits;
use crate::rules::{Hands, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chessgi;

impl Rules for Chessgi {
    type Shape = Standard;
    const HANDS: Hands = Hands::Refilled;
    const HABITS: Habits = Crazyhouse::HABITS;
    const KING_DANGER: i32 = Crazyhouse::KING_DANGER;

    fn drop_zone(piece: Piece) -> Narrow {
        if piece.kind == PAWN { !Standard::last_rank(piece.colour) } else { Narrow::FULL }
    }
}
