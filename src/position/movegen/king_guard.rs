//! Which moves expose the king, for pieces of any movement: pin and check masks that know hoppers and lame leapers.

use crate::board::{Colour, Kind, Piece, Square, SquareSet, lines};
use crate::game::Action;
use crate::position::{Instance, Position};
use crate::variant::Royalty;

/// The enemy pieces that attack a king, or might after one move of its side.
#[derive(Clone, Copy, Default)]
pub struct Threats<B> {
    pub pieces: B,
    /// The squares that they cross on their way to the king.
    pub lanes: B,
    /// The lanes of hoppers, in which a piece that arrives may become a screen.
    pub hopped: B,
}

/// What the mover's king allows the other pieces.
pub struct KingGuard<B> {
    /// The pieces whose moves must be tested one by one.
    pub suspects: B,
    /// Where they might go.
    pub possible: B,
    /// Where all others may go, and where a piece may be dropped.
    pub open: B,
    /// The king whose `threats` are known. None where mechanics have a say in what attacks a king.
    pub king: Option<Square>,
    threats: Threats<B>,
}

impl<I: Instance> Position<I> {
    /// Also whether one is pressing: it may give check now, or is a hopper that lacks only its screen.
    #[inline(always)]
    pub fn threats(&self, king: Square, by: Colour) -> (Threats<I::Set>, bool) {
        let occupied = self.obstacles();
        let (mut threats, mut is_pressing) = (Threats::default(), false);
        let mut note = |from: Square, way: I::Set, hops: bool| {
            let in_the_way = (way & occupied).count();
            if in_the_way <= 1 + u32::from(hops) {
                threats.pieces |= I::Set::of(from);
                threats.lanes |= way;
                threats.hopped |= if hops { way } else { SquareSet::EMPTY };
                is_pressing |= in_the_way <= u32::from(hops);
            }
        };
        for from in self.possible_attackers(king, by) {
            let movement = self.variant.movement(self.board.occupant(from).kind);
            movement.ways(by, from, king, |way, hops| note(from, way, hops));
        }
        let is_in_line = |&rival: &Square| lines::rook(rival, I::Set::EMPTY).contains(king);
        if let Some(rival) = (!self.kings_may_face()).then(|| self.king(by)).flatten().filter(is_in_line) {
            note(rival, lines::between(rival, king), false);
        }
        (threats, is_pressing)
    }

    #[inline(always)]
    pub(super) fn king_guard(&self) -> KingGuard<I::Set> {
        let (possible, open) = (I::Set::FULL, I::Set::FULL);
        let free = KingGuard { suspects: I::Set::EMPTY, possible, open, king: None, threats: Threats::default() };
        let Some(king) = self.king(self.side).filter(|_| self.rules().royalty == Royalty::Check) else { return free };
        if !self.variant.has_plain_checks {
            let suspects = self.suspects();
            let possible = if suspects == SquareSet::FULL { self.evasion_squares() } else { SquareSet::FULL };
            return KingGuard { suspects, possible, ..free };
        }
        let (threats, is_pressing) = self.threats(king, !self.side);
        let mut guard = KingGuard { suspects: threats.lanes | I::Set::of(king), king: Some(king), threats, ..free };
        if is_pressing {
            // A copy, so that the original can stay in registers.
            guard.open = self.open_squares(king, &{ threats }, None, I::Set::EMPTY, I::Set::FULL);
            guard.suspects |= self.kin_of_shunners(threats.pieces);
        }
        guard
    }

    /// The pieces that one of these would not hop over.
    fn kin_of_shunners(&self, pieces: I::Set) -> I::Set {
        let kinds = pieces.into_iter().map(|square| self.board.occupant(square).kind);
        self.board.any_of(kinds.filter(|&kind| self.variant.movement(kind).shuns_own_kind).collect())
    }

    /// Those of `targets` on which a piece that has left `from` keeps its king safe.
    #[inline(never)]
    fn open_squares(
        &self,
        king: Square,
        threats: &Threats<I::Set>,
        kind: Option<Kind>,
        from: I::Set,
        targets: I::Set,
    ) -> I::Set {
        let is_safe = |to| !self.strikes(king, threats.pieces, kind, from, to);
        let (safe, doubtful) = match is_safe(I::Set::EMPTY) {
            true => (targets & !threats.hopped, threats.hopped),
            false => (I::Set::EMPTY, threats.lanes | threats.pieces),
        };
        safe | (targets & doubtful).retain(|to| is_safe(I::Set::of(to)))
    }

