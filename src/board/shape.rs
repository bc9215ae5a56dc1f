//! The geometry of a board: its files, ranks and squares.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Bitboard, Colour, Kind, SquareSet};

/// A bit's index in a bitboard. Its file and rank depend on the board's [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub u8);

impl Square {
    /// The most squares that a bitboard holds.
    pub const LIMIT: usize = 192;

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square `by` indices on. The caller knows that it is on the board.
    pub const fn plus(self, by: i32) -> Square {
        Square((self.0 as i32 + by) as u8)
    }
}

/// A board's size, and storage that fits it exactly, so that a small game copies few bytes.
pub trait Shape: Copy + Debug + Eq + Send + Sync + 'static {
    type Set: SquareSet;
    type ByKind<T: Cell>: Cell + AsRef<[T]> + AsMut<[T]>;
    type Mailbox: Cell;

    const FILES: i32;
    const RANKS: i32;
    const KINDS: u8;
    /// The difference in index between a square and the one above it.
    const STRIDE: i32;
    const AREA: Self::Set;
    const FIRST_FILE: Self::Set;
    const FIRST_RANK: Self::Set;
    const EMPTY_MAILBOX: Self::Mailbox;

    fn by_kind<T: Cell>(value: T) -> Self::ByKind<T>;
    fn read(mailbox: &Self::Mailbox, square: Square) -> Kind;
    fn write(mailbox: &mut Self::Mailbox, square: Square, kind: Kind);

    fn kinds() -> impl DoubleEndedIterator<Item = Kind> {
        (0..Self::KINDS).map(Kind)
    }

    fn square(file: i32, rank: i32) -> Square {
        Square((rank * Self::STRIDE + file) as u8)
    }

    fn file(square: Square) -> i32 {
        i32::from(square.0) % Self::STRIDE
    }

    fn rank(square: Square) -> i32 {
        i32::from(square.0) / Self::STRIDE
    }

    /// Turns a rank counted from White's side into one counted from `colour`'s, and back.
    fn mirrored(colour: Colour, rank: i32) -> i32 {
        if colour == Colour::White { rank } else { Self::RANKS - 1 - rank }
    }

    fn own_rank(colour: Colour, square: Square) -> i32 {
        Self::mirrored(colour, Self::rank(square))
    }

    /// The square on the other wing that mirrors this one.
    #[inline(always)]
    fn across(square: Square) -> Square {
        Self::square(Self::FILES - 1 - Self::file(square), Self::rank(square))
    }

    /// The index step towards the opponent's side.
    fn forward(colour: Colour) -> i32 {
        colour.sign() * Self::STRIDE
    }

    /// The square so many files and ranks away, if the board has one.
    fn offset(square: Square, (files, ranks): (i32, i32)) -> Option<Square> {
        let (file, rank) = (Self::file(square) + files, Self::rank(square) + ranks);
        ((0..Self::FILES).contains(&file) && (0..Self::RANKS).contains(&rank)).then(|| Self::square(file, rank))
    }

    /// The files and ranks that lead from one square to another.
    fn vector(from: Square, to: Square) -> (i32, i32) {
        (Self::file(to) - Self::file(from), Self::rank(to) - Self::rank(from))
    }

    /// The distance in king's steps.
    fn distance(from: Square, to: Square) -> i32 {
        let (files, ranks) = Self::vector(from, to);
        files.abs().max(ranks.abs())
    }

    fn file_set(file: i32) -> Self::Set {
        Self::FIRST_FILE.shifted(file)
    }

    /// A rank, counted from 0 at `colour`'s side.
    #[inline(always)]
    fn rank_set(colour: Colour, rank: i32) -> Self::Set {
        let start = Self::mirrored(colour, rank) * Self::STRIDE;
        (0..start / 64 * 2).fold(Self::FIRST_RANK.shifted(start % 64), |set, _| set.shifted(32))
    }

    #[inline(always)]
    fn last_rank(colour: Colour) -> Self::Set {
        Self::rank_set(!colour, 0)
    }

    /// The squares directly left and right of a set's.
    #[inline(always)]
    fn beside(set: Self::Set) -> Self::Set {
        ((set & !Self::FIRST_FILE).shifted(-1) | set.shifted(1) & !Self::FIRST_FILE) & Self::AREA
    }

    /// The squares one rank nearer to `colour`'s opponent.
    #[inline(always)]
    fn ahead(colour: Colour, set: Self::Set) -> Self::Set {
        Self::AREA & if colour == Colour::White { set.shifted(Self::STRIDE) } else { set.shifted(-Self::STRIDE) }
    }

    /// A set's squares and all that touch them.
    #[inline(always)]
    fn around(set: Self::Set) -> Self::Set {
        let row = set | Self::beside(set);
        row | Self::ahead(Colour::White, row) | Self::ahead(Colour::Black, row)
    }

    fn name(square: Square) -> String {
        format!("{}{}", Self::file_letter(Self::file(square)), Self::rank(square) + 1)
    }

    fn file_letter(file: i32) -> char {
        char::from(b'a' + file as u8)
    }

    /// Reads a square from the front of `text`, and returns it with the rest.
    fn split_square(text: &str) -> Option<(Square, &str)> {
        let file = text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
        let rank: u8 = text[1..=digits].parse().ok()?;
        Some((Self::offset(Square(0), (file.into(), i32::from(rank) - 1))?, &text[1 + digits..]))
    }

    fn parse_square(text: &str) -> Option<Square> {
        Self::split_square(text).and_then(|(square, rest)| rest.is_empty().then_some(square))
    }
}

