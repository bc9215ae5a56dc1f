//! What pawns do beyond their Betza moves: the double step, en passant and promotion.

use super::Scope;
use crate::board::{Colour, Kind, PAWN, Shape, Square, SquareSet};
use crate::game::{Action, Counter, Form, Sink, Wanted};
use crate::rules::{DoubleStep, Position, Rules, Set};

impl<R: Rules> Position<R> {
    /// Every promotion, or only the usual one.
    #[inline(always)]
    pub(super) fn promotions(&self, is_all: bool) -> &'static [Kind] {
        let kinds = self.rules.promotions();
        if is_all { kinds } else { &kinds[..1] }
    }

    /// Where the double steps of these pawns lead, if the square itself is free.
    #[inline(always)]
    pub fn double_step_ends(&self, colour: Colour, pawns: Set<R>) -> Set<R> {
        let pawns = match R::DOUBLE_STEP {
            DoubleStep::Never => SquareSet::EMPTY,
            DoubleStep::SecondRank => pawns & R::Shape::rank_set(colour, 1),
            DoubleStep::FirstTwoRanks => pawns & (R::Shape::rank_set(colour, 0) | R::Shape::rank_set(colour, 1)),
            DoubleStep::Anywhere => pawns,
        };
        R::Shape::ahead(colour, R::Shape::ahead(colour, pawns) & self.board.vacant())
    }

    pub(super) fn double_steps(&self, colour: Colour, scope: Scope<Set<R>>, suspects: Set<R>, sink: &mut impl Sink) {
        let (pawns, step) = (self.board.pieces(colour, PAWN) & scope.from, 2 * R::Shape::forward(colour));
        let mut ends = self.double_step_ends(colour, pawns) & self.board.vacant() & scope.to;
        if pawns.intersects(suspects) {
            let origin = |to: Square| to.plus(-step);
            ends =
                ends.retain(|to| !suspects.contains(origin(to)) || self.is_safe(Action::step(origin(to)).ending(to)));
        }
        let promoting = ends & R::promotion_zone(colour);
        if promoting.any() {
            for &kind in self.rules.promotions() {
                sink.parallel(Action::promotion(kind), promoting, step);
            }
        }
        sink.parallel(Action::of(Form::DoubleStep), ends ^ promoting, step);
    }

    #[inline(always)]
    pub fn en_passant_captures(&self, scope: Scope<Set<R>>, sink: &mut impl Sink) {
        if R::EN_PASSANT && self.en_passant.any() {
            self.try_en_passant(scope, sink);
        }
    }

    /// Two pawns leave their squares at once, which no mask foresees, so each capture is tried out.
    #[inline(never)]
    fn try_en_passant(&self, scope: Scope<Set<R>>, sink: &mut impl Sink) {
        for to in self.en_passant & scope.to {
            for from in Self::diagonally_ahead(!self.side, SquareSet::of(to)) & self.ours(PAWN) & scope.from {
                let action = Action::of(Form::EnPassant).starting(from).ending(to);
                if self.is_safe(action) {
                    sink.one(action);
                    if self.rules.early_promotion_zone(self.side).contains(to) {
                        let promoting =
                            |kind: &Kind| Action::new(Form::EnPassant, kind.index()).starting(from).ending(to);
                        self.rules.promotions().iter().map(promoting).for_each(|action| sink.one(action));
                    }
                }
            }
        }
    }

    /// A skipped square that the mover cannot capture on must not tell two positions apart.
    #[inline(always)]
    pub fn forget_idle_en_passant(&mut self) {
        if R::EN_PASSANT && self.en_passant.any() {
            let mut captures = Counter(0);
            if Self::diagonally_ahead(!self.side, self.en_passant).intersects(self.ours(PAWN)) {
                self.try_en_passant(Scope::of(Wanted::All), &mut captures);
            }
            if captures.0 == 0 {
                self.en_passant = SquareSet::EMPTY;
            }
        }
    }
}
