//! One square, and its name.

/// A bit's index in a bitboard. Its file and rank depend on the board's [`Grid`](super::Grid).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub u8);

impl Square {
    /// The most squares that a bitboard holds.
    pub const LIMIT: usize = 256;

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square `by` indices on. The caller knows that it is on the board.
    pub const fn plus(self, by: i32) -> Square {
        Square((self.0 as i32 + by) as u8)
    }
}

/// Reads a name such as `e4` from the front of `text`. Returns the file and rank, each from 0, and the rest.
pub fn split_square_name(text: &str) -> Option<((u8, u8), &str)> {
    let file = text.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let rank = text[1..=digits].parse::<u8>().ok()?.checked_sub(1)?;
    Some(((file, rank), &text[1 + digits..]))
}
