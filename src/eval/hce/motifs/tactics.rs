//! Pins, and the threats that one move could make.

use super::{GRID, UP, View};
use crate::board::{BISHOP, KING, KNIGHT, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet, lookup};
use crate::game::{Motif, Tally};

impl<T: Tally> View<'_, T> {
    #[inline(always)]
    pub(super) fn note_tactics(&mut self) {
        let (ours, theirs, occupied) = (self.ours, self.theirs, self.occupied());
        let loose = theirs.all_men & !theirs.all_attacks;
        self.note_tactic(Motif::LooseOfficer, 0, loose & theirs.officers());
        self.note_tactic(Motif::LoosePawn, 0, loose & theirs.of(PAWN));

        let safe = !theirs.all_attacks | ours.all_attacks & !theirs.attacks_of(PAWN);
        self.note_tactic(Motif::PawnThreat, 0, GRID.diagonally_ahead(UP, self.pushes() & safe) & theirs.officers());

        let leaps = ours.attacks_of(KNIGHT) & !ours.all_men & !theirs.all_attacks;
        let heavy = theirs.of(ROOK) | theirs.of(QUEEN);
        let loose_minors = loose & (theirs.of(KNIGHT) | theirs.of(BISHOP));
        let on_heavy = leaps & lookup::knights(heavy);
        self.note_tactic(Motif::KnightThreat, 0, on_heavy);
        self.note_tactic(Motif::KnightThreat, 2, leaps & lookup::knights(loose_minors));
        let prey = heavy | loose_minors | theirs.of(KING);
        self.note_tactic(Motif::Fork, 0, on_heavy.retain(|leap| (lookup::knight(leap) & prey).count() > 1));

        let mut screens = [Narrow::EMPTY; 2];
        if let Some(king) = theirs.of(KING).first() {
            screens[0] = self.screens(king, ours.of(QUEEN));
        }
        if let Some(queen) = theirs.of(QUEEN).first() {
            screens[1] = self.screens(queen, Narrow::EMPTY);
            let aims = ours.attacks_of(BISHOP) & lookup::bishop(queen, occupied)
                | ours.attacks_of(ROOK) & lookup::rook(queen, occupied);
            self.note_tactic(Motif::QueenThreat, 0, aims & !ours.all_men & !theirs.attacks_of(PAWN));
        }
        // Most positions have none.
        if (screens[0] | screens[1]).any() {
            self.note_tactic(Motif::PinnedPawn, 0, (screens[0] | screens[1]) & theirs.of(PAWN));
            for (case, screens) in [0, 2].into_iter().zip(screens) {
                self.note_tactic(Motif::Pin, case, screens & theirs.officers());
                self.note_tactic(Motif::Discovery, case, screens & ours.all_men & !ours.of(PAWN));
            }
        }
    }

    #[inline(always)]
    fn note_tactic(&mut self, motif: Motif, case: usize, squares: Narrow) {
        self.note(motif, case + usize::from(self.is_our_move), squares.count());
    }

    /// The pieces that alone stand between a target and one of our bishops or rooks, or of these queens.
    #[inline(always)]
    fn screens(&self, target: Square, queens: Narrow) -> Narrow {
        let snipers = lookup::bishop(target, Narrow::EMPTY) & (self.ours.of(BISHOP) | queens)
            | lookup::rook(target, Narrow::EMPTY) & (self.ours.of(ROOK) | queens);
        let mut screens = Narrow::EMPTY;
        for sniper in snipers {
            let between = lookup::between(target, sniper) & self.occupied();
            screens |= if between.count() == 1 { between } else { Narrow::EMPTY };
        }
        screens
    }
}
