//! Until it promotes, no piece can turn back.

use super::{Judge, Reach, Terms, Text};
use crate::board::{Colour, Kinds, Piece, Square, SquareSet};
use crate::game::Feature;
use crate::position::{Attempt, Instance, Position};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "forwardOnly",
    "But for pawns and promoted pieces, a piece steps one square forward, straight or diagonally, and captures only towards a further rank.",
)];

struct ForwardOnly;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("forwardOnly") {
        game.require_no_check();
        game.add_reach(&ForwardOnly);
        game.variant.marks_promoted = true;
        game.variant.texts.push(&ForwardOnly);
        game.variant.judges.push(&ForwardOnly);
        game.variant.traits.has_material = false;
        game.variant.params.forgo_exchanges(6);
    }
    Ok(())
}

/// The ranks beyond a square's, as one colour sees them.
#[inline]
fn further<I: Instance>(position: &Position<I>, colour: Colour, square: Square) -> I::Set {
    let grid = position.grid();
    let first = grid.square(0, grid.rank(square));
    let last = grid.square(grid.files - 1, grid.rank(square));
    if colour == Colour::White { (!I::Set::below(last)).without(last) } else { SquareSet::below(first) }
}

#[inline]
fn is_bound<I: Instance>(position: &Position<I>, piece: Piece, square: Square) -> bool {
    !position.is_pawn(piece.kind) && !position.promoted.contains(square)
}

impl<I: Instance> Reach<I> for ForwardOnly {
    fn moved_kinds(&self, position: &Position<I>) -> Kinds {
        position.variant.traits.officers.and(position.roles().king.into_iter().collect())
    }

    fn targets(&self, position: &Position<I>, piece: Piece, from: Square, targets: I::Set) -> I::Set {
        if !is_bound(position, piece, from) {
            return targets;
        }
        let steps = position.neighbours(from) & position.vacant();
        (steps | targets & position.board.occupied()) & further(position, piece.colour, from)
    }

    fn attackers(&self, position: &Position<I>, target: Square, by: Colour, _: I::Set, attackers: I::Set) -> I::Set {
        attackers & (position.promoted | position.pawns(by) | further(position, !by, target))
    }
}

impl<I: Instance> Text<I> for ForwardOnly {
    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let from = attempt.from?;
        let piece = position.board.piece_at(from)?;
        (is_bound(position, piece, from) && !position.targets(piece, from, position.prey(piece)).contains(attempt.to?))
            .then(|| "an unpromoted piece steps one square forward, and captures only towards a further rank".into())
    }
}

impl<I: Instance> Judge<I> for ForwardOnly {
    /// An unpromoted piece is worth less the fewer ranks it has left, and a pawn more.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        let ranks = position.grid().ranks;
        for colour in Colour::BOTH {
            let value = |square| {
                let kind = position.board.occupant(square).kind;
                let rank = position.grid().relative_rank(colour, square);
                let worth = position.variant.worth(kind);
                match kind {
                    _ if position.is_pawn(kind) => worth + 6 * rank * rank,
                    _ if position.is_king(kind) => -25 * rank,
                    _ if position.promoted.contains(square) => worth * 3 / 2,
                    _ => worth * (ranks - rank) / (ranks + 2),
                }
            };
            terms.push((colour, Feature::Goal(0), position.board.side(colour).into_iter().map(value).sum()));
        }
    }
}
