//! Captures en passant.

use crate::board::{Colour, Kinds, Square, SquareSet};
use crate::game::{Action, Counter, Form, Sink};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    /// See [`Variant::has_long_en_passant`](crate::variant::Variant::has_long_en_passant).
    #[inline(always)]
    pub fn has_long_en_passant(&self) -> bool {
        !I::CHESSMEN && self.variant.has_long_en_passant
    }

    /// The square of the piece that has skipped this one.
    #[inline(always)]
    pub fn passer(&self, skipped: Square) -> Square {
        let behind = skipped.plus(-self.side.sign() * I::Set::STRIDE);
        if self.has_long_en_passant() { self.far_passer(skipped).unwrap_or(skipped) } else { behind }
    }

    /// It is marked among the skipped squares, or else is the nearest on their file.
    #[inline(never)]
    fn far_passer(&self, skipped: Square) -> Option<Square> {
        let theirs = self.board.side(!self.side);
        let on_file = theirs & self.grid().file_set(self.grid().file(skipped));
        (self.en_passant & theirs).first().or(match self.side {
            Colour::White => (on_file & SquareSet::below(skipped)).last(),
            Colour::Black => (on_file & !I::Set::below(skipped)).first(),
        })
    }

    #[inline(always)]
    pub fn en_passant_captures(&self, from: I::Set, sink: &mut impl Sink) {
        if self.en_passant.any() {
            self.try_en_passant(from, sink);
        }
    }

    /// Two pieces leave their squares at once, which no mask foresees, so each capture is tried out.
    #[inline(never)]
    fn try_en_passant(&self, movers: I::Set, sink: &mut impl Sink) {
        let us = self.side;
        let others = if I::CHESSMEN { Kinds::NONE } else { self.rules().en_passant_takers[us] };
        for to in self.en_passant & self.vacant() {
            let pawns = self.grid().diagonally_ahead(!us, I::Set::of(to)) & self.pawns(us);
            for from in (pawns | self.board.any_of(others) & self.board.side(us)) & movers {
                let capture = Action::of(Form::EnPassant).starting(from).ending(to);
                if (I::FIDE || self.may_take_in_passing(from, to)) && self.is_safe(capture) {
                    sink.one(capture);
                    for &kind in self.promotions(us, true).iter().filter(|_| self.may_promote_in_passing(to)) {
                        sink.one(capture.promoting_in_passing(kind));
                    }
                }
            }
        }
    }

    /// Only where a mechanic lets pawns promote early. As in Fairy-Stockfish, a game's own region does not.
    #[inline(always)]
    fn may_promote_in_passing(&self, to: Square) -> bool {
        !I::FIDE && self.variant.reaches.iter().any(|reach| reach.promotion_zone(self, self.side).contains(to))
    }

    /// A piece takes en passant only where it captures and could not step.
    fn may_take_in_passing(&self, from: Square, to: Square) -> bool {
        let taker = self.board.occupant(from);
        self.table_targets(taker, from, SquareSet::of(to)).contains(to)
            && !self.table_targets(taker, from, SquareSet::EMPTY).contains(to)
            && (self.prey(taker) & !self.uncapturable()).contains(self.passer(to))
    }

    /// A skipped square that the mover cannot capture on must not tell two positions apart.
    /// As in Fairy-Stockfish, it does where other pieces than the pawn skip or take.
    #[inline(always)]
    pub fn forget_idle_en_passant(&mut self) {
        let is_of_other_piece = || {
            !self.rules().en_passant_takers[self.side].is_empty() || self.en_passant.intersects(self.board.occupied())
        };
        if self.en_passant.any() && !(self.has_long_en_passant() && is_of_other_piece()) {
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
