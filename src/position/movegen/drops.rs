//! Drops from the mover's hand.

use super::king_guard::KingGuard;
use crate::board::{Kind, Piece, SquareSet};
use crate::game::{Action, Sink};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    /// For the chessmen, onto empty squares that are known to leave the king safe.
    #[inline(always)]
    pub(super) fn drops(&self, squares: I::Set, sink: &mut impl Sink) {
        for piece in self.roles().kinds().map(|kind| kind.of(self.side)) {
            let zone = if self.in_hand(piece) > 0 { self.variant.table(piece).drop_zone } else { SquareSet::EMPTY };
            sink.spread(Action::drop(piece.kind), squares & zone);
        }
    }

    #[inline(always)]
    pub(super) fn general_drops(&self, guard: &KingGuard<I::Set>, sink: &mut impl Sink) {
        let turning = &self.variant.turning;
        for piece in self.roles().kinds().map(|kind| kind.of(self.side)).filter(|&piece| self.in_hand(piece) > 0) {
            let squares = self.drop_squares(piece, self.vacant());
            let mut hand_out = |drop: Action, shown: Kind| {
                let squares = squares & self.variant.table(shown.of(self.side)).mobile;
                sink.spread(drop, self.safe_drops(guard, drop, shown, squares));
            };
            hand_out(Action::drop(piece.kind), piece.kind);
            if let Some(promoted) = turning.into[piece.kind.index()].filter(|_| !I::CHESSMEN && turning.in_drops) {
                hand_out(Action::drop(piece.kind).turning_over(), promoted);
            }
        }
    }

    /// Those of these squares on which a piece may enter from the hand, check aside.
    #[inline(always)]
    pub fn drop_squares(&self, piece: Piece, squares: I::Set) -> I::Set {
        let squares = squares & self.variant.table(piece).drop_zone;
        self.variant.drop_rules.iter().fold(squares, |squares, rule| rule.squares(self, piece, squares))
    }
}
