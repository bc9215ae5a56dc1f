//! Mobility and threats, from one pass over the pieces' attacks.

use crate::board::{Colour, KING, Kind, PAWN, Shape, SquareSet};
use crate::game::{Attack, Feature, Tally};
use crate::rules::{Position, Rules, Set};

/// What one side's pieces attack.
pub(super) struct Coverage<S: Shape> {
    by_kind: S::ByKind<S::Set>,
    /// By anything but the king.
    pub all: S::Set,
    /// By more than one piece, the king included.
    pub twice: S::Set,
    /// The officers that bear on the enemy king's surroundings, and the squares next to it that they hit.
    pub besiegers: i32,
    pub hits: i32,
}

impl<S: Shape> Coverage<S> {
    #[inline(always)]
    pub fn by(&self, kind: Kind) -> S::Set {
        self.by_kind.as_ref()[kind.index()]
    }

    #[inline(always)]
    pub fn with_king(&self) -> S::Set {
        self.all | self.by(KING)
    }
}

impl<R: Rules> Position<R> {
    /// Gathers both sides' attacks, and tallies their mobility on the way.
    #[inline(always)]
    pub(super) fn coverage(&self, tally: &mut impl Tally) -> [Coverage<R::Shape>; 2] {
        let by_pawns = [self.pawn_attacks(Colour::White), self.pawn_attacks(Colour::Black)];
        [self.cover(Colour::White, by_pawns, tally), self.cover(Colour::Black, by_pawns, tally)]
    }

    #[inline(always)]
    pub(super) fn pawn_attacks(&self, colour: Colour) -> Set<R> {
        let (pawns, occupied) = (self.board.pieces(colour, PAWN), self.board.occupied());
        if R::ORTHODOX {
            return Self::diagonally_ahead(colour, pawns);
        }
        pawns.into_iter().fold(SquareSet::EMPTY, |all, from| all | self.attacks(PAWN.of(colour), from, occupied))
    }

    #[inline(always)]
    fn cover(&self, us: Colour, by_pawns: [Set<R>; 2], tally: &mut impl Tally) -> Coverage<R::Shape> {
        let (king, ring) = (self.board.pieces(us, KING), R::Shape::around(self.board.pieces(!us, KING)));
        let (by_king, surroundings) = (R::Shape::around(king) ^ king, ring | R::Shape::ahead(!us, ring));
        let useful = !(by_pawns[!us] | self.board.pieces(us, PAWN) | king);
        let mut coverage = Coverage::<R::Shape> {
            by_kind: R::Shape::by_kind(Set::<R>::EMPTY),
            all: by_pawns[us],
            twice: SquareSet::EMPTY,
            besiegers: 0,
            hits: (by_pawns[us] & ring).count() as i32,
        };
        coverage.by_kind.as_mut()[PAWN.index()] = by_pawns[us];
        coverage.by_kind.as_mut()[KING.index()] = by_king;
        each_officer!(R, |kind| for from in self.board.pieces(us, kind) {
            let attacks = self.attacks(kind.of(us), from, self.board.occupied());
            tally.add(us, Feature::Mobility(kind, (attacks & useful).count()), 1);
            coverage.by_kind.as_mut()[kind.index()] |= attacks;
            coverage.twice |= coverage.all & attacks;
            coverage.all |= attacks;
            coverage.besiegers += i32::from(attacks.intersects(surroundings));
            coverage.hits += (attacks & ring).count() as i32;
        });
        coverage.twice |= coverage.all & by_king;
        coverage
    }

    #[inline(always)]
    pub(super) fn threat_features(&self, us: Colour, coverage: &[Coverage<R::Shape>; 2], tally: &mut impl Tally) {
        let (ours, theirs) = (&coverage[us], &coverage[!us]);
        let in_peril = self.officers(!us) & (ours.by(PAWN) | ours.all & !theirs.all);
        tally.add(us, Feature::Threat, in_peril.count() as i32);
        let guarded = theirs.by(PAWN) | theirs.twice | theirs.with_king() & !ours.twice;
        let targets = self.officers(!us) | self.board.pieces(!us, PAWN) & !guarded;
        for square in targets & ours.with_king() {
            let kinds = R::Shape::kinds()
                .fold(0_u32, |kinds, kind| kinds | u32::from(ours.by(kind).contains(square)) << kind.0);
            let attack = Attack {
                by: Kind(kinds.trailing_zeros() as u8),
                on: self.board.occupant(square).kind,
                is_guarded: guarded.contains(square),
                is_imminent: us == self.side,
            };
            tally.add(us, Feature::Attack(attack), 1);
        }
    }
}
