//! Horde, by lichess's rules: thirty-six pawns without a king must mate, and Black must take them all.

use crate::board::{Colour, Shape, SquareSet, Standard};
use crate::game::{Action, Outcome};
use crate::rules::{DoubleStep, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Horde;

impl Rules for Horde {
    type Shape = Standard;
    const START: &str = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1";
    const NEEDS_KING: [bool; 2] = [false, true];
    const DOUBLE_STEP: DoubleStep = DoubleStep::FirstTwoRanks;

    /// A double step from the first rank cannot be taken en passant.
    fn make(position: &mut Position<Self>, action: Action) {
        position.usual_make(action);
        position.en_passant &= Standard::rank_set(position.side, 2);
    }

    fn goal(position: &Position<Self>) -> Option<Outcome> {
        position.board.side(Colour::White).is_empty().then_some(Outcome::win(Colour::Black, "all-captured"))
    }
}
