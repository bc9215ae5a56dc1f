//! Makes actions of a piece's targets: plain moves, promotions as in chess, and turning over as in shogi.

use crate::board::{Colour, Kind, Piece, Square, SquareSet};
use crate::game::{Action, Sink, Wanted};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    /// Every kind that a pawn may become, or only the best.
    #[inline(always)]
    pub fn promotions(&self, colour: Colour, is_all: bool) -> &'static [Kind] {
        let kinds = self.rules().promotion.choices[if I::FIDE { Colour::White } else { colour }].as_slice();
        if is_all { kinds } else { &kinds[..kinds.len().min(1)] }
    }

    /// Whether a side has room for one more of a kind, where a game limits what promotions may give it.
    #[inline(always)]
    pub fn may_promote_to(&self, piece: Piece) -> bool {
        let limit = u32::from(self.rules().promotion.limits[piece.kind.index() % Kind::LIMIT]);
        I::CHESSMEN || limit == 0 || self.board.pieces(piece.colour, piece.kind).count() < limit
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

    #[inline(always)]
    pub fn hand_out(&self, piece: Piece, from: Square, targets: I::Set, wanted: Wanted, sink: &mut impl Sink) {
        self.hand_out_as(Action::step(from), piece, targets, wanted, sink);
    }

    /// `plain` is the action, but for its target, of a move that changes nothing about the piece.
    #[inline(always)]
    pub(super) fn hand_out_as(
        &self,
        plain: Action,
        piece: Piece,
        mut targets: I::Set,
        wanted: Wanted,
        sink: &mut impl Sink,
    ) {
        let table = self.variant.table(piece);
        if table.promotes || table.special.any() {
            let zone = if table.promotes { self.promotion_zone(piece.colour) } else { table.promotion_zone };
            if targets.any() && (zone.intersects(targets) || !I::CHESSMEN && zone.contains(plain.from())) {
                targets = self.hand_out_promotions(piece, plain.from(), targets, zone, wanted, sink);
            }
            targets &= table.stays;
        }
        sink.spread(plain, targets);
    }

    /// Returns the targets on which the piece need not be turned over.
    #[inline(never)]
    fn hand_out_promotions(
        &self,
        piece: Piece,
        from: Square,
        targets: I::Set,
        zone: I::Set,
        wanted: Wanted,
        sink: &mut impl Sink,
    ) -> I::Set {
        if self.variant.table(piece).promotes {
            let choices =
                self.promotions(piece.colour, true).iter().filter(|kind| self.may_promote_to(kind.of(piece.colour)));
            for &kind in choices.take(if wanted == Wanted::All { Kind::MOST } else { 1 }) {
                sink.spread(Action::promotion(kind).starting(from), targets & zone);
            }
        }
        let Some(kind) = self.other_side(piece, from) else { return targets };
        let turning = &self.variant.turning;
        // The pawn of chess promotes only on arriving, and by the rules for pawns.
        let is_pawn = self.is_pawn(piece.kind);
        let mut turned = if zone.contains(from) && !is_pawn { targets } else { targets & zone };
        if turning.needs_capture {
            turned &= self.board.occupied();
        }
        sink.spread(Action::promotion(kind).turning_over().starting(from), turned);
        if turning.is_mandatory && !is_pawn { targets & !turned } else { targets }
    }

    /// The kind that comes up if a piece may be turned over.
    #[inline(always)]
    fn other_side(&self, piece: Piece, square: Square) -> Option<Kind> {
        let turning = &self.variant.turning;
        match self.unpromoted(square) {
            _ if I::CHESSMEN => None,
            Some(kind) => turning.demotes.then_some(kind),
            None => turning.into[piece.kind.index() % Kind::LIMIT]
                .filter(|kind| self.is_pawn(piece.kind) || self.may_promote_to(kind.of(piece.colour))),
        }
    }
}
