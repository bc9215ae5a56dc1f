//! The six instances of [`Position`](super::Position), and so of the search, that serve every game.
//!
//! What an instance fixes, the compiler folds away. A game gets the first that fits it.

use crate::board::{Bitboard, Kind, Plain, Shape};

use super::MOST_CELLS;
use super::annex::Annex;

pub trait Instance: Shape {
    type Cells: Plain + Default + AsRef<[u32]> + AsMut<[u32]>;
    /// One in a general instance, and none in the others.
    type Annexes: Plain + AsRef<[Annex<Self::Set, Self::Mailbox>]> + AsMut<[Annex<Self::Set, Self::Mailbox>]>;

    const NEW_ANNEXES: Self::Annexes;

    /// The board is 8×8, and its six kinds move as in chess.
    const CHESSMEN: bool;
    /// All rules are FIDE's, but for hands and counted checks. No list of mechanics is looked at in play.
    const FIDE: bool;
    /// There may be pieces in hand.
    const HANDS: bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fide<const HANDS: bool>;

pub type Chess = Fide<false>;
pub type ChessWithHands = Fide<true>;

/// The board and men of chess, under any rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chessmen;

/// Any game whose bitboards take so many words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct General<const WORDS: usize>;

macro_rules! storage {
    ($kinds:expr, $words:expr) => {
        type Set = Bitboard<$words>;
        type ByKind<T: Plain> = [T; $kinds];
        type Mailbox = [[Kind; 64]; $words];

        const EMPTY_MAILBOX: Self::Mailbox = [[Kind(0); 64]; $words];

        fn by_kind<T: Plain>(value: T) -> Self::ByKind<T> {
            [value; $kinds]
        }
    };
}

impl<const HANDS: bool> Shape for Fide<HANDS> {
    storage!(6, 1);
}

impl<const HANDS: bool> Instance for Fide<HANDS> {
    type Cells = [u32; 0];
    type Annexes = [Annex<Self::Set, Self::Mailbox>; 0];

    const NEW_ANNEXES: Self::Annexes = [];
    const CHESSMEN: bool = true;
    const FIDE: bool = true;
    const HANDS: bool = HANDS;
}

impl Shape for Chessmen {
    storage!(6, 1);
}

impl Instance for Chessmen {
    type Cells = [u32; MOST_CELLS];
    type Annexes = [Annex<Self::Set, Self::Mailbox>; 0];

    const NEW_ANNEXES: Self::Annexes = [];
    const CHESSMEN: bool = true;
    const FIDE: bool = false;
    const HANDS: bool = true;
}

impl<const WORDS: usize> Shape for General<WORDS> {
    storage!(Kind::MOST, WORDS);
}

impl<const WORDS: usize> Instance for General<WORDS> {
    type Cells = [u32; MOST_CELLS];
    type Annexes = [Annex<Self::Set, Self::Mailbox>; 1];

    const NEW_ANNEXES: Self::Annexes = [Annex::new(Bitboard([0; WORDS]), Self::EMPTY_MAILBOX)];
    const CHESSMEN: bool = false;
    const FIDE: bool = false;
    const HANDS: bool = true;
}
