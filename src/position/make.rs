//! Makes moves on the board.

use super::{Instance, Position};
use crate::board::{Piece, Square, SquareSet};
use crate::game::{Action, Form};
use crate::mechanics::ExtraMoves;
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    /// Makes a move, and keeps the game's counts and records of it. The turn goes no further.
    #[inline(always)]
    pub fn play_move(&mut self, action: Action) {
        if I::FIDE || self.variant.trackers.is_empty() {
            self.make(action);
        } else {
            let before = *self;
            self.make(action);
            self.variant.trackers.iter().for_each(|tracker| tracker.after_move(&before, self, action));
        }
        if self.checks_needed != [0; 2] {
            let checks = u8::from(self.is_checked(!self.side));
            self.checks_needed[self.side] = self.checks_needed[self.side].saturating_sub(checks);
        }
    }

    /// The board after a move, for judging that move. Nothing is counted, and the turn goes no further.
    #[inline(always)]
    pub fn made(&self, action: Action) -> Self {
        let mut next = *self;
        next.make(action);
        next
    }

    #[inline(always)]
    fn make(&mut self, action: Action) {
        if I::FIDE {
            self.make_board_move_inline(action);
        } else if self.variant.effects.is_empty() && action.tag() == 0 {
            self.make_board_move(action);
        } else {
            self.make_with_mechanics(action);
        }
    }

    #[inline(never)]
    fn make_with_mechanics(&mut self, action: Action) {
        let before = *self;
        self.variant.effects.iter().for_each(|effect| effect.before(self));
        match self.owner(action) {
            Some(owner) => owner.make(self, action),
            None => self.make_board_move(action),
        }
        self.variant.effects.iter().for_each(|effect| effect.after(&before, self, action));
    }

    /// The mechanic that added a move, unless it is a move of the usual sorts.
    #[inline(always)]
    pub fn owner(&self, action: Action) -> Option<&'static dyn ExtraMoves<I>> {
        if I::FIDE || action.tag() == 0 { None } else { Some(self.variant.extra_moves[action.tag() - 1]) }
    }

    /// A step, capture, promotion, castling or drop, without the game's effects.
    #[inline(never)]
    pub fn make_board_move(&mut self, action: Action) {
        self.make_board_move_inline(action);
    }

    #[inline(always)]
    fn make_board_move_inline(&mut self, action: Action) {
        self.count_move();
        match action.form() {
            Form::Castle => self.castle(action.from(), action.to()),
            Form::Drop if I::HANDS => self.drop_from_hand(action),
            _ => self.travel(action),
        }
    }

    /// What every move does: it counts towards the fifty, and ends the chance of en passant.
    #[inline(always)]
    pub fn count_move(&mut self) {
        self.clock = self.clock.saturating_add(1);
        self.en_passant = SquareSet::EMPTY;
    }

    /// The piece that a move picks up or drops.
    #[inline(always)]
    pub fn mover(&self, action: Action) -> Piece {
        if action.has_origin() { self.board.occupant(action.from()) } else { action.kind().of(self.side) }
    }

    /// The square on which a move of the usual sorts captures, if it holds a piece.
    #[inline(always)]
    pub fn victim_square(&self, action: Action) -> Square {
        match action.form() {
            Form::EnPassant => action.to().plus(-self.side.sign() * I::Set::STRIDE),
            _ if I::FIDE || !self.variant.captures_aside || !action.has_origin() => action.to(),
            _ => {
                let aside =
                    self.variant.reaches.iter().find_map(|reach| reach.victim(self, action.from(), action.to()));
                aside.unwrap_or(action.to())
            }
        }
    }

    /// The pieces that a move captures.
    #[inline(always)]
    pub fn victims(&self, action: Action) -> I::Set {
        match self.owner(action) {
            Some(owner) => owner.victims(self, action),
            None if action.form() == Form::Castle => SquareSet::EMPTY,
            None => self.board.occupied() & SquareSet::of(self.victim_square(action)),
        }
    }

    #[inline(always)]
    pub fn marks_promoted(&self) -> bool {
        I::HANDS && self.variant.marks_promoted
    }

    /// Takes a piece off the board, with the rights and marks that it had.
    #[inline(always)]
    pub fn lift(&mut self, square: Square) -> Piece {
        let piece = self.board.take(square);
        let rights = if self.is_king(piece.kind) { self.grid().first_rank(piece.colour) } else { I::Set::of(square) };
        self.castling &= !rights;
        if I::HANDS {
            self.promoted = self.promoted.without(square);
        }
        piece
    }

    /// Captures whatever stands on a square.
    #[inline(always)]
    pub fn capture(&mut self, square: Square) {
        if self.board.occupied().contains(square) {
            let was_promoted = I::HANDS && self.promoted.contains(square);
            let victim = self.lift(square);
            self.clock = 0;
            let ends_the_game = !I::FIDE && self.is_king(victim.kind) && self.rules().royalty != Royalty::None;
            if I::HANDS && self.variant.hands.take_captures && !ends_the_game {
                let kind = self.roles().pawn.filter(|_| was_promoted).unwrap_or(victim.kind);
                *self.in_hand_mut(kind.of(self.side)) += 1;
            }
        }
    }

    /// Restarts the fifty-move count, if a move of this piece between these squares does.
    #[inline(always)]
    fn note_progress(&mut self, piece: Piece, from: Square, to: Square) {
        let rule = &self.rules().n_move_rule;
        let is_exempt = !I::FIDE && self.promoted.contains(from)
            || rule.is_forward_only && self.grid().rank(from) == self.grid().rank(to);
        if rule.kinds.contains(piece.kind) && !is_exempt {
            self.clock = 0;
        }
    }

    /// Moves a piece from one square to another, with any capture and promotion.
    #[inline(always)]
    fn travel(&mut self, action: Action) {
        let from = action.from();
        let to = action.to();
        let is_marked = self.marks_promoted() && (action.promotes() || self.promoted.contains(from));
        self.note_progress(self.board.occupant(from), from, to);
        self.capture(self.victim_square(action));
        let mut piece = self.lift(from);
        if action.promotes() {
            piece = action.kind().of(if self.rules().promotion.changes_colour { !piece.colour } else { piece.colour });
        } else if action.form() == Form::DoubleStep && (I::FIDE || piece.colour == self.side) {
            self.en_passant = SquareSet::of(from.plus(self.side.sign() * I::Set::STRIDE));
            if !I::FIDE {
                self.en_passant &= SquareSet::from_region(&self.rules().en_passant_zone[!self.side]);
            }
        }
        self.board.put(piece, to);
        if is_marked {
            self.promoted |= SquareSet::of(to);
        }
    }

    /// Puts a piece on an empty square, whatever its moves are.
    pub fn relocate(&mut self, from: Square, to: Square) {
        let is_marked = self.promoted.contains(from);
        self.note_progress(self.board.occupant(from), from, to);
        let piece = self.lift(from);
        self.board.put(piece, to);
        if is_marked {
            self.promoted |= SquareSet::of(to);
        }
    }

    #[inline(always)]
    fn drop_from_hand(&mut self, action: Action) {
        let piece = action.kind().of(self.side);
        let rule = &self.rules().n_move_rule;
        if rule.counts_drops || rule.kinds.contains(piece.kind) {
            self.clock = 0;
        }
        *self.in_hand_mut(piece) -= 1;
        self.board.put(piece, action.to());
    }

    #[inline(always)]
    fn castle(&mut self, king_from: Square, rook_from: Square) {
        let (king_to, rook_to) = self.castled(king_from, rook_from);
        let king = self.lift(king_from);
        let rook = self.lift(rook_from);
        self.board.put(king, king_to);
        self.board.put(rook, rook_to);
    }
}
