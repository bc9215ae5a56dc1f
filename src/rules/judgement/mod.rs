//! What a position tells the search and the evaluation.

mod activity;
mod exchange;
mod features;
mod pawns;
mod survey;

use super::{Hands, King, Position, Rules};
use crate::board::{Colour, KING, PAWN, Piece, Square, SquareSet};
use crate::game::{Action, Form, Habits, Placing, Searchable, Stakes, Tally};

impl<R: Rules> Searchable for Position<R> {
    const HABITS: Habits = R::HABITS;

    #[inline]
    fn in_check(&self, colour: Colour) -> bool {
        R::KING != King::Ordinary && self.board.king(colour).is_some_and(|king| self.is_attacked(king, !colour))
    }

    fn passed(&self) -> Option<Self> {
        let officers = self.board.side(self.side) & !self.board.all(PAWN) & !self.board.all(KING);
        officers.any().then(|| {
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

    #[inline]
    fn stakes(&self, action: Action) -> Stakes {
        R::stakes(self, action)
    }

    #[inline]
    fn nets_at_least(&self, action: Action, threshold: i32) -> bool {
        self.exchange_nets(action, threshold)
    }

    #[inline]
    fn promise(&self, action: Action) -> i32 {
        R::promise(self, action)
    }

    #[inline]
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

    #[inline]
    fn features(&self, tally: &mut impl Tally) {
        R::features(self, tally);
    }

    fn survey(&self) -> Vec<Placing> {
        self.placings()
    }
}

impl<R: Rules> Position<R> {
    /// Of the quiet moves, only a direct attack on the king stands out.
    #[inline(always)]
    pub fn usual_promise(&self, action: Action) -> i32 {
        if R::KING == King::Ordinary || matches!(action.form(), Form::Special | Form::Choice) {
            return 0;
        }
        let attacks = self.attacks(self.mover(action), action.to(), self.board.occupied());
        if attacks.intersects(self.board.pieces(!self.side, KING)) { R::KING_DANGER / 2 } else { 0 }
    }
}