    /// Whether one of `threats` attacks the king once a piece has gone from one set of squares to the other.
    #[inline(always)]
    fn strikes(&self, king: Square, threats: I::Set, mover: Option<Kind>, from: I::Set, to: I::Set) -> bool {
        let occupied = self.obstacles() & !from | to;
        (threats & !to).into_iter().any(|square| {
            let Piece { colour, kind } = self.board.occupant(square);
            let movement = self.variant.movement(kind);
            let kin = || self.board.all(kind) & !to | if mover == Some(kind) { to } else { SquareSet::EMPTY };
            movement.attacks(colour, square, occupied).contains(king)
                && (!movement.shuns_own_kind || movement.attacks(colour, square, occupied & !kin()).contains(king))
                || !self.kings_may_face() && self.is_king(kind) && lines::rook(square, occupied).contains(king)
        })
    }

    /// Those of a suspect's targets that leave the mover out of check.
    #[inline(never)]
    pub(super) fn safe_targets(&self, guard: &KingGuard<I::Set>, from: Square, targets: I::Set) -> I::Set {
        let kind = self.board.occupant(from).kind;
        match guard.king {
            Some(_) if self.is_king(kind) => self.king_flights(from, targets),
            Some(king) => self.open_squares(king, &guard.threats, Some(kind), I::Set::of(from), targets),
            None if self.variant.needs_trials => targets.retain(|to| self.is_safe(Action::step(from).ending(to))),
            None if self.is_king(kind) => self.unattacked(targets, self.board.occupied().without(from)),
            None => self.shielding(targets & guard.possible, self.board.occupied().without(from)),
        }
    }

    /// Those of these empty squares on which a drop, which puts this kind down, leaves the mover out of check.
    #[inline(always)]
    pub(super) fn safe_drops(&self, guard: &KingGuard<I::Set>, drop: Action, kind: Kind, squares: I::Set) -> I::Set {
        match guard.king {
            _ if self.is_king(kind) && self.rules().royalty == Royalty::Check => {
                self.unattacked(squares, self.board.occupied())
            }
            Some(king) if self.variant.movement(kind).shuns_own_kind => {
                self.open_squares(king, &guard.threats, Some(kind), I::Set::EMPTY, squares)
            }
            None if guard.suspects == SquareSet::FULL => self.tested_drops(drop, squares & guard.possible),
            _ => squares & guard.open,
        }
    }

    #[inline(never)]
    fn tested_drops(&self, drop: Action, squares: I::Set) -> I::Set {
        match self.variant.needs_trials {
            true => squares.retain(|to| self.is_safe(drop.ending(to))),
            false => self.shielding(squares, self.board.occupied()),
        }
    }

    /// Those of the king's targets that no piece would attack, by the tables alone.
    #[inline(always)]
    pub(super) fn king_flights(&self, king: Square, mut targets: I::Set) -> I::Set {
        let them = !self.side;
        let others = self.obstacles().without(king);
        for from in self.standing_on(self.variant.ring_sources(them, king), them) {
            targets &= !self.attacks(self.board.occupant(from).kind.of(them), from, others);
        }
        match self.king(them).filter(|_| !self.kings_may_face()) {
            Some(rival) => targets & !lines::rook(rival, others),
            None => targets,
        }
    }

    /// Those of these squares on which the mover's king would not be in check.
    #[inline(never)]
    fn unattacked(&self, squares: I::Set, others: I::Set) -> I::Set {
        squares.retain(|to| self.king_attackers(to, !self.side, others | I::Set::of(to)).without(to).is_empty())
    }

    /// Those of these squares on which a piece of the mover's would leave its king out of check.
    fn shielding(&self, squares: I::Set, others: I::Set) -> I::Set {
        let Some(king) = self.king(self.side) else { return squares };
        squares.retain(|to| self.king_attackers(king, !self.side, others | I::Set::of(to)).without(to).is_empty())
    }

    /// The squares whose pieces might leave the mover's king in check by moving.
    #[inline]
    pub fn suspects(&self) -> I::Set {
        match self.king(self.side) {
            Some(king) if self.rules().royalty == Royalty::Check => match self.is_attacked(king, !self.side) {
                true => SquareSet::FULL,
                false => self.king_blockers(king, !self.side) | SquareSet::of(king),
            },
            _ => SquareSet::EMPTY,
        }
    }

    /// Where mechanics let a piece other than the king go to answer a check. Too many only costs time.
    pub fn evasion_squares(&self) -> I::Set {
        self.variant.reaches.iter().fold(SquareSet::FULL, |squares, reach| squares & reach.evasion_squares(self))
    }
}
