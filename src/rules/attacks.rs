//! Who attacks what.

use super::{King, Position, Rules, Scope, Set};
use crate::board::{BISHOP, Colour, KING, KNIGHT, Narrow, PAWN, Piece, QUEEN, ROOK, Shape, Square, SquareSet, lookup};
use crate::game::{Action, Form, Wanted};

impl<R: Rules> Position<R> {
    /// The squares on which a piece could capture, by its army's table.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, occupied: Set<R>) -> Set<R> {
        if !R::ORTHODOX {
            return self.army()[piece.kind].movement.attacks(piece.colour, from, occupied);
        }
        let occupied = occupied.narrow();
        SquareSet::widen(match piece.kind {
            PAWN => Self::diagonally_ahead(piece.colour, SquareSet::of(from)).narrow(),
            KNIGHT => lookup::knight(from),
            BISHOP => lookup::bishop(from, occupied),
            ROOK => lookup::rook(from, occupied),
            QUEEN => lookup::bishop(from, occupied) | lookup::rook(from, occupied),
            _ => lookup::king(from),
        })
    }

    /// What the pawns of chess would attack from these squares.
    #[inline(always)]
    pub fn diagonally_ahead(colour: Colour, squares: Set<R>) -> Set<R> {
        R::Shape::beside(R::Shape::ahead(colour, squares))
    }

    /// The empty squares and the `victims` that a piece can go to, by its army's table.
    #[inline(always)]
    pub fn usual_targets(&self, piece: Piece, from: Square, victims: Set<R>) -> Set<R> {
        let occupied = self.board.occupied();
        if !R::ORTHODOX {
            return self.army()[piece.kind].movement.targets(piece.colour, from, occupied, victims);
        }
        let attacks = self.attacks(piece, from, occupied);
        let steps = if piece.kind == PAWN { R::Shape::ahead(piece.colour, SquareSet::of(from)) } else { attacks };
        steps & !occupied | attacks & victims
    }

    #[inline(always)]
    pub fn usual_attackers(&self, target: Square, by: Colour, occupied: Set<R>) -> Set<R> {
        if R::ORTHODOX {
            self.chessmen_attackers(target, by, occupied)
        } else {
            self.attackers_by_table(target, by, occupied)
        }
    }

    /// The attackers if the first six kinds move as in chess, on 8×8.
    #[inline(always)]
    pub fn chessmen_attackers(&self, target: Square, by: Colour, occupied: Set<R>) -> Set<R> {
        let all = |kind| self.board.all(kind).narrow();
        let attackers: Narrow = Self::diagonally_ahead(!by, SquareSet::of(target)).narrow() & all(PAWN)
            | lookup::knight(target) & all(KNIGHT)
            | lookup::king(target) & all(KING)
            | lookup::bishop(target, occupied.narrow()) & (all(BISHOP) | all(QUEEN))
            | lookup::rook(target, occupied.narrow()) & (all(ROOK) | all(QUEEN));
        self.board.side(by) & SquareSet::widen(attackers)
    }

    fn attackers_by_table(&self, target: Square, by: Colour, occupied: Set<R>) -> Set<R> {
        let army = self.army();
        let mut attackers = Set::<R>::EMPTY;
        for kind in R::Shape::kinds() {
            attackers |= army[kind].movement.attackers(by, self.board.pieces(by, kind), target, occupied);
        }
        attackers
    }

    pub fn usual_shields(&self, king: Square, by: Colour) -> Set<R> {
        let (army, occupied) = (self.army(), self.board.occupied());
        let mut shields = Set::<R>::EMPTY;
        for kind in R::Shape::kinds() {
            shields |= army[kind].movement.shields(by, self.board.pieces(by, kind), king, occupied);
        }
        shields
    }

    #[inline]
    pub fn is_attacked(&self, square: Square, by: Colour) -> bool {
        R::attackers(self, square, by, self.board.occupied()).any()
    }

    /// The pieces that give check to `colour`'s king, in a game with check.
    #[inline]
    pub fn checkers(&self, colour: Colour) -> Set<R> {
        match self.board.king(colour) {
            Some(king) if R::KING == King::Royal => R::attackers(self, king, !colour, self.board.occupied()),
            _ => SquareSet::EMPTY,
        }
    }

    #[inline]
    pub fn is_checked(&self, colour: Colour) -> bool {
        self.checkers(colour).any()
    }

    /// Whether a board move leaves the mover's king on the board and out of check.
    #[inline(never)]
    pub fn is_safe(&self, action: Action) -> bool {
        let is_kept = |next: &Self| R::NEEDS_KING[self.side] || next.ours(KING).any() || self.ours(KING).is_empty();
        R::KING != King::Royal || {
            let next = self.made(action);
            is_kept(&next) && !next.is_checked(self.side)
        }
    }

    #[inline]
    pub fn gives_check(&self, action: Action) -> bool {
        let is_far = |king| {
            let near = lookup::near(king);
            !(near.contains(action.to()) || action.has_origin() && near.contains(action.from()))
        };
        let is_simple = R::ORTHODOX && !matches!(action.form(), Form::EnPassant | Form::Castle | Form::Special);
        !(is_simple && self.board.king(!self.side).is_none_or(is_far)) && self.turns_out_to_check(action)
    }

    #[inline(never)]
    fn turns_out_to_check(&self, action: Action) -> bool {
        self.made(action).is_checked(!self.side)
    }

    /// Whether a board move gives a check that no board move answers.
    #[inline]
    pub fn gives_mate(&self, action: Action) -> bool {
        self.gives_check(action) && {
            let mut next = self.made(action);
            next.end_turn();
            !next.has_move(Scope::of(Wanted::All))
        }
    }
}
