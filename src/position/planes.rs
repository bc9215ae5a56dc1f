//! Lays a position out for a network.

use super::{Instance, Position};
use crate::board::hash::state_key;
use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::{HOLDINGS, Planes, Viewpoint};
use crate::variant::Symmetry;

impl<I: Instance> Position<I> {
    /// How many words the board reaches into. The planes of a stored network follow this.
    #[inline(always)]
    fn words(&self) -> usize {
        if I::Set::CAPACITY > 128 && self.grid().ranks <= 12 { 3 } else { I::Set::CAPACITY / 64 }
    }

    /// A byte for each of the first six kinds in hand, filled from below, and above them the checks given.
    #[inline(always)]
    fn holdings(&self, owner: Colour) -> u64 {
        let needed = self.checks_needed[owner];
        let checks = if self.checks_needed == [0; 2] { 0 } else { 0b1111 >> needed.saturating_sub(1).min(4) };
        let byte = |kind: u8| ((1 << self.in_hand(Kind(kind).of(owner)).min(8)) - 1) << (8 * kind);
        if self.has_hands() { (0..6).fold(checks << 48, |bits, kind| bits | byte(kind)) } else { checks << 48 }
    }

    /// The square that is to White what `square` is to `colour`.
    #[inline(always)]
    pub fn own_square(&self, colour: Colour, square: Square) -> Square {
        let grid = self.grid();
        match if I::FIDE { Symmetry::Ranks } else { self.variant.traits.symmetry } {
            Symmetry::Ranks => grid.relative_square(colour, square),
            _ if colour == Colour::White => square,
            Symmetry::Files => grid.across(square),
            Symmetry::Both => grid.across(grid.relative_square(colour, square)),
        }
    }
}

impl<I: Instance> Planes for Position<I> {
    #[inline(always)]
    fn planes(&self) -> usize {
        1 + usize::from(self.roles().kinds) * self.words()
    }

    #[inline(always)]
    fn plane(&self, owner: Colour, index: usize) -> u64 {
        match index {
            HOLDINGS => self.holdings(owner),
            _ => self.board.pieces(owner, Kind(((index - 1) / self.words()) as u8)).word((index - 1) % self.words()),
        }
    }

    #[inline(always)]
    fn viewpoint(&self, viewer: Colour) -> Viewpoint {
        let is_on_the_right = |king| self.grid().file(self.own_square(viewer, king)) >= self.grid().files / 2;
        let has_like_wings = I::FIDE || self.variant.traits.symmetry != Symmetry::Both;
        Viewpoint { viewer, is_mirrored: has_like_wings && self.king(viewer).is_some_and(is_on_the_right) }
    }

    #[inline(always)]
    fn input(&self, plane: usize, bit: usize, Viewpoint { viewer, is_mirrored }: Viewpoint) -> usize {
        if plane == HOLDINGS {
            return bit;
        }
        let word = (plane - 1) % self.words();
        let square = self.own_square(viewer, Square((64 * word + bit) as u8));
        64 * (plane - word) + if is_mirrored { self.grid().across(square) } else { square }.index()
    }

    /// The pawns, and each side's other pieces with its holdings.
    #[inline(always)]
    fn traits(&self) -> [u64; 3] {
        let pawns = Colour::BOTH.map(|colour| self.pawns(colour));
        let others = |colour| state_key((self.board.side(colour) ^ pawns[colour], self.holdings(colour)));
        [state_key(pawns), others(Colour::White), others(Colour::Black)]
    }
}
