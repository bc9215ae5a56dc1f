//! Darkness chess, by Jens Bæk Nielsen and Torben Osted: a side sees only where its pieces could go.
//! There is no check, and taking the king wins. In darkness1 pawns have no double step.

use crate::board::{BISHOP, Colour, KNIGHT, Kind, Narrow, PAWN, QUEEN, Shape, SquareSet, Standard};
use crate::game::{Action, Feature, Tally};
use crate::rules::{DoubleStep, Foggy, King, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Darkness<const HAS_DOUBLE_STEP: bool>;

impl<const HAS_DOUBLE_STEP: bool> Foggy for Darkness<HAS_DOUBLE_STEP> {}

impl<const HAS_DOUBLE_STEP: bool> Rules for Darkness<HAS_DOUBLE_STEP> {
    type Shape = Standard;
    const KING: King = King::Prize;
    const EN_PASSANT: bool = false;
    const DOUBLE_STEP: DoubleStep = if HAS_DOUBLE_STEP { DoubleStep::SecondRank } else { DoubleStep::Never };

    fn sight(position: &Position<Self>, side: Colour) -> Narrow {
        let (board, pawns) = (&position.board, position.board.pieces(side, PAWN));
        let fronts = Standard::ahead(side, pawns);
        let by_pawns = fronts | Standard::beside(fronts) | position.double_step_ends(side, pawns);
        let attacks = |from| position.attacks(board.occupant(from), from, board.occupied());
        (board.side(side) ^ pawns).into_iter().fold(board.side(side) | by_pawns, |seen, from| seen | attacks(from))
    }

    fn disguise(position: &Position<Self>, _: Action, viewer: Colour) -> Option<&'static str> {
        (viewer != position.side).then_some("?")
    }

    /// Seeing is worth something by itself, and most of all seeing the squares from which the king could be taken.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        let board = &position.board;
        for us in Colour::BOTH {
            let (Some(king), seen) = (board.king(us), Self::sight(position, us)) else { continue };
            let lurkers = position.officers(!us).count().min(5) as i32;
            let blind = |kind: Kind| (position.attacks(kind.of(us), king, board.occupied()) & !seen).count() as i32;
            let ambushes = 2 * blind(QUEEN) + blind(BISHOP) + blind(KNIGHT);
            tally.add(us, Feature::Goal(0), 2 * seen.count() as i32 - 2 * lurkers * ambushes.min(16));
        }
    }
}
