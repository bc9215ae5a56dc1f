//! Files of positions, a line each: opening books and perft suites.

pub mod suite;

/// The FEN of each line of a book, with the line's number.
pub fn fens(text: &str) -> impl Iterator<Item = (String, usize)> {
    text.lines().map(fen_of).zip(1..).filter(|(fen, _)| !fen.is_empty() && !fen.starts_with('#'))
}

/// A record's operations start with a word of letters after the fourth field.
fn fen_of(line: &str) -> String {
    let words = line.split(';').next().unwrap_or_default().split_whitespace().enumerate();
    let is_field =
        |&(index, word): &(usize, &str)| index < 4 || word.contains('=') || !word.starts_with(char::is_alphabetic);
    words.take_while(is_field).map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}
