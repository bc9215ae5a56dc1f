//! Further ways to gain and lose the right to castle, and castling as the goal of the game.

use super::{Ending, Tracker};
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form, Outcome};
use crate::position::{Instance, Position};
use crate::variant::{Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::when_true("castlingDroppedPiece", "A king and a rook that are dropped on their usual squares may castle.")
        .general(),
    Key::when_true("oppositeCastling", "A side may not castle on the wing where the other has.").general(),
    Key::new(
        "castlingWins",
        Takes::Form("castling rights, as in KQkq"),
        "-",
        "Castling by one of the rights {} wins, and losing all of them loses.",
    )
    .general(),
];

struct DroppedPieces;

struct OppositeWings;

/// By colour, whether castling long and short wins.
struct CastlingWins([[bool; 2]; 2]);

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("castlingDroppedPiece") {
        game.variant.trackers.push(&DroppedPieces);
    }
    if game.uses("oppositeCastling") {
        game.variant.trackers.push(&OppositeWings);
    }
    if game.uses("castlingWins") {
        let line = game.line_or_default("castlingWins");
        if !line.value.chars().all(|letter| "KQkq ".contains(letter)) {
            return Err(line.misfit(&line.value));
        }
        let wings = Colour::BOTH.map(|colour| ['q', 'k'].map(|wing| line.value.contains(colour.case(wing))));
        let goal = game.keep(CastlingWins(wings));
        game.variant.endings.push(goal);
        game.limit_dead_material(DeadMaterial::Never);
    }
    Ok(())
}

/// A side's rooks that may castle, long and short.
fn rights<I: Instance>(position: &Position<I>, colour: Colour) -> [I::Set; 2] {
    let rooks = position.castling & position.board.side(colour);
    let queenside = I::Set::below(position.castling_king(colour).unwrap_or(Square(0)));
    [rooks & queenside, rooks & !queenside]
}

fn wing(castling: Action) -> usize {
    usize::from(castling.from() < castling.to())
}

impl<I: Instance> Tracker<I> for DroppedPieces {
    fn after_move(&self, _: &Position<I>, position: &mut Position<I>, action: Action) {
        let us = position.side;
        let grid = position.grid();
        let homes = I::Set::from_region(&position.variant.castling_homes) & position.castling_rank(us);
        let corners = homes & (grid.file_set::<I::Set>(0) | grid.file_set(grid.files - 1));
        let king = position.castling_king(us).filter(|&king| (homes ^ corners).contains(king));
        let Some(king) = king.filter(|_| action.form() == Form::Drop) else { return };
        let rooks = corners & position.board.side(us) & position.board.any_of(position.rules().castling.rooks);
        position.castling |= if action.to() == king { rooks } else { rooks & SquareSet::of(action.to()) };
    }
}

impl<I: Instance> Tracker<I> for OppositeWings {
    fn after_move(&self, _: &Position<I>, position: &mut Position<I>, action: Action) {
        if action.form() == Form::Castle {
            position.castling &= !rights(position, !position.side)[wing(action)];
        }
    }
}

impl<I: Instance> Ending<I> for CastlingWins {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        let mover = position.latest_mover();
        if position.recent_move(0).is_some_and(|last| last.form() == Form::Castle && self.0[mover][wing(last)]) {
            return Some(Outcome::win(mover, "castled"));
        }
        let has_lost_them = |&colour: &Colour| {
            let mut wings = self.0[colour].into_iter().zip(rights(position, colour));
            self.0[colour] != [false; 2] && wings.all(|(wins, rooks)| !wins || rooks.is_empty())
        };
        [mover, !mover].into_iter().find(has_lost_them).map(|loser| Outcome::win(!loser, "cannot-castle"))
    }
}
