//! The motifs that last: of pawns, outposts and material.

use super::{DOWN, GRID, UP, View, ranks};
use crate::board::{BISHOP, KING, KNIGHT, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet};
use crate::game::{Motif, Tally};

impl<T: Tally> View<'_, T> {
    #[inline(always)]
    pub(super) fn note_structure(&mut self) {
        let (ours, theirs) = (self.ours, self.theirs);
        let (pawns, their_pawns) = (ours.of(PAWN), theirs.of(PAWN));
        let (abreast, guarded) = (pawns & GRID.beside(pawns), pawns & ours.attacks_of(PAWN));
        self.note(Motif::Phalanx, 0, (abreast & ranks(4, 4)).count());
        self.note(Motif::Phalanx, 1, (abreast & ranks(5, 8)).count());
        self.note(Motif::Wedge, 0, (guarded & ranks(5, 5)).count());
        self.note(Motif::Wedge, 1, (guarded & ranks(6, 8)).count());
        self.note(Motif::Ram, 0, (pawns & GRID.ahead(DOWN, their_pawns)).count());

        let exposed = pawns & !GRID.whole_files(their_pawns);
        let closed_for_good = theirs.attacks_of(PAWN) & !GRID.beside(GRID.fronts(UP, pawns));
        self.note(Motif::WeakPawn, 0, (exposed & GRID.ahead(DOWN, closed_for_good)).count());
        self.note(Motif::WeakPawn, 1, (exposed & !GRID.beside(GRID.whole_files(pawns))).count());

        let contested = GRID.beside(GRID.fronts(DOWN, their_pawns));
        let outposts = ours.attacks_of(PAWN) & !contested & ranks(4, 6);
        self.note(Motif::Outpost, 0, (ours.of(KNIGHT) & outposts).count());
        self.note(Motif::Outpost, 1, (ours.of(BISHOP) & outposts).count());
        let minors = ours.of(KNIGHT) | ours.of(BISHOP);
        self.note(Motif::Sheltered, 0, (minors & GRID.ahead(DOWN, pawns | their_pawns)).count());

        for passer in GRID.passers(UP, pawns, their_pawns) & !ranks(8, 8) {
            self.note_passer(passer, (abreast | guarded).contains(passer));
        }
        self.note_material();
    }

    #[inline(always)]
    fn note_passer(&mut self, passer: Square, is_connected: bool) {
        let (file, rank) = (passer.index() % 8, passer.index() / 8);
        if let Some((king, their_king)) = self.ours.of(KING).first().zip(self.theirs.of(KING).first()) {
            let to_stop = |king| GRID.distance(king, passer.plus(8)) as usize;
            self.note(Motif::PasserAndKing, 8 * rank + to_stop(king), 1);
            self.note(Motif::PasserAndEnemyKing, 8 * rank + to_stop(their_king), 1);
            let time_to_catch = (7 - rank).min(5) + usize::from(!self.is_our_move);
            let is_too_far = GRID.distance(their_king, GRID.square(file as i32, 7)) as usize > time_to_catch;
            self.note(Motif::UnstoppablePasser, 0, (is_too_far & self.theirs.officers().is_empty()).into());
        }
        self.note(Motif::PasserFile, 8 * rank + file.min(7 - file), 1);
        self.note(Motif::ConnectedPasser, rank, is_connected.into());
        let trail = GRID.fronts(DOWN, Narrow::of(passer));
        self.note(Motif::RookBehindPasser, 0, trail.intersects(self.ours.of(ROOK)).into());
        self.note(Motif::RookBehindPasser, 1, trail.intersects(self.theirs.of(ROOK)).into());
    }

    #[inline(always)]
    fn note_material(&mut self) {
        let (ours, theirs) = (self.ours, self.theirs);
        let count = |kind, most| ours.of(kind).count_to(most);
        self.note(Motif::Pawns, count(PAWN, 16), 1);
        self.note(
            Motif::Army,
            ((count(KNIGHT, 2) * 3 + count(BISHOP, 2)) * 3 + count(ROOK, 2)) * 2 + count(QUEEN, 1),
            1,
        );
        let bishops = ours.of(BISHOP) | theirs.of(BISHOP);
        let are_opposite =
            (ours.of(BISHOP).count() == 1) & (bishops.count() == 2) & ((bishops & Narrow::DARK).count() == 1);
        let are_alone = ours.officers() | theirs.officers() == bishops;
        self.note(Motif::OppositeBishops, are_alone.into(), are_opposite.into());
    }
}
