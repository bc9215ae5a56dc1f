//! The motifs that last: of pawns, outposts and material.

use super::{GRID, View, behind, ranks};
use crate::board::{BISHOP, Bitboard, KING, KNIGHT, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet};
use crate::game::{Motif, Tally};

const DARK_SQUARES: Narrow = Bitboard([0xaa55_aa55_aa55_aa55]);

/// These squares and all that lie beyond them, in steps of `stride`.
#[inline(always)]
fn filled(squares: Narrow, stride: i32) -> Narrow {
    [1, 2, 4].into_iter().fold(squares, |all, steps| all | all.shifted(steps * stride))
}

#[inline(always)]
fn files(squares: Narrow) -> Narrow {
    filled(filled(squares, 8), -8)
}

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
        self.note(Motif::Ram, 0, (pawns & behind(their_pawns)).count());

        let exposed = pawns & !files(their_pawns);
        let closed_for_good = theirs.attacks_of(PAWN) & !filled(ours.attacks_of(PAWN), 8);
        self.note(Motif::WeakPawn, 0, (exposed & behind(closed_for_good)).count());
        self.note(Motif::WeakPawn, 1, (exposed & !GRID.beside(files(pawns))).count());

        let contested = filled(theirs.attacks_of(PAWN), -8);
        let outposts = ours.attacks_of(PAWN) & !contested & ranks(4, 6);
        self.note(Motif::Outpost, 0, (ours.of(KNIGHT) & outposts).count());
        self.note(Motif::Outpost, 1, (ours.of(BISHOP) & outposts).count());
        self.note(Motif::Sheltered, 0, ((ours.of(KNIGHT) | ours.of(BISHOP)) & behind(pawns | their_pawns)).count());

        for passer in pawns & !(contested | filled(their_pawns, -8) | ranks(8, 8)) {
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
        let trail = filled(Narrow::of(passer), -8);
        self.note(Motif::RookBehindPasser, 0, trail.intersects(self.ours.of(ROOK)).into());
        self.note(Motif::RookBehindPasser, 1, trail.intersects(self.theirs.of(ROOK)).into());
    }

    #[inline(always)]
    fn note_material(&mut self) {
        let (ours, theirs) = (self.ours, self.theirs);
        let count = |kind, most: u32| ours.of(kind).count().min(most) as usize;
        self.note(Motif::Pawns, count(PAWN, 16), 1);
        self.note(
            Motif::Army,
            ((count(KNIGHT, 2) * 3 + count(BISHOP, 2)) * 3 + count(ROOK, 2)) * 2 + count(QUEEN, 1),
            1,
        );
        let bishops = ours.of(BISHOP) | theirs.of(BISHOP);
        let are_opposite =
            (ours.of(BISHOP).count() == 1) & (bishops.count() == 2) & ((bishops & DARK_SQUARES).count() == 1);
        let are_alone = ours.officers() | theirs.officers() == bishops;
        self.note(Motif::OppositeBishops, are_alone.into(), are_opposite.into());
    }
}
