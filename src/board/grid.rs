//! The geometry of a board: its files, ranks and squares.

use super::{Bitboard, Colour, Region, Square, SquareSet, split_square_name};

/// A rectangle. A rank takes 8 bits of one word up to 8×8, 12 bits of two words up to 12×10, and else 16 bits of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub files: i32,
    pub ranks: i32,
    /// The bits that a rank takes.
    stride: i32,
    /// 65,536 over the stride, rounded up, to divide by multiplying.
    reciprocal: i32,
    area: Region,
    first_file: Region,
    /// White's and Black's.
    home_ranks: [Region; 2],
}

impl Grid {
    pub const MOST_FILES: i32 = 15;
    pub const MOST_RANKS: i32 = 15;
    /// The king's eight steps, in files and ranks.
    pub const DIRECTIONS: [(i32, i32); 8] = [(1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1)];
    pub const CHESS: Grid = Grid::new(8, 8);

    pub const fn new(files: i32, ranks: i32) -> Grid {
        let stride = match (files, ranks) {
            (..=8, ..=8) => 8,
            (..=12, ..=10) => 12,
            _ => 16,
        };
        Grid {
            files,
            ranks,
            stride,
            reciprocal: (65_535 + stride) / stride,
            area: block(stride, files, 0, ranks),
            first_file: block(stride, 1, 0, ranks),
            home_ranks: [block(stride, files, 0, 1), block(stride, files, ranks - 1, ranks)],
        }
    }

    /// How many words a bitboard of it takes.
    pub const fn words(&self) -> usize {
        1 << (self.stride / 4 - 2)
    }

    #[inline(always)]
    pub fn square(&self, file: i32, rank: i32) -> Square {
        Square((rank * self.stride + file) as u8)
    }

    #[inline(always)]
    pub fn file(&self, square: Square) -> i32 {
        i32::from(square.0) - self.rank(square) * self.stride
    }

    #[inline(always)]
    pub fn rank(&self, square: Square) -> i32 {
        (i32::from(square.0) * self.reciprocal) >> 16
    }

    /// A square's rank, counted from 0 at `colour`'s side.
    #[inline(always)]
    pub fn relative_rank(&self, colour: Colour, square: Square) -> i32 {
        if colour == Colour::White { self.rank(square) } else { self.ranks - 1 - self.rank(square) }
    }

    /// The square on the same file that is as far from White's side as this one is from `colour`'s.
    #[inline(always)]
    pub fn relative_square(&self, colour: Colour, square: Square) -> Square {
        self.square(self.file(square), self.relative_rank(colour, square))
    }

    /// The square on the other wing that mirrors this one.
    #[inline(always)]
    pub fn across(&self, square: Square) -> Square {
        self.square(self.files - 1 - self.file(square), self.rank(square))
    }

    pub fn is_dark(&self, square: Square) -> bool {
        (self.file(square) + self.rank(square)) % 2 == 0
    }

    /// The square so many files and ranks away, if the board has one.
    #[inline]
    pub fn offset(&self, square: Square, (files, ranks): (i32, i32)) -> Option<Square> {
        let file = self.file(square) + files;
        let rank = self.rank(square) + ranks;
        ((0..self.files).contains(&file) && (0..self.ranks).contains(&rank)).then(|| self.square(file, rank))
    }

    /// The files and ranks that lead from one square to another.
    #[inline(always)]
    pub fn vector(&self, from: Square, to: Square) -> (i32, i32) {
        (self.file(to) - self.file(from), self.rank(to) - self.rank(from))
    }

    /// The distance in king's steps.
    #[inline(always)]
    pub fn distance(&self, from: Square, to: Square) -> i32 {
        let (files, ranks) = self.vector(from, to);
        files.abs().max(ranks.abs())
    }

    #[inline(always)]
    pub fn area<B: SquareSet>(&self) -> B {
        B::from_region(&self.area)
    }

    /// The squares that pass a test.
    pub fn region(&self, keep: impl FnMut(Square) -> bool) -> Region {
        self.area.retain(keep)
    }

    #[inline(always)]
    pub fn file_set<B: SquareSet>(&self, file: i32) -> B {
        B::from_region(&self.first_file).shifted(file)
    }

    #[inline(always)]
    pub fn first_rank<B: SquareSet>(&self, colour: Colour) -> B {
        B::from_region(&self.home_ranks[colour])
    }

    #[inline(always)]
    pub fn last_rank<B: SquareSet>(&self, colour: Colour) -> B {
        self.first_rank(!colour)
    }