/// Plain data that a position can hold.
pub trait Cell: Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Cell for T {}

/// A rectangle for `KINDS` kinds of piece. One word holds up to 8×8; three hold up to 16×12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<const FILES: i32, const RANKS: i32, const KINDS: usize, const WORDS: usize = 1>;

pub type Standard = Grid<8, 8, 6>;

impl<const FILES: i32, const RANKS: i32, const KINDS: usize, const WORDS: usize> Grid<FILES, RANKS, KINDS, WORDS> {
    const fn corner(files: i32, ranks: i32) -> Bitboard<WORDS> {
        let mut words = [0; WORDS];
        let mut start = 0;
        while start < ranks * Self::STRIDE {
            words[start as usize / 64] |= ((1 << files) - 1) << (start % 64);
            start += Self::STRIDE;
        }
        Bitboard(words)
    }
}

impl<const FILES: i32, const RANKS: i32, const KINDS: usize, const WORDS: usize> Shape
    for Grid<FILES, RANKS, KINDS, WORDS>
{
    type Set = Bitboard<WORDS>;
    type ByKind<T: Cell> = [T; KINDS];
    type Mailbox = [[Kind; 64]; WORDS];

    const FILES: i32 = FILES;
    const RANKS: i32 = RANKS;
    const KINDS: u8 = KINDS as u8;
    const STRIDE: i32 = if WORDS == 1 { 8 } else { 16 };
    const AREA: Self::Set = Self::corner(FILES, RANKS);
    const FIRST_FILE: Self::Set = Self::corner(1, RANKS);
    const FIRST_RANK: Self::Set = Self::corner(FILES, 1);
    const EMPTY_MAILBOX: Self::Mailbox = [[Kind(0); 64]; WORDS];

    fn by_kind<T: Cell>(value: T) -> [T; KINDS] {
        [value; KINDS]
    }

    #[inline(always)]
    fn read(mailbox: &Self::Mailbox, square: Square) -> Kind {
        mailbox[square.index() / 64 % WORDS][square.index() % 64]
    }

    #[inline(always)]
    fn write(mailbox: &mut Self::Mailbox, square: Square, kind: Kind) {
        mailbox[square.index() / 64 % WORDS][square.index() % 64] = kind;
    }
}
