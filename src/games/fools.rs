//! Fools' Advance, by Vadrya Pokshtya: either player moves either army, and until it promotes no piece can turn back.

use crate::board::{Colour, KING, Narrow, PAWN, Piece, Shape, Square, SquareSet, Standard, lookup};
use crate::game::{Action, Feature, Habits, Outcome, Sink, Tally, Wanted};
use crate::rules::{Attempt, King, Position, Rules, Scope};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fools;

/// The ranks beyond a square's, as one colour sees them.
fn further(colour: Colour, square: Square) -> Narrow {
    let (first, last) = (Standard::square(0, Standard::rank(square)), Standard::square(7, Standard::rank(square)));
    if colour == Colour::White { (!Narrow::below(last)).without(last) } else { Narrow::below(first) }
}

/// The opponent's pieces that the mover may not touch.
fn reserved(position: &Position<Fools>) -> Narrow {
    position.board.side(!position.side) & (position.board.all(KING) | position.promoted)
}

impl Rules for Fools {
    type Shape = Standard;
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    const KING: King = King::Prize;
    const CASTLING: bool = false;
    const EN_PASSANT: bool = false;
    const MARKS_PROMOTED: bool = true;
    const HABITS: Habits = Habits { quiescence: 6, ..Habits::NONE };
    const HAS_MATERIAL: bool = false;

    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Narrow {
        let enemies = position.board.side(!piece.colour);
        let as_in_chess = position.usual_targets(piece, from, enemies);
        if piece.kind == PAWN || position.promoted.contains(from) {
            return as_in_chess;
        }
        (lookup::king(from) & position.board.vacant() | as_in_chess & enemies) & further(piece.colour, from)
    }

    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Narrow) -> Narrow {
        position.usual_attackers(target, by, occupied) & (position.promoted | further(!by, target))
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        position.moves(Scope::of(wanted), sink);
        // The opponent's pieces can only capture the mover's, which wins nothing at once.
        if wanted == Wanted::All {
            position.general_moves(!position.side, Scope::of(wanted).starting(!reserved(position)), sink);
        }
    }

    fn is_progress(position: &Position<Self>, _: Piece, action: Action) -> bool {
        !position.promoted.contains(action.from())
    }

    fn stuck(position: &Position<Self>) -> Outcome {
        Outcome::win(!position.side, "no-move")
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let (from, to) = (attempt.from?, attempt.to?);
        let piece = position.board.piece_at(from)?;
        Some(if reserved(position).contains(from) {
            "the opponent's king and promoted pieces may not be moved".into()
        } else if piece.kind != PAWN
            && !position.promoted.contains(from)
            && !Self::targets(position, piece, from).contains(to)
        {
            "an unpromoted piece steps one square forward, and captures only towards a further rank".into()
        } else if piece.colour != position.side {
            format!("that is no move for {}'s pawn", piece.colour)
        } else {
            return None;
        })
    }

    /// An unpromoted piece is worth less the fewer ranks it has left, and a pawn more.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for square in position.board.occupied() {
            let Piece { colour, kind } = position.board.occupant(square);
            let (rank, worth) = (Standard::own_rank(colour, square), position.rules.worth(kind));
            let value = match kind {
                PAWN => worth + 6 * rank * rank,
                KING => -25 * rank,
                _ if position.promoted.contains(square) => worth * 3 / 2,
                _ => worth * (8 - rank) / 10,
            };
            tally.add(colour, Feature::Goal(0), value);
        }
    }
}
