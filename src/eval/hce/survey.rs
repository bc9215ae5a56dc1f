//! Describes every piece on every square, so that the evaluation needs no tables made for a game.

use crate::board::{Colour, Piece, Square, SquareSet};
use crate::game::{Placing, Role};
use crate::position::{Instance, Position};
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    pub fn placings(&self) -> Vec<Placing> {
        let pieces = self.roles().kinds().flat_map(|kind| Colour::BOTH.map(|colour| kind.of(colour)));
        pieces
            .flat_map(|piece| self.grid().area::<I::Set>().into_iter().map(move |square| self.placing(piece, square)))
            .collect()
    }

    fn placing(&self, piece: Piece, square: Square) -> Placing {
        let role = match piece.kind {
            _ if !self.variant.traits.has_material => Role::Unknown,
            kind if self.is_pawn(kind) => Role::Pawn,
            kind if self.is_king(kind) && self.rules().royalty != Royalty::None => Role::King,
            _ => Role::Officer,
        };
        let centrality = |line: i32, lines: i32| 100 * line.min(lines - 1 - line) / (lines / 2 - 1).max(1);
        let (file, rank) = (self.grid().file(square), self.grid().relative_rank(piece.colour, square));
        let corner =
            Some(self.rules().promotion.zone[piece.colour]).filter(|zone| zone.count() == 1).and_then(SquareSet::first);

        let advance = match corner {
            Some(corner) => {
                let (files, ranks) = self.grid().vector(square, corner);
                100 - 100 * (files.abs() + ranks.abs()) / (self.grid().files + self.grid().ranks - 2).max(1)
            }
            None => 100 * rank / (self.grid().ranks - 1).max(1),
        };
        Placing {
            piece,
            square,
            own_square: self.own_square(piece.colour, square),
            role,
            is_pawn: self.is_pawn(piece.kind),
            worth: if role == Role::King { 0 } else { self.variant.worth(piece.kind) },
            reach: self.attacks(piece, square, SquareSet::EMPTY).count() as i32,
            advance,
            centrality: (centrality(file, self.grid().files), centrality(rank, self.grid().ranks)),
        }
    }
}
