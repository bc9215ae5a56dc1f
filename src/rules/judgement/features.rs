//! Lists the features that matter in chess and its near relatives.

use super::activity::Coverage;
use crate::board::{BISHOP, Colour, KING, PAWN, Shape, SquareSet};
use crate::game::{Feature, Phase, Tally};
use crate::rules::{Hands, King, Position, Rules};

impl<R: Rules> Position<R> {
    #[inline(always)]
    pub fn usual_features(&self, tally: &mut impl Tally) {
        self.material_features(tally);
        let coverage = self.coverage(tally);
        self.side_features(Colour::White, &coverage, tally);
        self.side_features(Colour::Black, &coverage, tally);
        tally.add(if self.rules.phase() == Phase::Closing { !self.side } else { self.side }, Feature::Tempo, 1);
    }

    #[inline(always)]
    fn side_features(&self, us: Colour, coverage: &[Coverage<R::Shape>; 2], tally: &mut impl Tally) {
        self.threat_features(us, coverage, tally);
        if R::promotion_zone(us) == R::Shape::last_rank(us) {
            self.pawn_features(us, coverage[!us].with_king(), tally);
        }
        if R::KING != King::Ordinary && !self.ending_features(us, tally) {
            self.siege_features(us, coverage, tally);
        }
        if R::ORTHODOX {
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
            if R::HANDS != Hands::None {
                for kind in R::Shape::kinds() {
                    tally.add(colour, Feature::InHand(kind), self.in_hand(kind.of(colour)).into());
                }
            }
        }
    }

    /// The worth of a side's pieces other than pawns and the king.
    pub fn officers_worth(&self, colour: Colour) -> i32 {
        let count = |kind| self.board.pieces(colour, kind).count() as i32 + i32::from(self.in_hand(kind.of(colour)));
        R::Shape::kinds()
            .filter(|kind| ![PAWN, KING].contains(kind))
            .map(|kind| count(kind) * self.rules.worth(kind))
            .sum()
    }

    /// Against a weak side the king is driven to a corner; without pawns a small lead seldom wins.
    /// Returns whether cornering is all that is left to do.
    #[inline(always)]
    fn ending_features(&self, us: Colour, tally: &mut impl Tally) -> bool {
        let has_pawns = Colour::BOTH.map(|colour| self.board.pieces(colour, PAWN).any());
        if has_pawns[us] && has_pawns[!us] || R::KING_DANGER > 150 || !R::HAS_MATERIAL {
            return false;
        }
        let (Some(ours), Some(theirs)) = (self.board.king(us), self.board.king(!us)) else { return false };
        let lead = self.officers_worth(us) - self.officers_worth(!us);
        if lead < 400 && !has_pawns[us] && R::KING_DANGER <= 100 {
            tally.discount(us, 20);
        } else if lead >= 400 && !has_pawns[!us] {
            let (file, rank) = (R::Shape::file(theirs), R::Shape::rank(theirs));
            let off_centre = (2 * file + 1 - R::Shape::FILES).abs() + (2 * rank + 1 - R::Shape::RANKS).abs();
            let (files, ranks) = R::Shape::vector(ours, theirs);
            tally.add(us, Feature::Cornering, off_centre + R::Shape::FILES - files.abs() - ranks.abs());
            return true;
        }
        false
    }
}
