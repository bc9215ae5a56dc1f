//! Makes moves on the board.

use super::{Instance, Position};
use crate::board::{Colour, Piece, Square, SquareSet, lines};
use crate::game::{Action, Form};
use crate::mechanics::ExtraMoves;
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    /// Makes a move, and keeps the game's counts and records of it. The turn goes no further.
    #[inline(always)]
    pub fn play_move(&mut self, action: Action) {
        let before = *self;
        self.play_move_from(&before, action);
    }

    /// The same, given a copy of this position.
    #[inline(always)]
    pub(super) fn play_move_from(&mut self, before: &Self, action: Action) {
        self.make(before, action);
        if !I::FIDE {
            self.variant.trackers.iter().for_each(|tracker| tracker.after_move(before, self, action));
        }
        self.remember(action);
        if self.checks_needed != [0; 2] {
            let checks = u8::from(self.is_checked(!self.side));
            self.checks_needed[self.side] = self.checks_needed[self.side].saturating_sub(checks);
        }
    }

    /// The board after a move, for judging that move. Nothing is counted, and the turn goes no further.
    #[inline(always)]
    pub fn made(&self, action: Action) -> Self {
        let mut next = *self;
        next.make(self, action);
        next
    }

    #[inline(always)]
    fn make(&mut self, before: &Self, action: Action) {
        if I::FIDE {
            self.make_board_move_inline(action);
        } else if self.variant.effects.is_empty() && action.tag() == 0 {
            self.make_board_move(action);
        } else {
            self.make_with_mechanics(before, action);
        }
    }

    #[inline(never)]
    fn make_with_mechanics(&mut self, before: &Self, action: Action) {
        self.variant.effects.iter().for_each(|effect| effect.before(self));
        match self.owner(action) {
            Some(owner) => owner.make(self, action),
            None => self.make_board_move(action),
        }
        self.variant.effects.iter().for_each(|effect| effect.after(before, self, action));
    }

    /// The mechanic that added a move, unless it is a move of the usual sorts.
    #[inline(always)]
    pub fn owner(&self, action: Action) -> Option<&'static dyn ExtraMoves<I>> {
        // The last mechanic has all the tags that are left, to carry more than a detail holds.
        let extras = &self.variant.extra_moves;
        if I::FIDE || action.tag() == 0 { None } else { Some(extras[action.tag().min(extras.len()) - 1]) }
    }

    /// A step, capture, promotion, castling or drop, without the game's effects.
    #[inline(never)]
    pub fn make_board_move(&mut self, action: Action) {
        self.make_board_move_inline(action);
    }

    #[inline(always)]
    fn make_board_move_inline(&mut self, action: Action) {
        // The skipped squares may be needed to find it.
        let passer = (self.has_long_en_passant() && action.form() == Form::EnPassant).then(|| self.passer(action.to()));
        self.count_move();
        match action.form() {
            Form::Castle => self.castle(action.from(), action.to()),
            Form::Drop if I::HANDS => self.drop_from_hand(action),
            _ => self.travel(action, passer.unwrap_or_else(|| self.victim_square(action))),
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
            Form::EnPassant => self.passer(action.to()),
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
        if I::FIDE || self.castling.any() {
            let piece = self.board.occupant(square);
            let castles = self.is_king(piece.kind) && (I::FIDE || self.castling_king(piece.colour) == Some(square));
            self.castling &= !if castles { self.castling_rank(piece.colour) } else { I::Set::of(square) };
        }
        let piece = self.board.take(square);
        self.set_unpromoted(square, None);
        if I::HANDS {
            self.promoted = self.promoted.without(square);
        }
        piece
    }

    /// Captures whatever stands on a square.
    #[inline(always)]
    pub fn capture(&mut self, square: Square) {
        if self.board.occupied().contains(square) {
            self.capture_for(self.side, square);
        }
    }

    /// Takes a piece off the board, and into the captor's hand if the game has it so.
    #[inline(always)]
    pub fn capture_for(&mut self, captor: Colour, square: Square) {
        let hands = &self.variant.hands;
        let was_promoted = I::HANDS && self.promoted.contains(square);
        let unpromoted = self.unpromoted(square).filter(|_| hands.demotes_captures);
        let victim = self.lift(square);
        self.clock = 0;
        let ends_the_game = !I::FIDE && self.is_king(victim.kind) && self.rules().royalty != Royalty::None;
        if I::HANDS && hands.take_captures && !ends_the_game {
            let kind = unpromoted.or(hands.pawns[victim.colour].filter(|_| was_promoted)).unwrap_or(victim.kind);
            *self.in_hand_mut(kind.of(captor)) += 1;
        }
    }

    /// Restarts the fifty-move count, if a move of this piece between these squares does.
    #[inline(always)]
    fn note_progress(&mut self, piece: Piece, from: Square, to: Square) {
        let rule = &self.rules().n_move_rule;
        if I::FIDE && self.is_pawn(piece.kind) || !I::FIDE && rule.kinds[piece.colour].contains(piece.kind) {
            let steps =
                |from, to| self.variant.table(piece).movement.steps(piece.colour, from, SquareSet::EMPTY).contains(to);
            let is_exempt = match rule.counts_reversible {
                _ if I::FIDE => false,
                true => self.promoted.contains(from),
                false => steps(to, from) && steps(from, to),
            };
            self.clock *= u16::from(is_exempt);
        }
    }

    /// Moves a piece from one square to another, with any capture and promotion.
    #[inline(always)]
    fn travel(&mut self, action: Action, victim: Square) {
        let from = action.from();
        let to = action.to();
        let turns_over = !I::CHESSMEN && action.turns_over();
        let is_marked = self.marks_promoted() && !turns_over && (action.promotes() || self.promoted.contains(from));
        let mut unpromoted = self.unpromoted(from);
        self.note_progress(self.board.occupant(from), from, to);
        self.capture(victim);
        let mut piece = self.lift(from);
        if action.promotes() {
            unpromoted = (turns_over && unpromoted.is_none()).then_some(piece.kind);
            self.clock *= u16::from(turns_over && self.variant.turning.demotes);
            piece = action.kind().of(if self.rules().promotion.changes_colour { !piece.colour } else { piece.colour });
        } else if action.form() == Form::DoubleStep && (I::FIDE || piece.colour == self.side) {
            self.open_to_en_passant(piece, from, to);
        }
        self.board.put(piece, to);
        self.set_unpromoted(to, unpromoted);
        if is_marked {
            self.promoted |= SquareSet::of(to);
        }
    }

    /// Notes the squares that a piece has skipped and, unless it is the pawn, the one that it has reached.
    #[inline(always)]
    fn open_to_en_passant(&mut self, piece: Piece, from: Square, to: Square) {
        self.en_passant = match self.has_long_en_passant() {
            true if self.is_pawn(piece.kind) => lines::between(from, to),
            true => lines::between::<I::Set>(from, to) | SquareSet::of(to),
            false => SquareSet::of(from.plus(self.side.sign() * I::Set::STRIDE)),
        };
        if !I::FIDE {
            self.en_passant &= SquareSet::from_region(&self.rules().en_passant_zone[!self.side]);
        }
    }

    /// Puts a piece on an empty square, whatever its moves are.
    pub fn relocate(&mut self, from: Square, to: Square) {
        let is_marked = self.promoted.contains(from);
        self.note_progress(self.board.occupant(from), from, to);
        let unpromoted = self.unpromoted(from);
        let piece = self.lift(from);
        self.board.put(piece, to);
        self.set_unpromoted(to, unpromoted);
        if is_marked {
            self.promoted |= SquareSet::of(to);
        }
    }

    #[inline(always)]
    fn drop_from_hand(&mut self, action: Action) {
        let piece = action.kind().of(self.side);
        let hands = &self.variant.hands;
        if hands.drops_are_progress || self.rules().n_move_rule.kinds[self.side].contains(piece.kind) {
            self.clock = 0;
        }
        *self.in_hand_mut(piece) -= u8::from(I::CHESSMEN || !hands.are_endless);
        match self.variant.turning.into[piece.kind.index()].filter(|_| !I::CHESSMEN && action.turns_over()) {
            Some(promoted) => {
                self.board.put(promoted.of(self.side), action.to());
                self.set_unpromoted(action.to(), Some(piece.kind));
            }
            None => self.board.put(piece, action.to()),
        }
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
