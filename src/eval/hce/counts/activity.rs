//! The counts of mobility, threats and pins.

use super::Outlook;
use super::lanes::Lanes;
use crate::board::{BISHOP, QUEEN, ROOK};

impl Outlook {
    #[inline(always)]
    pub(super) fn list_activity(&self, count: &mut impl FnMut(Lanes, u8)) {
        let &Outlook { ref ours, ref theirs, moves, pushes, hazards, fair, forays, .. } = self;
        let (their_officers, their_queens) = (theirs.officers.union(), theirs.officers.of(QUEEN));
        let on_loose = ours.attacks & !theirs.attacked;
        let screens = self.screens();
        let fair_pushes = pushes & (!theirs.attacked | ours.attacked & !theirs.by_pawns);
        let pawn_threats = fair_pushes.ahead(1).beside() & their_officers;
        let levers = ours.by_pawns & theirs.pawns;
        count(moves & !hazards, 16);
        count(moves & fair, 4);
        count(moves & Lanes::ranks(5, 8) & !theirs.by_pawns, 8);
        count(moves & fair & forays, 2);
        count(on_loose & their_officers, 1);
        count(on_loose & theirs.pawns, 1);
        count(ours.attacks & their_queens, 1);
        count(ours.attacks & their_officers & !their_queens, 2);
        count(ours.officers & hazards, 1);
        count(ours.officers & theirs.attacked, 2);
        count(ours.officers & !ours.attacked, 2);
        count(theirs.officers & screens, 1);
        count(ours.officers & screens, 1);
        count(Lanes::packed([pawn_threats, levers, theirs.pawns & screens, ours.pawns & screens]), 2);
    }

    /// The men that stand between their king and one of our sliders. Theirs are pinned, and ours may uncover a check.
    #[inline(always)]
    fn screens(&self) -> Lanes {
        let in_sight = self.posts.of(QUEEN) & !self.empty;
        let x_rays = self.theirs.king.attacks(self.empty | in_sight);
        let snipers = (self.ours.officers & x_rays & !self.posts).only([BISHOP, ROOK, QUEEN]);
        (snipers.attacks(self.empty) & self.posts).union() & in_sight
    }
}
