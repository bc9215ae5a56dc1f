//! What a position tells the search and the evaluation.

/// Runs a body for each kind but the pawn and the king. The chessmen's is unrolled, so that each knows its moves.
macro_rules! each_officer {
    ($rules:ty, |$kind:ident| $body:expr) => {
        each_officer!($kind, $body, 1 2 3 4);
        for $kind in <$rules as Rules>::Shape::kinds().skip(crate::board::KING.index() + 1) {
            $body;
        }
    };
    ($kind:ident, $body:expr, $($number:literal)*) => {$({
        let $kind = crate::board::Kind($number);
        $body;
    })*};
}

mod activity;
mod exchange;
mod features;
mod pawns;
mod planes;
mod siege;
mod survey;

use super::{Hands, King, Position, Rules};
use crate::board::{BISHOP, Colour, KING, KNIGHT, Kind, PAWN, Piece, ROOK, Square, SquareSet};
use crate::game::{Action, Form, Habits, Placing, Searchable, Stakes, Tally};

/// The promise of taking an officer out of a pawn's reach.
const FLIGHT: i32 = 80;

impl<R: Rules> Searchable for Position<R> {
    const HABITS: Habits = R::HABITS;

    #[inline]
    fn in_check(&self, colour: Colour) -> bool {
        R::KING != King::Ordinary && self.board.king(colour).is_some_and(|king| self.is_attacked(king, !colour))
    }

    fn passed(&self) -> Option<Self> {
        self.officers(self.side).any().then(|| {
            let mut next = *self;
            next.en_passant = SquareSet::EMPTY;
            next.end_turn();
            next
        })
    }

    #[inline]
    fn reversible_turns(&self) -> usize {
        // Drops can undo captures, but cycles longer than this are too rare to look for.
        if R::HANDS == Hands::Refilled { 24 } else { self.clock.into() }
    }

    #[inline(always)]
    fn stakes(&self, action: Action) -> Stakes {
        R::stakes(self, action)
    }

    #[inline]
    fn nets_at_least(&self, action: Action, threshold: i32) -> bool {
        self.exchange_nets(action, threshold)
    }

    #[inline(always)]
    fn promise(&self, action: Action) -> i32 {
        R::promise(self, action)
    }

    #[inline(always)]
    fn slot(&self, action: Action) -> usize {
        const GROUP: usize = Piece::LIMIT * Square::LIMIT;
        let by_piece = |piece: Piece| piece.index() * Square::LIMIT + action.to().index();
        match action.form() {
            Form::Drop => GROUP + by_piece(self.mover(action)),
            Form::Special | Form::Choice => {
                2 * GROUP + (2 * (action.0 as usize >> 8) + self.side as usize) % (GROUP - 1)
            }
            _ => by_piece(self.mover(action)),
        }
    }

    #[inline(always)]
    fn features(&self, tally: &mut impl Tally) {
        R::features(self, tally);
    }

    fn survey(&self) -> Vec<Placing> {
        self.placings()
    }
}

impl<R: Rules> Position<R> {
    /// Of the quiet moves, a direct attack on the king stands out, and so does an officer's flight from a pawn or to one.
    #[inline(always)]
    pub fn usual_promise(&self, action: Action) -> i32 {
        if !R::ORTHODOX && matches!(action.form(), Form::Special | Form::Choice) {
            return 0;
        }
        let (piece, occupied) = (self.mover(action), self.board.occupied());
        let is_check = if R::ORTHODOX {
            // This is the same for all of a position's moves, and needs no branch.
            let king = self.board.king(!self.side);
            let from_king = |kind: Kind| self.attacks(kind.of(!self.side), king.unwrap_or(Square(0)), occupied);
            let [bishop, rook] = [from_king(BISHOP), from_king(ROOK)];
            let none = SquareSet::EMPTY;
            let squares =
                [from_king(PAWN), from_king(KNIGHT), bishop, rook, bishop | rook, from_king(KING), none, none];
            king.is_some() & squares[piece.kind.index() % 8].contains(action.to()) & (piece.colour == self.side)
        } else {
            self.attacks(piece, action.to(), occupied).intersects(self.board.pieces(!self.side, KING))
        };
        let check = i32::from(is_check & (R::KING != King::Ordinary)) * (R::KING_DANGER / 2);
        let hazards = if R::ORTHODOX && R::HABITS.exchanges { self.pawn_attacks(!self.side) } else { SquareSet::EMPTY };
        let flight =
            i32::from(action.has_origin() & hazards.contains(action.from())) - i32::from(hazards.contains(action.to()));
        if matches!(action.form(), Form::Special | Form::Choice) {
            0
        } else {
            check + FLIGHT * flight * i32::from(piece.kind != PAWN)
        }
    }
}
