//! Lays a position out for a network.

use std::ops::Range;

use super::{Instance, Position};
use crate::board::hash::state_key;
use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::{HOLDINGS, Planes, Viewpoint, gauges};
use crate::variant::Symmetry;

/// So many kinds in hand are in the plane of holdings. The others follow the board's planes, eight to a plane.
const FIRST_KINDS: u8 = 6;

impl<I: Instance> Position<I> {
    /// How many words the board reaches into. The planes of a stored network follow this.
    #[inline(always)]
    fn words(&self) -> usize {
        if I::Set::CAPACITY > 128 && self.grid().ranks <= 12 { 3 } else { I::Set::CAPACITY / 64 }
    }

    /// The first kinds in hand, and above them the checks given.
    #[inline(always)]
    fn holdings(&self, owner: Colour) -> u64 {
        let needed = self.checks_needed[owner];
        let checks = if self.checks_needed == [0; 2] { 0 } else { 0b1111 >> needed.saturating_sub(1).min(4) };
        checks << 48 | if self.has_hands() { self.held(owner, 0..FIRST_KINDS) } else { 0 }
    }

    /// A bit for each, above the checks. The rooks show which wing a single right is for.
    #[inline(always)]
    fn castling_rights(&self, owner: Colour) -> u64 {
        ((1 << (self.castling & self.board.side(owner)).count().min(2)) - 1) << 52
    }

    /// The plane after the last of the pieces on the board.
    #[inline(always)]
    fn further_hands(&self) -> usize {
        1 + usize::from(self.roles().kinds) * self.words()
    }

    /// The plane after the last of the pieces in hand.
    #[inline(always)]
    fn inventory_plane(&self) -> usize {
        let further_kinds = if self.has_hands() { self.roles().kinds.saturating_sub(FIRST_KINDS) } else { 0 };
        self.further_hands() + usize::from(further_kinds).div_ceil(8)
    }

    #[inline(always)]
    fn held(&self, owner: Colour, kinds: Range<u8>) -> u64 {
        gauges(kinds.map(|kind| self.in_hand(Kind(kind).of(owner)).into()))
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
        self.inventory_plane() + usize::from(!I::FIDE && self.variant.inventory.is_some())
    }

    #[inline(always)]
    fn plane(&self, owner: Colour, index: usize) -> u64 {
        match index {
            HOLDINGS => self.holdings(owner) | self.castling_rights(owner),
            _ if !I::FIDE && index == self.inventory_plane() => {
                self.variant.inventory.map_or(0, |inventory| inventory.of(self, owner))
            }
            _ if !I::CHESSMEN && index >= self.further_hands() => {
                let first = FIRST_KINDS + 8 * (index - self.further_hands()) as u8;
                self.held(owner, first..self.roles().kinds.min(first + 8))
            }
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
        if plane == HOLDINGS || !I::FIDE && plane >= self.further_hands() {
            return 64 * plane + bit;
        }
        let word = (plane - 1) % self.words();
        let square = self.own_square(viewer, Square((64 * word + bit) as u8));
        64 * (plane - word) + if is_mirrored { self.grid().across(square) } else { square }.index()
    }

    fn coordinates(&self, input: usize) -> [usize; 3] {
        let (plane, bit) = (input / 64, input % 64);
        if plane == HOLDINGS || plane >= self.further_hands() {
            return [plane, bit % 8, bit / 8];
        }
        let word = (plane - 1) % self.words();
        let square = Square((64 * word + bit) as u8);
        [plane - word, self.grid().file(square) as usize, self.grid().rank(square) as usize]
    }

    /// The pawns, and each side's other pieces with its holdings.
    #[inline(always)]
    fn traits(&self) -> [u64; 3] {
        let pawns = Colour::BOTH.map(|colour| self.pawns(colour));
        let others = |colour| state_key((self.board.side(colour) ^ pawns[colour], self.holdings(colour)));
        [state_key(pawns), others(Colour::White), others(Colour::Black)]
    }
}

#[cfg(test)]
mod tests {
    use crate::board::Colour;
    use crate::game::{Searchable, Solved};
    use crate::variant::{Entry, Host, Setup};

    /// White's and Black's amounts in the last plane, at the start with these words in its FEN.
    struct Amounts(&'static str);

    impl Host for Amounts {
        type Output = Option<[[u32; 8]; 2]>;

        fn open<G: Searchable>(self, start: G) -> Self::Output {
            let game = start.read_fen(&format!("{} {}", start.fen(), self.0)).ok()?;
            Some(Colour::BOTH.map(|owner| game.plane(owner, game.planes() - 1).to_le_bytes().map(u8::count_ones)))
        }

        fn solved<G: Solved>(self, _: G) -> Self::Output {
            None
        }
    }

    fn amounts(game: &str, words: &'static str) -> [[u32; 8]; 2] {
        Entry::find(game).unwrap().open(&Setup::default(), Amounts(words)).unwrap()
    }

    #[test]
    fn a_network_sees_how_many_cards_name_each_chessman() {
        let [white, black] = amounts("cardchess", "white-cards=PN,PB,WILD");
        assert_eq!((white, black), ([3, 2, 2, 1, 1, 1, 0, 0], [6, 6, 6, 6, 6, 6, 0, 0]));
    }

    #[test]
    fn a_network_sees_what_a_rule_adds_and_who_may_still_cheat() {
        let [white, black] = amounts("cheaters", "white-rule=N+B");
        assert!(white[1] > 0 && white[1] == black[1]);
        assert_eq!([white[0], white[2], white[6], black[6]], [0, 0, 0, 1]);
    }
}
