//! To mate by dropping a shogi pawn loses the game.

use super::Ending;
use crate::board::{Kinds, SquareSet};
use crate::game::{Form, Outcome};
use crate::position::{Instance, Position};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] =
    &[Key::when_true("shogiPawnDropMateIllegal", "A side that mates by dropping a shogi pawn loses.").general()];

struct PawnDropMate {
    pawns: Kinds,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("shogiPawnDropMateIllegal") {
        let rule = game.keep(PawnDropMate { pawns: game.keyed("shogiPawn") });
        game.variant.endings.push(rule);
    }
    Ok(())
}

impl<I: Instance> Ending<I> for PawnDropMate {
    fn overrule(&self, position: &Position<I>, outcome: Outcome) -> Outcome {
        let is_dropped = || position.recent_move(0).is_some_and(|last| last.form() == Form::Drop);
        let is_by_pawn = || {
            let checkers = position.checkers(position.side);
            checkers.any() && !checkers.intersects(!position.board.any_of(self.pawns))
        };
        if outcome.reason == "checkmate" && is_dropped() && is_by_pawn() {
            Outcome::win(position.side, "pawn-drop-mate")
        } else {
            outcome
        }
    }
}
