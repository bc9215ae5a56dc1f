//! The signs of an attack on the king.

use super::activity::Coverage;
use crate::board::{Colour, KING, PAWN, QUEEN, Shape, SquareSet};
use crate::game::{Feature, Sign, Tally};
use crate::rules::{Hands, Position, Rules};

impl<R: Rules> Position<R> {
    /// One degree for the queen, and one for each of the first two officers in hand.
    #[inline(always)]
    pub fn usual_menace(&self, us: Colour) -> usize {
        let mut held = 0;
        each_officer!(R, |kind| held += usize::from(self.in_hand(kind.of(us))));
        usize::from(self.board.side(us).intersects(self.in_place_of(QUEEN))) + held.min(2)
    }

    #[inline(always)]
    pub(super) fn siege_features(&self, us: Colour, coverage: &[Coverage<R::Shape>; 2], tally: &mut impl Tally) {
        let Some(king) = self.board.king(!us) else { return };
        let (ours, theirs, menace) = (&coverage[us], &coverage[!us], R::menace(self, us));
        let ring = R::Shape::around(SquareSet::of(king));
        let weak = ring & ours.all & !theirs.all;
        let safe = !(theirs.all | ring | self.board.side(us));
        let mut note =
            |sign, which: usize, amount: u32| tally.add(us, Feature::Siege(menace, sign, which), amount as i32);
        let mut units = 3 * ours.besiegers as u32 + 2 * ours.hits as u32 + 4 * weak.count();
        let mut exposure = Self::diagonally_ahead(!us, SquareSet::of(king));
        note(Sign::Besieger, PAWN.index(), (ours.by(PAWN) & ring).count());
        note(
            Sign::DropCheck,
            PAWN.index(),
            u32::from(self.in_hand(PAWN.of(us)) > 0) * (exposure & self.board.vacant()).count(),
        );
        each_officer!(R, |kind| {
            // Most moves can be reversed, so the king's square is attacked from where the piece would attack from it.
            let checks = self.attacks(kind.of(!us), king, self.board.occupied());
            let within_reach = checks & ours.by(kind) & !self.board.side(us);
            exposure |= checks;
            units += 7 * u32::from(within_reach.intersects(safe));
            note(Sign::Besieger, kind.index(), (ours.by(kind) & ring).count());
            note(Sign::Check, kind.index(), within_reach.count());
            note(Sign::SafeCheck, kind.index(), within_reach.intersects(safe | weak & ours.twice).into());
            if R::HANDS != Hands::None {
                let is_held = self.in_hand(kind.of(us)) > 0;
                let can_check = is_held & checks.intersects((safe | weak) & self.board.vacant());
                units += 2 * u32::from(is_held) + 5 * u32::from(can_check);
                note(Sign::DropCheck, kind.index(), can_check.into());
            }
        });
        note(Sign::WeakSquares, weak.count() as usize, 1);
        note(Sign::Flights, (theirs.by(KING) & !self.board.side(!us) & !ours.with_king()).count() as usize, 1);
        note(Sign::Exposure, (exposure & !self.board.side(!us)).count() as usize / 2, 1);
        note(Sign::Pressure, units as usize / 4, 1);
        // Small signs count for little, and many together for much.
        tally.add(us, Feature::KingAttack, (units * units / 4).min(12 * units) as i32 * R::KING_DANGER / 100);
    }
}
