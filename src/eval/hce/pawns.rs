//! Pawn structure, for pawns that march up their files.

use crate::board::{Colour, ROOK, SquareSet};
use crate::game::{Feature, Tally};
use crate::position::{Instance, Position};
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    #[inline(always)]
    pub(super) fn pawn_features(&self, us: Colour, attacked: I::Set, tally: &mut impl Tally) {
        let count = |set: I::Set| set.count() as i32;
        let (ours, theirs) = (self.pawns(us), self.pawns(!us));
        let our_fronts = self.grid().fronts(us, ours);
        let (our_files, their_files) = (self.grid().whole_files(ours), self.grid().whole_files(theirs));

        tally.add(us, Feature::DoubledPawn, count(ours & our_fronts));
        tally.add(us, Feature::IsolatedPawn, count(ours & !self.grid().beside(our_files)));
        tally.add(us, Feature::ConnectedPawn, count(ours & self.grid().beside(ours | self.grid().ahead(us, ours))));
        let rooks = if I::CHESSMEN { self.board.all(ROOK) } else { self.board.any_of(self.variant.traits.rooks) };
        let open_rooks = self.board.side(us) & rooks & !our_files;
        tally.add(us, Feature::OpenFile, count(open_rooks) + count(open_rooks & !their_files));

        let kings = self.king(us).zip(self.king(!us));
        let mut passers = self.grid().passers(us, ours, theirs);
        if !I::FIDE {
            passers &= !self.grid().last_rank::<I::Set>(us);
        }
        for pawn in passers {
            let (rank, stop) = (self.grid().relative_rank(us, pawn), pawn.plus(us.sign() * I::Set::STRIDE));
            let is_blocked = self.board.side(!us).contains(stop);
            tally.add(us, Feature::PassedPawn(self.grid().ranks - 1 - rank + i32::from(is_blocked)), 1);
            let way = self.grid().file_set::<I::Set>(self.grid().file(pawn)) & our_fronts;
            let is_free = !way.intersects(attacked | self.board.side(!us));
            tally.add(us, Feature::FreePawn(self.grid().ranks - 1 - rank), is_free.into());
            if let Some((our_king, their_king)) = kings {
                let lead =
                    2 * self.grid().distance(their_king, stop).min(5) - self.grid().distance(our_king, stop).min(5);
                tally.add(us, Feature::Escort, lead * (rank + 6 - self.grid().ranks).max(0));
            }
        }
        if self.rules().royalty != Royalty::None {
            let king = self.kings() & self.board.side(us);
            let wing = king | self.grid().beside(king);
            let near = self.grid().ahead(us, wing);
            let cover = 2 * count(ours & (wing | near)) + count(ours & self.grid().ahead(us, near));
            tally.add(
                us,
                Feature::Shelter,
                (cover.min(6) - count(wing & !our_files)) * self.variant.traits.king_danger.min(200) / 100,
            );
        }
    }
}
