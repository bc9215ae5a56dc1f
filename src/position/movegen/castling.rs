//! Castling, from any files as in Chess960.

use crate::board::{Colour, Square, SquareSet, lines};
use crate::game::{Action, Form, Sink};
use crate::position::{Instance, Position};
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    /// Where the king and the rook on these squares end up.
    #[inline(always)]
    pub fn castled(&self, king: Square, rook: Square) -> (Square, Square) {
        let rule = &self.rules().castling;
        if rule.swaps {
            return (rook, king);
        }
        let on_file = |file| self.grid().square(file, self.grid().rank(king));
        let outwards = if rook < king { -1 } else { 1 };
        let mut file = rule.king_files[usize::from(king < rook)];
        let changes_shade = || (file - outwards - self.grid().file(rook)) % 2 != 0;
        let has_room = (0..self.grid().files).contains(&(file + outwards));
        if rule.colourbound.contains(self.board.occupant(rook).kind) && changes_shade() && has_room {
            file += outwards;
        }
        (on_file(file), on_file(file - outwards))
    }

    /// The mover's rooks that have the right to castle and a clear way.
    #[inline(always)]
    pub(super) fn castling_rooks(&self, king: Square) -> I::Set {
        let mut rooks = self.castling & self.board.side(self.side);
        if !I::CHESSMEN {
            // Most often a piece stands between the two.
            rooks &= lines::rook(king, self.obstacles());
            if rooks.is_empty() {
                return rooks;
            }
        }
        rooks.retain(|rook| {
            let (king_to, rook_to) = self.castled(king, rook);
            let way = Self::span(king, king_to) | Self::span(rook, rook_to);
            !way.intersects(self.obstacles().without(king).without(rook))
        })
    }

    #[inline(always)]
    pub fn castling_rank(&self, colour: Colour) -> I::Set {
        if I::FIDE {
            self.grid().first_rank(colour)
        } else {
            SquareSet::from_region(&self.variant.castling_ranks[colour])
        }
    }

    /// A side's king on the rank where it castles. Where a game allows several, the one that is at home.
    #[inline]
    pub fn castling_king(&self, colour: Colour) -> Option<Square> {
        let kings = self.kings() & self.board.side(colour) & self.castling_rank(colour);
        (kings & SquareSet::from_region(&self.variant.castling_homes)).first().or(kings.first())
    }

    /// The mover's legal castlings, in any game.
    #[inline]
    pub fn castlings(&self, sink: &mut impl Sink) {
        let Some(king) = self.castling_king(self.side) else { return };
        for rook in self.castling_rooks(king) {
            let action = Action::of(Form::Castle).starting(king).ending(rook);
            if self.has_safe_passage(king, rook) && self.is_safe(action) {
                sink.one(action);
            }
        }
    }

    /// Whether the king is out of check where it stands, and would be if moved alone to any square that it crosses.
    fn has_safe_passage(&self, king: Square, rook: Square) -> bool {
        if self.rules().royalty != Royalty::Check || self.rules().castling.through_check {
            return true;
        }
        let others = self.board.occupied().without(king);
        let is_safe = |square| self.king_attackers(square, !self.side, others | SquareSet::of(square)).is_empty();
        self.castling_passage(king, rook).into_iter().all(is_safe)
    }

    /// The square that a king castles from, and those that it crosses.
    pub fn castling_passage(&self, king: Square, rook: Square) -> I::Set {
        let (king_to, _) = self.castled(king, rook);
        Self::span(king, king_to).without(king_to) | SquareSet::of(king)
    }

    /// Two squares of one rank and all between them.
    #[inline(always)]
    fn span(a: Square, b: Square) -> I::Set {
        (I::Set::below(a) ^ SquareSet::below(b)) | SquareSet::of(a) | SquareSet::of(b)
    }
}
