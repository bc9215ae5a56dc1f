//! What pawns do beyond their Betza moves: the double step, en passant and promotion.

use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::{Action, Counter, Form, Sink};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    /// Every kind that a pawn may become, or only the best.
    #[inline(always)]
    pub fn promotions(&self, colour: Colour, is_all: bool) -> &'static [Kind] {
        let kinds = self.rules().promotion.choices[if I::FIDE { Colour::White } else { colour }].as_slice();
        if is_all { kinds } else { &kinds[..kinds.len().min(1)] }
    }

    /// Where a pawn may promote.
    #[inline(always)]
    pub fn promotion_zone(&self, colour: Colour) -> I::Set {
        let zone = SquareSet::from_region(&self.rules().promotion.zone[colour]);
        if I::FIDE {
            return zone;
        }
        self.variant.reaches.iter().fold(zone, |zone, reach| zone | reach.promotion_zone(self, colour))
    }

    /// Where it must.
    #[inline(always)]
    pub fn forced_promotion_zone(&self, colour: Colour) -> I::Set {
        SquareSet::from_region(&self.rules().promotion.forced_zone[colour])
    }

    /// Where the double steps of these pawns lead, if the square itself is free.
    #[inline(always)]
    pub fn double_step_ends(&self, colour: Colour, pawns: I::Set) -> I::Set {
        let pawns = pawns & SquareSet::from_region(&self.rules().double_step_zone[colour]);
        self.grid().ahead(colour, self.grid().ahead(colour, pawns) & self.vacant())
    }

    pub(super) fn double_steps(
        &self,
        colour: Colour,
        from: I::Set,
        to: I::Set,
        suspects: I::Set,
        sink: &mut impl Sink,
    ) {
        let pawns = self.pawns(colour) & from;
        let step = 2 * colour.sign() * I::Set::STRIDE;
        let mut ends = self.double_step_ends(colour, pawns) & self.vacant() & to;
        let origin = |to: Square| to.plus(-step);
        if let Some(pawn) = self.roles().pawn.filter(|_| self.variant.pawn_leaps_two) {
            // Where a pawn's own move and its double step are spelt alike, it is the former.
            ends = ends.retain(|to| !self.targets(pawn.of(colour), origin(to), SquareSet::EMPTY).contains(to));
        }
        if pawns.intersects(suspects) {
            let is_safe = |to| self.is_safe(Action::of(Form::DoubleStep).starting(origin(to)).ending(to));
            ends = ends.retain(|to| !suspects.contains(origin(to)) || is_safe(to));
        }
        if self.pawn_promotes() && ends.intersects(self.promotion_zone(colour)) {
            for &kind in self.promotions(colour, true) {
                sink.parallel(Action::promotion(kind), ends & self.promotion_zone(colour), step);
            }
            ends &= !self.forced_promotion_zone(colour);
        }
        sink.parallel(Action::of(Form::DoubleStep), ends, step);
    }

    #[inline(always)]
    fn pawn_promotes(&self) -> bool {
        self.roles().pawn.is_some_and(|pawn| self.rules().promotion.promoters.contains(pawn))
    }

    #[inline(always)]
    pub fn en_passant_captures(&self, from: I::Set, sink: &mut impl Sink) {
        if self.en_passant.any() {
            self.try_en_passant(from, sink);
        }
    }

    /// Two pawns leave their squares at once, which no mask foresees, so each capture is tried out.
    #[inline(never)]
    fn try_en_passant(&self, movers: I::Set, sink: &mut impl Sink) {
        let us = self.side;
        for to in self.en_passant {
            for from in self.grid().diagonally_ahead(!us, I::Set::of(to)) & self.pawns(us) & movers {
                let capture = Action::of(Form::EnPassant).starting(from).ending(to);
                if !(I::FIDE || self.may_take_in_passing(from, to)) || !self.is_safe(capture) {
                    continue;
                }
                let may_promote = !I::FIDE && self.pawn_promotes() && self.promotion_zone(us).contains(to);
                if !may_promote || !self.forced_promotion_zone(us).contains(to) {
                    sink.one(capture);
                }
                for &kind in self.promotions(us, true).iter().filter(|_| may_promote) {
                    sink.one(capture.promoting_in_passing(kind));
                }
            }
        }
    }

    /// A pawn with moves of its own takes en passant only where it captures and could not step.
    fn may_take_in_passing(&self, from: Square, to: Square) -> bool {
        let pawn = self.board.occupant(from);
        let victim = to.plus(-self.side.sign() * I::Set::STRIDE);
        self.prey(pawn).contains(victim)
            && self.table_targets(pawn, from, SquareSet::of(to)).contains(to)
            && !self.table_targets(pawn, from, SquareSet::EMPTY).contains(to)
    }

    /// A skipped square that the mover cannot capture on must not tell two positions apart.
    #[inline(always)]
    pub fn forget_idle_en_passant(&mut self) {
        if self.en_passant.any() {
            let mut captures = Counter(0);
            if self.grid().diagonally_ahead(!self.side, self.en_passant).intersects(self.pawns(self.side)) {
                self.try_en_passant(SquareSet::FULL, &mut captures);
            }
            if captures.0 == 0 {
                self.en_passant = SquareSet::EMPTY;
            }
        }
    }

    /// The empty squares that a pawn of this colour could have just skipped.
    pub fn skippable(&self, colour: Colour) -> I::Set {
        let rules = self.rules();
        let behind_pawns = self.grid().ahead(!colour, self.pawns(colour)) & self.vacant();
        let second_squares = self.grid().ahead(colour, SquareSet::from_region(&rules.double_step_zone[colour]));
        behind_pawns & second_squares & SquareSet::from_region(&rules.en_passant_zone[!colour])
    }
}
