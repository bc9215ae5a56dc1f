//! Lays a position out for a network.

use crate::board::hash::state_key;
use crate::board::{Colour, KING, Kind, PAWN, Shape, Square, SquareSet};
use crate::game::{HOLDINGS, Planes, Viewpoint};
use crate::rules::{Position, Rules, Set};

impl<R: Rules> Position<R> {
    const WORDS: usize = Set::<R>::CAPACITY / 64;

    /// A byte for each chessman in hand, filled from below, and above them the game's own assets.
    #[inline(always)]
    fn holdings(&self, owner: Colour) -> u64 {
        let byte = |kind: u8| ((1 << self.in_hand(Kind(kind).of(owner)).min(8)) - 1) << (8 * kind);
        (0..=KING.0).fold(u64::from(self.rules.assets(owner)) << 48, |bits, kind| bits | byte(kind))
    }
}

impl<R: Rules> Planes for Position<R> {
    const PLANES: usize = 1 + R::Shape::KINDS as usize * Self::WORDS;

    #[inline(always)]
    fn plane(&self, owner: Colour, index: usize) -> u64 {
        match index {
            HOLDINGS => self.holdings(owner),
            _ => self.board.pieces(owner, Kind(((index - 1) / Self::WORDS) as u8)).word((index - 1) % Self::WORDS),
        }
    }

    #[inline(always)]
    fn viewpoint(&self, viewer: Colour) -> Viewpoint {
        let is_on_the_right = |king| R::Shape::file(R::own_square(viewer, king)) >= R::Shape::FILES / 2;
        Viewpoint { viewer, is_mirrored: R::HAS_LIKE_WINGS && self.board.king(viewer).is_some_and(is_on_the_right) }
    }

    #[inline(always)]
    fn input(plane: usize, bit: usize, Viewpoint { viewer, is_mirrored }: Viewpoint) -> usize {
        if plane == HOLDINGS {
            return bit;
        }
        let word = (plane - 1) % Self::WORDS;
        let square = R::own_square(viewer, Square((64 * word + bit) as u8));
        64 * (plane - word) + if is_mirrored { R::Shape::across(square) } else { square }.index()
    }

    /// The pawns, and each side's other pieces with its holdings.
    #[inline(always)]
    fn traits(&self) -> [u64; 3] {
        let pawns = Colour::BOTH.map(|colour| self.board.pieces(colour, PAWN));
        let others = |colour| state_key((self.board.side(colour) ^ pawns[colour], self.holdings(colour)));
        [state_key(pawns), others(Colour::White), others(Colour::Black)]
    }
}