    /// A rank, counted from 0 at `colour`'s side.
    pub fn rank_set(&self, colour: Colour, rank: i32) -> Region {
        self.region(|square| self.relative_rank(colour, square) == rank)
    }

    /// The squares one king's step on from a set's, in one direction.
    #[inline(always)]
    pub fn stepped<B: SquareSet>(&self, set: B, (files, ranks): (i32, i32)) -> B {
        let inner = !self.file_set::<B>(0);
        let moved = if files < 0 { set & inner } else { set }.shifted(ranks * B::STRIDE + files);
        self.area::<B>() & if files > 0 { moved & inner } else { moved }
    }

    /// The squares that share an edge with one of a set's.
    #[inline(always)]
    pub fn bordering<B: SquareSet>(&self, set: B) -> B {
        self.beside(set) | self.ahead(Colour::White, set) | self.ahead(Colour::Black, set)
    }

    /// The squares directly left and right of a set's.
    #[inline(always)]
    pub fn beside<B: SquareSet>(&self, set: B) -> B {
        let inner = !self.file_set::<B>(0);
        ((set & inner).shifted(-1) | set.shifted(1) & inner) & self.area()
    }

    /// The squares one rank nearer to `colour`'s opponent.
    #[inline(always)]
    pub fn ahead<B: SquareSet>(&self, colour: Colour, set: B) -> B {
        self.area::<B>() & if colour == Colour::White { set.shifted(B::STRIDE) } else { set.shifted(-B::STRIDE) }
    }

    /// All squares ahead of these on their files.
    #[inline(always)]
    pub fn fronts<B: SquareSet>(&self, colour: Colour, set: B) -> B {
        let mut fronts = self.ahead(colour, set);
        let mut step = B::STRIDE;
        let mut filled = 1;
        while filled < self.ranks - 1 {
            fronts |= if colour == Colour::White { fronts.shifted(step) } else { fronts.shifted(-step) };
            filled += step / B::STRIDE;
            step = (2 * step).min(63 / B::STRIDE * B::STRIDE);
        }
        fronts & self.area::<B>()
    }

    #[inline(always)]
    pub fn whole_files<B: SquareSet>(&self, set: B) -> B {
        set | self.fronts(Colour::White, set) | self.fronts(Colour::Black, set)
    }

    /// The pawns that none of the opponent's can block or capture on their way.
    #[inline(always)]
    pub fn passers<B: SquareSet>(&self, colour: Colour, pawns: B, opposing: B) -> B {
        let barred = self.fronts(!colour, opposing);
        pawns & !(barred | self.beside(barred))
    }

    /// What the pawns of chess would attack from these squares.
    #[inline(always)]
    pub fn diagonally_ahead<B: SquareSet>(&self, colour: Colour, set: B) -> B {
        self.beside(self.ahead(colour, set))
    }

    /// A set's squares and all that touch them.
    #[inline(always)]
    pub fn around<B: SquareSet>(&self, set: B) -> B {
        let row = set | self.beside(set);
        row | self.ahead(Colour::White, row) | self.ahead(Colour::Black, row)
    }

    /// The squares, a rank at a time from White's side.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = impl Iterator<Item = Square>> {
        (0..self.ranks).map(move |rank| (0..self.files).map(move |file| self.square(file, rank)))
    }

    pub fn name(&self, square: Square) -> String {
        format!("{}{}", self.file_letter(square), self.rank(square) + 1)
    }

    /// The names in a row, as in `e2e4`.
    pub fn names(&self, squares: &[Square]) -> String {
        squares.iter().map(|&square| self.name(square)).collect()
    }

    pub fn file_letter(&self, square: Square) -> char {
        char::from(b'a' + self.file(square) as u8)
    }

    /// Reads a square from the front of `text`, and returns it with the rest.
    pub fn split_square<'a>(&self, text: &'a str) -> Option<(Square, &'a str)> {
        let ((file, rank), rest) = split_square_name(text)?;
        Some((self.offset(Square(0), (file.into(), rank.into()))?, rest))
    }

    pub fn parse_square(&self, text: &str) -> Option<Square> {
        self.split_square(text).and_then(|(square, rest)| rest.is_empty().then_some(square))
    }
}

/// The first so many files of some ranks.
const fn block(stride: i32, files: i32, first_rank: i32, end_rank: i32) -> Region {
    let mut words = [0; 4];
    let mut index = first_rank * stride;
    while index < end_rank * stride {
        words[index as usize / 64] |= ((index % stride < files) as u64) << (index % 64);
        index += 1;
    }
    Bitboard(words)
}
