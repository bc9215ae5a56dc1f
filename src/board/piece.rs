//! Colours, kinds and pieces.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use super::Bitboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    pub const BOTH: [Colour; 2] = [Colour::White, Colour::Black];

    /// 1 for White and -1 for Black: the way its pawns go, and how it counts in a score.
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    /// A letter in this colour's case, as FEN writes it.
    pub fn case(self, letter: char) -> char {
        match self {
            Colour::White => letter.to_ascii_uppercase(),
            Colour::Black => letter.to_ascii_lowercase(),
        }
    }

    pub fn of_case(letter: char) -> Colour {
        if letter.is_ascii_lowercase() { Colour::Black } else { Colour::White }
    }
}

impl Not for Colour {
    type Output = Colour;

    fn not(self) -> Colour {
        match self {
            Colour::White => Colour::Black,
            Colour::Black => Colour::White,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["White", "Black"][*self])
    }
}

impl<T> Index<Colour> for [T; 2] {
    type Output = T;

    fn index(&self, colour: Colour) -> &T {
        &self[colour as usize]
    }
}

impl<T> IndexMut<Colour> for [T; 2] {
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self[colour as usize]
    }
}

/// A type of piece, by its number in its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u8);

// The numbers of the chessmen in chess. Any other game says which of its kinds has which role.
pub const PAWN: Kind = Kind(0);
pub const KNIGHT: Kind = Kind(1);
pub const BISHOP: Kind = Kind(2);
pub const ROOK: Kind = Kind(3);
pub const QUEEN: Kind = Kind(4);
pub const KING: Kind = Kind(5);

impl Kind {
    /// The most kinds that one game can have: one for each letter.
    pub const MOST: usize = 26;
    /// The size of a table by kind. It is a power of two, so that a look-up needs no bounds check.
    pub const LIMIT: usize = 32;

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn of(self, colour: Colour) -> Piece {
        Piece { colour, kind: self }
    }
}

/// Some kinds, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kinds(pub u32);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);

    pub const fn of(kind: Kind) -> Kinds {
        Kinds(1 << (kind.index() % Kind::LIMIT))
    }

    pub const fn contains(self, kind: Kind) -> bool {
        self.intersects(Kinds::of(kind))
    }

    pub const fn intersects(self, other: Kinds) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn and(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }

    pub const fn without(self, other: Kinds) -> Kinds {
        Kinds(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Bitboard([self.0.into()]).into_iter().map(|bit| Kind(bit.0))
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Kinds {
        kinds.into_iter().map(Kinds::of).fold(Kinds::NONE, Kinds::and)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub colour: Colour,
    pub kind: Kind,
}

impl Piece {
    pub const LIMIT: usize = 2 * Kind::LIMIT;

    pub const fn index(self) -> usize {
        (2 * self.kind.index() + self.colour as usize) % Piece::LIMIT
    }
}
