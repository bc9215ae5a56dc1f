//! Mobility, threats and attacks on the king, all from one pass over the pieces' attacks.

use crate::board::{Colour, KING, PAWN, Shape, SquareSet};
use crate::game::{Feature, Tally};
use crate::rules::{Hands, King, Position, Rules, Set};

/// What one side's pieces attack.
struct Coverage<S: Shape> {
    by_kind: S::ByKind<S::Set>,
    /// By anything but the king.
    all: S::Set,
    /// The officers that bear on the enemy king's surroundings, and the squares next to it that they hit.
    besiegers: i32,
    hits: i32,
}

impl<R: Rules> Position<R> {
    #[inline(always)]
    pub fn activity_features(&self, tally: &mut impl Tally) {
        let by_pawns = [self.pawn_attacks(Colour::White), self.pawn_attacks(Colour::Black)];
        let coverage = [self.cover(Colour::White, by_pawns, tally), self.cover(Colour::Black, by_pawns, tally)];
        for us in Colour::BOTH {
            let officers = self.board.side(!us) & !self.board.all(PAWN) & !self.board.all(KING);
            let loose = officers & coverage[us].all & !coverage[!us].all;
            tally.add(us, Feature::Threat, (officers & by_pawns[us] | loose).count() as i32);
            if R::KING != King::Ordinary {
                tally.add(us, Feature::KingAttack, self.king_attack(us, &coverage[us], &coverage[!us]));
            }
        }
    }

    #[inline(always)]
    fn pawn_attacks(&self, colour: Colour) -> Set<R> {
        let (pawns, occupied) = (self.board.pieces(colour, PAWN), self.board.occupied());
        if R::ORTHODOX {
            return Self::diagonally_ahead(colour, pawns);
        }
        pawns.into_iter().fold(SquareSet::EMPTY, |all, from| all | self.attacks(PAWN.of(colour), from, occupied))
    }

    /// Gathers a side's attacks, and tallies its mobility on the way.
    #[inline(always)]
    fn cover(&self, us: Colour, by_pawns: [Set<R>; 2], tally: &mut impl Tally) -> Coverage<R::Shape> {
        let by_kind = R::Shape::by_kind(Set::<R>::EMPTY);
        let mut coverage = Coverage::<R::Shape> { by_kind, all: by_pawns[us], besiegers: 0, hits: 0 };
        let ring = R::Shape::around(self.board.pieces(!us, KING));
        let surroundings = ring | R::Shape::ahead(!us, ring);
        let useful = !(by_pawns[!us] | self.board.pieces(us, PAWN) | self.board.pieces(us, KING));
        coverage.by_kind.as_mut()[PAWN.index()] = by_pawns[us];
        coverage.hits = (by_pawns[us] & ring).count() as i32;
        for kind in R::Shape::kinds().filter(|&kind| kind != PAWN && kind != KING) {
            for from in self.board.pieces(us, kind) {
                let attacks = self.attacks(kind.of(us), from, self.board.occupied());
                tally.add(us, Feature::Mobility(kind, (attacks & useful).count()), 1);
                coverage.by_kind.as_mut()[kind.index()] |= attacks;
                coverage.all |= attacks;
                coverage.besiegers += i32::from(attacks.intersects(surroundings));
                coverage.hits += (attacks & ring).count() as i32;
            }
        }
        coverage
    }

    /// Small signs of an attack count for little, and many together for much.
    #[inline(always)]
    fn king_attack(&self, us: Colour, ours: &Coverage<R::Shape>, theirs: &Coverage<R::Shape>) -> i32 {
        let Some(king) = self.board.king(!us) else { return 0 };
        let ring = R::Shape::around(SquareSet::of(king));
        let weak = ring & ours.all & !theirs.all;
        let safe = !(theirs.all | ring | self.board.side(us));
        let mut units = 3 * ours.besiegers + 2 * ours.hits + 4 * weak.count() as i32;
        for kind in R::Shape::kinds().filter(|&kind| kind != PAWN && kind != KING) {
            // Most moves can be reversed, so the king's square is attacked from where the piece would attack from it.
            let checks = self.attacks(kind.of(!us), king, self.board.occupied());
            units += 7 * i32::from(checks.intersects(safe & ours.by_kind.as_ref()[kind.index()]));
            if R::HANDS != Hands::None && self.in_hand(kind.of(us)) > 0 {
                units += 2 + 5 * i32::from(checks.intersects((safe | weak) & self.board.vacant()));
            }
        }
        (units * units / 4).min(12 * units) * R::KING_DANGER / 100
    }
}
