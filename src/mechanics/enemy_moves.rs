//! A player may move the opponent's pieces too.

use super::{ExtraMoves, Text};
use crate::board::SquareSet;
use crate::game::Wanted;
use crate::position::{Attempt, Instance, MoveList, Position, Scope};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "moveEnemyPieces",
    "A player may move any piece, but for the opponent's king and promoted pieces.",
)];

struct EnemyMoves;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("moveEnemyPieces") {
        game.require_no_check();
        game.exclude(&[Aspect::Fog], "the opponent's pieces are not seen");
        game.add_moves(&EnemyMoves);
        game.variant.marks_promoted = true;
        // A capture by an enemy piece is not noisy, yet rules out the promotions that are.
        game.variant.filters_compare_moves |= game.flag("mustCapture");
        game.variant.texts.push(&EnemyMoves);
        game.variant.params.null_move = false;
    }
    Ok(())
}

/// The opponent's pieces that the mover may not touch.
fn reserved<I: Instance>(position: &Position<I>) -> I::Set {
    position.board.side(!position.side) & (position.kings() | position.promoted)
}

impl<I: Instance> ExtraMoves<I> for EnemyMoves {
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        // They can only capture the mover's pieces, which wins nothing at once.
        if wanted == Wanted::All {
            position.general_moves(!position.side, Scope::of(wanted).starting(!reserved(position)), list.stack());
        }
    }
}

impl<I: Instance> Text<I> for EnemyMoves {
    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let from = attempt.from.filter(|&from| position.board.side(!position.side).contains(from))?;
        Some(match reserved(position).contains(from) {
            true => "the opponent's king and promoted pieces may not be moved".into(),
            false => format!("that is no move for {}'s piece", !position.side),
        })
    }
}
