//! Carries out board moves.

use super::{Hands, Position, Rules, Set};
use crate::board::{KING, PAWN, Piece, Shape, Square, SquareSet};
use crate::game::{Action, Form};

impl<R: Rules> Position<R> {
    /// The position after a board move, with the turn not yet ended.
    #[inline(always)]
    pub fn made(&self, action: Action) -> Self {
        let mut next = *self;
        R::make(&mut next, action);
        next
    }

    #[inline(always)]
    pub fn usual_make(&mut self, action: Action) {
        self.count_move();
        match action.form() {
            Form::Castle => self.castle(action.from(), action.to()),
            Form::Drop if R::HANDS != Hands::None => self.drop_from_hand(action),
            _ => self.travel(action),
        }
    }

    /// What every board move does: it counts towards the fifty, and ends the chance of en passant.
    #[inline(always)]
    pub fn count_move(&mut self) {
        self.clock = self.clock.saturating_add(1);
        self.en_passant = SquareSet::EMPTY;
    }

    /// The piece that a board move picks up or drops.
    #[inline(always)]
    pub fn mover(&self, action: Action) -> Piece {
        if action.has_origin() { self.board.occupant(action.from()) } else { action.kind().of(self.side) }
    }

    /// The square on which a board move captures, if it holds a piece.
    #[inline(always)]
    pub fn victim_square(&self, action: Action) -> Square {
        match action.form() {
            Form::EnPassant => action.to().plus(-R::Shape::forward(self.side)),
            _ => R::victim(self, action.from(), action.to()),
        }
    }

    #[inline]
    pub fn is_capture(&self, action: Action) -> bool {
        action.form() != Form::Castle && self.board.occupied().contains(self.victim_square(action))
    }

    /// Takes a piece off the board, with the rights and marks that it had.
    #[inline(always)]
    pub fn lift(&mut self, square: Square) -> Piece {
        let piece = self.board.take(square);
        if R::CASTLING {
            self.castling &=
                !if piece.kind == KING { R::Shape::rank_set(piece.colour, 0) } else { SquareSet::of(square) };
        }
        if R::MARKS_PROMOTED {
            self.promoted = self.promoted.without(square);
        }
        piece
    }

    /// Captures whatever stands on a square.
    #[inline(always)]
    pub fn capture(&mut self, square: Square) {
        if self.board.occupied().contains(square) {
            let was_pawn = R::MARKS_PROMOTED && self.promoted.contains(square);
            let victim = self.lift(square);
            self.clock = 0;
            if R::HANDS == Hands::Refilled {
                *self.in_hand_mut(if was_pawn { PAWN } else { victim.kind }.of(self.side)) += 1;
            }
        }
    }

    #[inline(always)]
    fn travel(&mut self, action: Action) {
        let (from, to, form) = (action.from(), action.to(), action.form());
        let is_marked = R::MARKS_PROMOTED && (form == Form::Promotion || self.promoted.contains(from));
        if R::is_progress(self, self.board.occupant(from), action) {
            self.clock = 0;
        }
        self.capture(self.victim_square(action));
        let mut piece = self.lift(from);
        match form {
            _ if action.promotes() => piece = R::promoted(piece.colour, action.kind()),
            Form::DoubleStep if R::EN_PASSANT => {
                self.en_passant = SquareSet::of(from.plus(R::Shape::forward(self.side)))
            }
            _ => {}
        }
        self.board.put(piece, to);
        if is_marked {
            self.promoted |= Set::<R>::of(to);
        }
    }

    #[inline(always)]
    fn drop_from_hand(&mut self, action: Action) {
        let piece = action.kind().of(self.side);
        if R::is_progress(self, piece, action) {
            self.clock = 0;
        }
        *self.in_hand_mut(piece) -= 1;
        self.board.put(piece, action.to());
    }

    #[inline(always)]
    fn castle(&mut self, king_from: Square, rook_from: Square) {
        let (king_to, rook_to) = self.castled(king_from, rook_from);
        let (king, rook) = (self.lift(king_from), self.lift(rook_from));
        self.board.put(king, king_to);
        self.board.put(rook, rook_to);
    }
}
