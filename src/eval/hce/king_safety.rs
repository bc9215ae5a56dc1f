//! King safety: the signs of an attack on the king.

use super::activity::Coverage;
use crate::board::{Colour, QUEEN, SquareSet};
use crate::game::{Detail, Feature, Sign, Tally};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    /// From 0 to 3: how much it would matter if this side's attack on the king got through.
    /// One degree for the queen and one for each of the first two officers in hand, or more if few checks would win.
    #[inline(always)]
    fn menace(&self, us: Colour) -> usize {
        if self.checks_needed != [0; 2] && self.checks_needed[us] <= 2 {
            return 4 - usize::from(self.checks_needed[us].max(1));
        }
        let queens = if I::CHESSMEN { self.board.all(QUEEN) } else { self.board.any_of(self.variant.traits.queens) };
        let mut held = 0;
        each_officer!(self, |kind| held += usize::from(self.in_hand(kind.of(us))));
        usize::from(self.board.side(us).intersects(queens)) + held.min(2)
    }

    #[inline(always)]
    pub(super) fn king_safety_features(&self, us: Colour, coverage: &[Coverage<I>; 2], tally: &mut impl Tally) {
        let Some(king) = self.king(!us) else { return };
        let (ours, theirs) = (&coverage[us], &coverage[!us]);
        let ring = self.grid().around(I::Set::of(king));
        let weak = ring & ours.all & !theirs.all;
        let safe = !(theirs.all | ring | self.board.side(us));
        let mut units = 3 * ours.king_attackers as u32 + 2 * ours.hits as u32 + 4 * weak.count();
        if !I::CHESSMEN && tally.detail() < Detail::Weighable {
            return self.king_attack(us, units + self.checking_units(us, ours, safe, weak), tally);
        }
        let menace = self.menace(us);
        let mut note =
            |sign, which: usize, amount: u32| tally.add(us, Feature::KingSafety(menace, sign, which), amount as i32);
        let mut exposure = self.grid().diagonally_ahead(!us, I::Set::of(king));
        if let Some(pawn) = self.roles().pawn {
            note(Sign::Attacker, pawn.index(), (ours.by_pawns & ring).count());
            let drop_checks = u32::from(self.in_hand(pawn.of(us)) > 0) * (exposure & self.vacant()).count();
            note(Sign::DropCheck, pawn.index(), drop_checks);
        }
        let from_king = self.attacks_from(king);
        each_officer!(self, |kind| {
            // Most moves can be reversed, so the king's square is attacked from where the piece would attack from it.
            let checks = from_king(kind.of(!us));
            let within_reach = checks & ours.by(kind) & !self.board.side(us);
            exposure |= checks;
            units += 7 * u32::from(within_reach.intersects(safe));
            note(Sign::Attacker, kind.index(), (ours.by(kind) & ring).count());
            note(Sign::Check, kind.index(), within_reach.count());
            note(Sign::SafeCheck, kind.index(), within_reach.intersects(safe | weak & ours.twice).into());
            if self.has_hands() {
                let is_held = self.in_hand(kind.of(us)) > 0;
                let can_check = is_held & checks.intersects((safe | weak) & self.vacant());
                units += 2 * u32::from(is_held) + 5 * u32::from(can_check);
                note(Sign::DropCheck, kind.index(), can_check.into());
            }
        });
        note(Sign::WeakSquares, weak.count() as usize, 1);
        note(Sign::Flights, (theirs.by_king & !self.board.side(!us) & !ours.with_king()).count() as usize, 1);
        note(Sign::Exposure, (exposure & !self.board.side(!us)).count() as usize / 2, 1);
        note(Sign::Pressure, units as usize / 4, 1);
        self.king_attack(us, units, tally);
    }

    /// What safe checks add to an attack, found with less work than noting each sign takes.
    #[inline(always)]
    fn checking_units(&self, us: Colour, ours: &Coverage<I>, safe: I::Set, weak: I::Set) -> u32 {
        let Some(king) = self.king(!us) else { return 0 };
        let from_king = self.attacks_from(king);
        let mut units = 0;
        for kind in self.variant.traits.officers.iter() {
            let (moves, is_held) = (ours.by(kind) & safe, self.has_hands() && self.in_hand(kind.of(us)) > 0);
            if is_held || moves.any() {
                let checks = from_king(kind.of(!us));
                let can_drop = is_held && checks.intersects((safe | weak) & self.vacant());
                units += 7 * u32::from(checks.intersects(moves)) + 2 * u32::from(is_held) + 5 * u32::from(can_drop);
            }
        }
        units
    }

    /// Small signs count for little, and many together for much.
    #[inline(always)]
    fn king_attack(&self, us: Colour, units: u32, tally: &mut impl Tally) {
        let danger = (units * units / 4).min(12 * units) as i32;
        tally.add(us, Feature::KingAttack, danger * self.variant.traits.king_danger / 100);
    }
}
