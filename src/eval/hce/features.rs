//! Lists the features that matter in chess and its near relatives.

use super::activity::Coverage;
use crate::board::{BISHOP, Colour, SquareSet};
use crate::game::{Detail, Feature, Game, Phase, Tally};
use crate::mechanics::Terms;
use crate::position::{Instance, Position};
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    #[inline(always)]
    pub fn list_features(&self, tally: &mut impl Tally) {
        if !self.variant.judges.is_empty() {
            self.mechanics_terms().iter().for_each(|&(colour, feature, amount)| tally.add(colour, feature, amount));
        }
        if I::FIDE || self.variant.traits.is_positional {
            self.chess_features(tally);
        }
    }

    /// They are listed apart, so that no pointer to the tally leaves this function and its sums stay in registers.
    #[inline(always)]
    fn mechanics_terms(&self) -> Terms {
        let mut terms = Terms::new();
        self.variant.judges.iter().for_each(|judge| judge.terms(self, &mut terms));
        terms
    }

    #[inline(always)]
    fn chess_features(&self, tally: &mut impl Tally) {
        self.material_features(tally);
        if tally.detail() != Detail::Pieces {
            let coverage = self.coverage(tally);
            self.side_features(Colour::White, &coverage, tally);
            self.side_features(Colour::Black, &coverage, tally);
            if tally.detail() == Detail::All && self.has_chessmen() {
                self.motifs(&coverage, tally);
            }
        } else if self.rules().royalty != Royalty::None {
            for us in Colour::BOTH {
                self.ending_features(us, tally);
            }
        }
        tally.add(if self.phase() == Phase::Closing { !self.side } else { self.side }, Feature::Tempo, 1);
    }

    #[inline(always)]
    fn side_features(&self, us: Colour, coverage: &[Coverage<I>; 2], tally: &mut impl Tally) {
        self.threat_features(us, coverage, tally);
        if I::FIDE || self.variant.traits.pawns_march {
            self.pawn_features(us, coverage[!us].with_king(), tally);
        }
        if self.rules().royalty != Royalty::None && !self.ending_features(us, tally) {
            self.king_safety_features(us, coverage, tally);
        }
        if I::CHESSMEN {
            tally.add(us, Feature::BishopPair, i32::from(self.board.pieces(us, BISHOP).count() > 1));
        }
    }

    /// The pieces on their squares and in hand.
    #[inline(always)]
    fn material_features(&self, tally: &mut impl Tally) {
        for colour in Colour::BOTH {
            for square in self.board.side(colour) {
                tally.add(colour, Feature::Piece(self.board.occupant(square).kind.of(colour), square), 1);
            }
            if self.has_hands() {
                for kind in self.roles().kinds() {
                    tally.add(colour, Feature::InHand(kind), self.in_hand(kind.of(colour)).into());
                }
            }
        }
    }

    /// The worth of a side's pieces other than pawns and the king.
    pub fn officers_worth(&self, colour: Colour) -> i32 {
        let count = |kind| self.board.pieces(colour, kind).count() as i32 + i32::from(self.in_hand(kind.of(colour)));
        self.variant.traits.officers.iter().map(|kind| count(kind) * self.variant.worth(kind)).sum()
    }

    /// Against a weak side the king is driven to a corner; without pawns a small lead seldom wins.
    /// Returns whether cornering is all that is left to do.
    #[inline(always)]
    fn ending_features(&self, us: Colour, tally: &mut impl Tally) -> bool {
        // Where no piece is the pawn of chess, any but the king may do its work.
        let is_pawnless_game = !I::CHESSMEN && self.roles().pawn.is_none();
        let pawns =
            |colour| if is_pawnless_game { self.board.side(colour) & !self.kings() } else { self.pawns(colour) };
        let has_pawns = Colour::BOTH.map(|colour| pawns(colour).any());
        if has_pawns[us] && has_pawns[!us] || self.variant.traits.king_danger > 150 || !self.variant.traits.has_material
        {
            return false;
        }
        let (Some(ours), Some(theirs)) = (self.king(us), self.king(!us)) else { return false };
        let lead = self.officers_worth(us) - self.officers_worth(!us);
        if lead < 400 && !has_pawns[us] && self.variant.traits.king_danger <= 100 {
            tally.discount(us, 20);
        } else if lead >= 400 && !has_pawns[!us] {
            let (file, rank) = (self.grid().file(theirs), self.grid().rank(theirs));
            let off_centre = (2 * file + 1 - self.grid().files).abs() + (2 * rank + 1 - self.grid().ranks).abs();
            let (files, ranks) = self.grid().vector(ours, theirs);
            tally.add(us, Feature::Cornering, off_centre + self.grid().files - files.abs() - ranks.abs());
            return true;
        }
        false
    }
}
