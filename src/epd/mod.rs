//! Files of positions, a line each: opening books and perft suites.

mod record;
pub mod suite;

use record::Record;

/// The FEN of each line of a book, with the line's number.
pub fn fens(text: &str) -> impl Iterator<Item = (String, usize)> {
    text.lines().map(|line| Record::read(line).fen()).zip(1..).filter(|(fen, _)| !fen.is_empty())
}
