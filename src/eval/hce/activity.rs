//! Mobility and threats, from one pass over the pieces' attacks.

use crate::board::{Colour, Kind, Shape, SquareSet};
use crate::game::{Attack, Detail, Feature, Tally};
use crate::position::{Instance, Position};

/// What one side's pieces attack.
pub(super) struct Coverage<S: Shape> {
    by_kind: S::ByKind<S::Set>,
    pub by_pawns: S::Set,
    pub by_king: S::Set,
    /// By anything but the king.
    pub all: S::Set,
    /// By more than one piece, the king included.
    pub twice: S::Set,
    /// The officers that bear on the enemy king's surroundings, and the squares next to it that they hit.
    pub king_attackers: i32,
    pub hits: i32,
}

impl<S: Shape> Coverage<S> {
    #[inline(always)]
    pub fn by(&self, kind: Kind) -> S::Set {
        self.by_kind.as_ref()[kind.index()]
    }

    #[inline(always)]
    pub fn with_king(&self) -> S::Set {
        self.all | self.by_king
    }
}

impl<I: Instance> Position<I> {
    /// Gathers both sides' attacks, and tallies their mobility on the way.
    #[inline(always)]
    pub(super) fn coverage(&self, tally: &mut impl Tally) -> [Coverage<I>; 2] {
        let by_pawns = [self.pawn_attacks(Colour::White), self.pawn_attacks(Colour::Black)];
        [self.cover(Colour::White, by_pawns, tally), self.cover(Colour::Black, by_pawns, tally)]
    }

    #[inline(always)]
    pub fn pawn_attacks(&self, colour: Colour) -> I::Set {
        let (pawns, occupied) = (self.pawns(colour), self.board.occupied());
        if I::CHESSMEN || self.variant.traits.has_plain_pawns {
            return self.grid().diagonally_ahead(colour, pawns);
        }
        pawns
            .into_iter()
            .fold(SquareSet::EMPTY, |all, from| all | self.attacks(self.board.occupant(from), from, occupied))
    }

    #[inline(always)]
    fn cover(&self, us: Colour, by_pawns: [I::Set; 2], tally: &mut impl Tally) -> Coverage<I> {
        let king = self.kings() & self.board.side(us);
        let ring = self.grid().around(self.kings() & self.board.side(!us));
        let by_king = self.grid().around(king) ^ king;
        let surroundings = ring | self.grid().ahead(!us, ring);
        let useful = !(by_pawns[!us] | self.pawns(us) | king);
        let mut coverage = Coverage::<I> {
            by_kind: I::by_kind(I::Set::EMPTY),
            by_pawns: by_pawns[us],
            by_king,
            all: by_pawns[us],
            twice: SquareSet::EMPTY,
            king_attackers: 0,
            hits: (by_pawns[us] & ring).count() as i32,
        };
        if let Some(pawn) = self.roles().pawn {
            coverage.by_kind.as_mut()[pawn.index()] = by_pawns[us];
        }
        if let Some(king) = self.roles().king {
            coverage.by_kind.as_mut()[king.index()] = by_king;
        }
        each_officer!(self, |kind| {
            let mut by_kind = I::Set::EMPTY;
            for from in self.board.pieces(us, kind) {
                let attacks = self.attacks(kind.of(us), from, self.board.occupied());
                tally.add(us, Feature::Mobility(kind, (attacks & useful).count()), 1);
                by_kind |= attacks;
                coverage.twice |= coverage.all & attacks;
                coverage.all |= attacks;
                coverage.king_attackers += i32::from(attacks.intersects(surroundings));
                coverage.hits += (attacks & ring).count() as i32;
            }
            coverage.by_kind.as_mut()[kind.index()] = by_kind;
        });
        coverage.twice |= coverage.all & by_king;
        coverage
    }

    #[inline(always)]
    pub(super) fn threat_features(&self, us: Colour, coverage: &[Coverage<I>; 2], tally: &mut impl Tally) {
        let (ours, theirs) = (&coverage[us], &coverage[!us]);
        let in_peril = self.officers(!us) & (ours.by_pawns | ours.all & !theirs.all);
        tally.add(us, Feature::Threat, in_peril.count() as i32);
        if !I::CHESSMEN && tally.detail() < Detail::Weighable {
            return;
        }
        let guarded = theirs.by_pawns | theirs.twice | theirs.with_king() & !ours.twice;
        let targets = self.officers(!us) | self.pawns(!us) & !guarded;
        for square in targets & ours.with_king() {
            let kinds = self
                .roles()
                .kinds()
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
