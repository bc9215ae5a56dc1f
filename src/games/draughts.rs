//! Draughts chess, from Jens Bæk Nielsen's collection: all pieces but knights capture by jumping over their victim.

use crate::board::{Colour, KNIGHT, Narrow, Piece, Shape, Square, SquareSet, Standard};
use crate::game::Habits;
use crate::rules::{Attempt, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Draughts;

/// The square so many steps past `to`, on the line from `from`.
fn past(from: Square, to: Square, steps: i32) -> Option<Square> {
    let (files, ranks) = Standard::vector(from, to);
    Standard::offset(to, (steps * files.signum(), steps * ranks.signum()))
}

impl Rules for Draughts {
    type Shape = Standard;
    const ORTHODOX: bool = false;
    const EN_PASSANT: bool = false;
    const HABITS: Habits = Habits { exchanges: false, quiescence: 8, ..Habits::CHESS };

    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Narrow {
        position.usual_targets(piece, from, Narrow::EMPTY) | Self::noisy_targets(position, piece, from)
    }

    /// Where the piece lands when it captures.
    fn noisy_targets(position: &Position<Self>, piece: Piece, from: Square) -> Narrow {
        let victims = position.attacks(piece, from, position.board.occupied()) & position.board.side(!piece.colour);
        if piece.kind == KNIGHT {
            return victims;
        }
        victims.into_iter().filter_map(|victim| past(from, victim, 1)).collect::<Narrow>() & position.board.vacant()
    }

    fn victim(position: &Position<Self>, from: Square, to: Square) -> Square {
        let jumped = past(from, to, -1).filter(|&square| square != from);
        jumped.filter(|_| position.board.occupant(from).kind != KNIGHT).unwrap_or(to)
    }

    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Narrow) -> Narrow {
        let can_land = |from| past(from, target, 1).is_some_and(|landing| !occupied.contains(landing));
        position
            .usual_attackers(target, by, occupied)
            .retain(|from| position.board.all(KNIGHT).contains(from) || can_land(from))
    }

    /// The piece behind the king shields it too. An enemy's piece is a shield that any capture might remove.
    fn shields(position: &Position<Self>, king: Square, by: Colour) -> Narrow {
        let in_line = position.usual_attackers(king, by, position.board.occupied());
        let backs: Narrow = in_line.into_iter().filter_map(|from| past(from, king, 1)).collect();
        let shields = position.usual_shields(king, by) | backs;
        if shields.intersects(position.board.side(by)) { Narrow::FULL } else { shields }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let is_jumper = position.board.piece_at(attempt.from?)?.kind != KNIGHT;
        (is_jumper && position.board.side(!position.side).contains(attempt.to?))
            .then(|| "a capture jumps over its victim, to the empty square behind it".into())
    }
}
