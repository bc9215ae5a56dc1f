//! Reads the first field of a FEN into letters on squares, before anything is known of the pieces.

use anyhow::{Context, Result, ensure};

use crate::board::{Grid, Square};

/// In a piece's place, the sign of a square that is closed to all.
pub const WALL: char = '*';

#[derive(Clone, Copy)]
pub struct Placed {
    pub square: Square,
    pub letter: char,
    /// Whether `~` marks it as a promoted pawn.
    pub is_promoted: bool,
    /// Whether `+` says that it is turned over, as in shogi.
    pub is_turned: bool,
}

pub struct Placement<'a> {
    pub letters: Vec<Placed>,
    pub hand: &'a str,
}

/// The hand is in brackets or, as lichess writes it in a game that has hands, one more rank.
pub fn read_placement<'a>(grid: &Grid, field: &'a str, has_hands: bool) -> Result<Placement<'a>> {
    let ranks = grid.ranks as usize;
    let (board, hand) = match field.split_once('[') {
        Some((board, hand)) => (board, hand.strip_suffix(']').with_context(|| format!("'[{hand}' lacks its ']'"))?),
        None if has_hands && field.matches('/').count() == ranks => field.rsplit_once('/').unwrap_or_default(),
        None => (field, ""),
    };
    let rows: Vec<&str> = board.split('/').collect();
    ensure!(rows.len() == ranks, "'{board}' has {} ranks, but this board has {ranks}", rows.len());
    let mut letters = Vec::new();
    for (rank, row) in (0..).zip(rows.into_iter().rev()) {
        read_rank(grid, rank, row, &mut letters)?;
    }
    Ok(Placement { letters, hand })
}

fn read_rank(grid: &Grid, rank: i32, row: &str, letters: &mut Vec<Placed>) -> Result<()> {
    let misfit = || format!("the rank '{row}' does not have {} squares", grid.files);
    let mut rest = row;
    let mut file = 0;
    while let Some(letter) = rest.chars().next() {
        ensure!(file < grid.files, misfit());
        if letter.is_ascii_digit() {
            let (digits, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            file += i32::from(digits.parse::<u8>().ok().with_context(misfit)?);
            rest = tail;
        } else {
            let is_turned = letter == '+';
            let mut signs = rest[usize::from(is_turned)..].chars();
            let letter = signs.next().with_context(|| format!("no piece follows the '+' in '{row}'"))?;
            let tail = signs.as_str();
            letters.push(Placed {
                square: grid.square(file, rank),
                letter,
                is_promoted: tail.starts_with('~'),
                is_turned,
            });
            rest = tail.strip_prefix('~').unwrap_or(tail);
            file += 1;
        }
    }
    ensure!(file == grid.files, misfit());
    Ok(())
}
