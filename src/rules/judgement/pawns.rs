//! Pawn structure, for pawns that march up their files.

use crate::board::{Colour, KING, PAWN, ROOK, Shape, SquareSet};
use crate::game::{Feature, Tally};
use crate::rules::{King, Position, Rules, Set};

impl<R: Rules> Position<R> {
    #[inline(always)]
    pub(super) fn pawn_features(&self, us: Colour, attacked: Set<R>, tally: &mut impl Tally) {
        let count = |set: Set<R>| set.count() as i32;
        let (ours, theirs) = (self.board.pieces(us, PAWN), self.board.pieces(!us, PAWN));
        let (our_fronts, their_fronts) = (Self::fronts(us, ours), Self::fronts(!us, theirs));
        let our_files = ours | our_fronts | Self::fronts(!us, ours);
        let their_files = theirs | their_fronts | Self::fronts(us, theirs);

        tally.add(us, Feature::DoubledPawn, count(ours & our_fronts));
        tally.add(us, Feature::IsolatedPawn, count(ours & !R::Shape::beside(our_files)));
        tally.add(us, Feature::ConnectedPawn, count(ours & R::Shape::beside(ours | R::Shape::ahead(us, ours))));
        let open_rooks = self.board.side(us) & self.in_place_of(ROOK) & !our_files;
        tally.add(us, Feature::OpenFile, count(open_rooks) + count(open_rooks & !their_files));

        let kings = self.board.king(us).zip(self.board.king(!us));
        for pawn in ours & !(their_fronts | R::Shape::beside(their_fronts)) {
            let (rank, stop) = (R::Shape::own_rank(us, pawn), pawn.plus(R::Shape::forward(us)));
            let is_blocked = self.board.side(!us).contains(stop);
            tally.add(us, Feature::PassedPawn(R::Shape::RANKS - 1 - rank + i32::from(is_blocked)), 1);
            let way = R::Shape::file_set(R::Shape::file(pawn)) & our_fronts;
            let is_free = !way.intersects(attacked | self.board.side(!us));
            tally.add(us, Feature::FreePawn(R::Shape::RANKS - 1 - rank), is_free.into());
            if let Some((our_king, their_king)) = kings {
                let lead = 2 * R::Shape::distance(their_king, stop).min(5) - R::Shape::distance(our_king, stop).min(5);
                tally.add(us, Feature::Escort, lead * (rank + 6 - R::Shape::RANKS).max(0));
            }
        }
        if R::KING != King::Ordinary {
            let king = self.board.pieces(us, KING);
            let wing = king | R::Shape::beside(king);
            let near = R::Shape::ahead(us, wing);
            let cover = 2 * count(ours & (wing | near)) + count(ours & R::Shape::ahead(us, near));
            tally.add(us, Feature::Shelter, (cover.min(6) - count(wing & !our_files)) * R::KING_DANGER.min(200) / 100);
        }
    }

    /// All squares ahead of these on their files.
    #[inline(always)]
    fn fronts(colour: Colour, squares: Set<R>) -> Set<R> {
        let mut fronts = R::Shape::ahead(colour, squares);
        let mut step = R::Shape::STRIDE;
        let mut filled = 1;
        while filled < R::Shape::RANKS - 1 {
            fronts |= if colour == Colour::White { fronts.shifted(step) } else { fronts.shifted(-step) };
            filled += step / R::Shape::STRIDE;
            step = (2 * step).min(32);
        }
        fronts & R::Shape::AREA
    }
}
