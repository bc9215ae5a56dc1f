//! A state as a player sees it, for front ends that know no rules.

use std::fmt;

use super::{Cards, Seat};
use crate::board::Colour;

/// More pieces of one kind than this are counted, and not spelt out.
const LONGEST_HAND: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Its letter, in the case of its colour.
    pub piece: Option<char>,
    /// For a piece that is turned over as in shogi, the letter of its other side.
    pub unpromoted: Option<char>,
    /// `~` for a promoted piece, `*` for a wall, or a sign of the game's own.
    pub mark: Option<char>,
    pub is_dark: bool,
    pub is_checked: bool,
}

/// One player's line on a score pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub seat: Seat,
    pub banked: u8,
    pub at_stake: u8,
    pub goal: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// The ranks from White's side, each from the a-file. Empty in a game without a board.
    pub rows: Vec<Vec<Cell>>,
    /// The letters of White's and Black's pieces in hand.
    pub hands: Option<[String; 2]>,
    /// Whether the one wall is a duck, which moves.
    pub has_duck: bool,
    /// The letters of pieces that are off the board, but in no hand.
    pub away: String,
    /// The names of White's and Black's cards, with spaces between.
    pub cards: Option<[String; 2]>,
    /// The cards that lie face down.
    pub stack: Option<Cards>,
    pub standings: Vec<Standing>,
    /// Lines that explain the pieces.
    pub legend: Vec<String>,
    /// Lines about the game's own state.
    pub notes: Vec<String>,
    /// As in "White's turn, in check".
    pub turn: String,
}

impl Scene {
    pub fn is_check(&self) -> bool {
        self.rows.iter().flatten().any(|cell| cell.is_checked)
    }

    /// The board like a FEN's first field, with `?` for a dark square.
    pub fn view(&self) -> String {
        let sign = |cell: &Cell| {
            if cell.is_dark {
                Some("?".into())
            } else {
                Some(cell.piece.into_iter().chain(cell.mark.filter(|&mark| mark == '~')).collect())
                    .filter(|_| cell.piece.is_some())
            }
        };
        board_text(self.rows.iter().map(|row| row.iter().map(sign)))
    }

    /// Everything but the board, in lines.
    pub fn captions(&self) -> Vec<String> {
        let owned = |texts: &Option<[String; 2]>, what| {
            let line = |(colour, text): (Colour, &String)| {
                let is_heap = text.len() > LONGEST_HAND && text.chars().all(|letter| text.starts_with(letter));
                match text.chars().next() {
                    None => format!("{colour}'s {what}: empty"),
                    Some(letter) if is_heap => format!("{colour}'s {what}: {} × {letter}", text.len()),
                    Some(_) => format!("{colour}'s {what}: {text}"),
                }
            };
            Colour::BOTH.into_iter().zip(texts.iter().flatten()).map(line).collect()
        };
        let standings =
            self.standings.iter().map(|line| format!("{}: {} of {}", line.seat, line.banked, line.goal)).collect();
        let stack =
            self.stack.iter().map(|cards| format!("Cards left: {} red, {} black", cards.red, cards.black)).collect();
        let parts: [Vec<String>; 6] = [
            owned(&self.hands, "hand"),
            self.legend.clone(),
            owned(&self.cards, "cards"),
            standings,
            stack,
            self.notes.clone(),
        ];
        parts.concat()
    }
}

/// The first field of a FEN, from the text of each square that is not empty, White's rank first.
pub fn board_text(rows: impl DoubleEndedIterator<Item = impl Iterator<Item = Option<String>>>) -> String {
    let run = |alike: &[Option<String>]| alike[0].clone().unwrap_or_else(|| alike.len().to_string());
    let rank = |row: Vec<Option<String>>| row.chunk_by(|a, b| a.is_none() && b.is_none()).map(run).collect::<String>();
    rows.rev().map(|row| rank(row.collect())).collect::<Vec<_>>().join("/")
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = |cell: &Cell| match cell {
            Cell { is_dark: true, .. } => "?".to_string(),
            Cell { piece: None, mark: None, .. } => ".".into(),
            Cell { unpromoted: Some(letter), .. } => format!("+{letter}"),
            _ => cell.piece.into_iter().chain(cell.mark).collect(),
        };
        for (rank, row) in self.rows.iter().enumerate().rev() {
            let cells: String = row.iter().map(|cell| format!("{:3}", sign(cell))).collect();
            writeln!(f, "{:>2}  {}", rank + 1, cells.trim_end())?;
        }
        if let Some(row) = self.rows.first() {
            writeln!(f, "  {}\n", ('a'..).take(row.len()).map(|file| format!("{file:>3}")).collect::<String>())?;
        }
        self.captions().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        f.write_str(&self.turn)
    }
}
