//! Generates the legal board moves.

mod castling;
mod general;
mod orthodox;
mod pawns;

use super::{Hands, King, Position, Rules, Set};
use crate::board::{Shape, SquareSet};
use crate::game::{Action, Counter, Sink, Visitor, Wanted};

/// Narrows the moves that are generated.
#[derive(Clone, Copy, Debug)]
pub struct Scope<B> {
    /// The squares whose pieces may move.
    pub from: B,
    /// The squares on which a move may leave a piece.
    pub to: B,
    pub wanted: Wanted,
}

impl<B: SquareSet> Scope<B> {
    #[inline(always)]
    pub fn of(wanted: Wanted) -> Self {
        Scope { from: B::FULL, to: B::FULL, wanted }
    }

    #[inline(always)]
    pub fn starting(self, from: B) -> Self {
        Scope { from: self.from & from, ..self }
    }

    #[inline(always)]
    pub fn ending(self, to: B) -> Self {
        Scope { to: self.to & to, ..self }
    }
}

impl<R: Rules> Position<R> {
    /// The mover's legal board moves, drops included.
    #[inline(always)]
    pub fn moves(&self, scope: Scope<Set<R>>, sink: &mut impl Sink) {
        if R::ORTHODOX && R::KING == King::Royal && R::NEEDS_KING[self.side] {
            self.orthodox_moves(scope, sink);
        } else {
            self.general_moves(self.side, scope, sink);
        }
    }

    /// The legal board moves that pass a test.
    #[inline]
    pub fn moves_where(&self, scope: Scope<Set<R>>, sink: &mut impl Sink, mut keep: impl FnMut(Action) -> bool) {
        self.each_move(scope, &mut |action| {
            if keep(action) {
                sink.one(action);
            }
        });
    }

    /// One copy of the generator serves every visitor.
    #[inline(never)]
    pub fn each_move(&self, scope: Scope<Set<R>>, visit: &mut dyn FnMut(Action)) {
        self.moves(scope, &mut Visitor(visit));
    }

    #[inline(never)]
    pub fn has_move(&self, scope: Scope<Set<R>>) -> bool {
        let mut counter = Counter(0);
        self.moves(scope, &mut counter);
        counter.0 > 0
    }

    /// Drops from the mover's hand onto empty squares that are known to leave its king safe.
    #[inline(always)]
    fn drops(&self, squares: Set<R>, sink: &mut impl Sink) {
        if R::HANDS != Hands::None {
            for piece in R::Shape::kinds().map(|kind| kind.of(self.side)) {
                let zone = if self.in_hand(piece) > 0 { R::drop_zone(piece) } else { SquareSet::EMPTY };
                sink.spread(Action::drop(piece.kind), squares & zone);
            }
        }
    }
}
