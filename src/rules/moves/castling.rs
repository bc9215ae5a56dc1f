//! Castling, from any files as in Chess960.

use crate::board::{Shape, Square, SquareSet};
use crate::rules::{Position, Rules, Set};

impl<R: Rules> Position<R> {
    /// Where the king and the rook on these squares end up.
    #[inline(always)]
    pub fn castled(&self, king: Square, rook: Square) -> (Square, Square) {
        self.rules.castled(self.board.occupant(rook).kind, king, rook)
    }

    /// The king goes to the third file or the last but one, and the rook to its inner side.
    #[inline(always)]
    pub fn usual_castled(king: Square, rook: Square) -> (Square, Square) {
        let on_file = |file| R::Shape::square(file, R::Shape::rank(king));
        let last = R::Shape::FILES - 1;
        if rook < king { (on_file(2), on_file(3)) } else { (on_file(last - 1), on_file(last - 2)) }
    }

    /// The mover's rooks that have the right to castle and a clear way, and would end within `allowed`.
    #[inline(always)]
    pub(super) fn castling_rooks(&self, king: Square, allowed: Set<R>) -> Set<R> {
        if !R::CASTLING {
            return SquareSet::EMPTY;
        }
        (self.castling & self.board.side(self.side)).retain(|rook| {
            let (king_to, rook_to) = self.castled(king, rook);
            let way = Self::span(king, king_to) | Self::span(rook, rook_to);
            let others = self.board.occupied().without(king).without(rook);
            !way.intersects(others) && allowed.contains(king_to) && allowed.contains(rook_to)
        })
    }

    /// Whether the king is out of check where it stands, and would be if moved alone to any square that it crosses.
    pub fn has_safe_passage(&self, king: Square, rook: Square) -> bool {
        let (king_to, _) = self.castled(king, rook);
        let others = self.board.occupied().without(king);
        let is_safe = |square| R::attackers(self, square, !self.side, others | SquareSet::of(square)).is_empty();
        (Self::span(king, king_to).without(king_to) | SquareSet::of(king)).into_iter().all(is_safe)
    }

    /// Two squares of one rank and all between them.
    #[inline(always)]
    fn span(a: Square, b: Square) -> Set<R> {
        (Set::<R>::below(a) ^ SquareSet::below(b)) | SquareSet::of(a) | SquareSet::of(b)
    }
}
