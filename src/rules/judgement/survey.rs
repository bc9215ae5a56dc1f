//! Describes every piece on every square, so that the evaluation needs no tables made for a game.

use crate::board::{Colour, KING, PAWN, Piece, Shape, Square, SquareSet};
use crate::game::{Placing, Role};
use crate::rules::{King, Position, Rules};

impl<R: Rules> Position<R> {
    pub(super) fn placings(&self) -> Vec<Placing> {
        let pieces = R::Shape::kinds().flat_map(|kind| Colour::BOTH.map(|colour| kind.of(colour)));
        pieces.flat_map(|piece| R::Shape::AREA.into_iter().map(move |square| self.placing(piece, square))).collect()
    }

    fn placing(&self, piece: Piece, square: Square) -> Placing {
        let role = match piece.kind {
            _ if !R::HAS_MATERIAL => Role::Unknown,
            PAWN => Role::Pawn,
            KING if R::KING != King::Ordinary => Role::King,
            _ => Role::Officer,
        };
        let centrality = |line: i32, lines: i32| 100 * line.min(lines - 1 - line) / (lines / 2 - 1);
        let (file, rank) = (R::Shape::file(square), R::Shape::own_rank(piece.colour, square));
        let corner = Some(R::promotion_zone(piece.colour)).filter(|zone| zone.count() == 1).and_then(SquareSet::first);

        let advance = match corner {
            Some(corner) => {
                let (files, ranks) = R::Shape::vector(square, corner);
                100 - 100 * (files.abs() + ranks.abs()) / (R::Shape::FILES + R::Shape::RANKS - 2)
            }
            None => 100 * rank / (R::Shape::RANKS - 1),
        };
        Placing {
            piece,
            square,
            own_square: R::own_square(piece.colour, square),
            role,
            worth: if role == Role::King { 0 } else { self.rules.worth(piece.kind) },
            reach: self.attacks(piece, square, SquareSet::EMPTY).count() as i32,
            advance,
            centrality: (centrality(file, R::Shape::FILES), centrality(rank, R::Shape::RANKS)),
        }
    }
}
