//! Starts with unlike material, from which results show what each piece is worth.

use rand::prelude::*;

use crate::engine::{Colour, Prospect, Record, board_text};
use crate::search::Style;

const TRIES: usize = 40;
const MOST_REMOVED: usize = 4;
/// A game with a greater lead, in hundredths of a pawn, has a result that tells little.
const GREATEST_LEAD: i32 = 250;

/// The text of each square, White's rank first.
type Rows = Vec<Vec<Option<String>>>;

/// The FEN of `start` without a few pieces. The engine's opinion only picks odds that are worth playing.
pub fn draw(start: &(dyn Record + 'static), style: Style, rng: &mut StdRng) -> Option<String> {
    let fen = start.fen().ok().filter(|_| start.layout().is_some())?;
    let (board, rest) = fen.split_at(fen.find(['[', ' '])?);
    let (rows, mut best) = (read_board(board), None::<(i32, String)>);
    for _ in 0..TRIES {
        let mut rows = rows.clone();
        let removed = Colour::BOTH.map(|side| remove_some(&mut rows, side, rng));
        let board = board_text(rows.into_iter().map(Vec::into_iter));
        let Some(record) = opened(start, &board, rest).filter(|_| removed[0] != removed[1]) else { continue };
        let lead = match record.static_prospect(&[], style) {
            Some(Prospect::Centipawns(lead)) => lead.abs(),
            Some(Prospect::Mate(_)) => continue,
            None => rng.random_range(0..=GREATEST_LEAD),
        };
        best = best.into_iter().chain([(lead, record.fen().ok()?)]).min();
        if lead <= GREATEST_LEAD {
            break;
        }
    }
    best.map(|(_, fen)| fen)
}

/// A piece's text is its letter, with any `+` before it and `~` after it.
fn read_board(board: &str) -> Rows {
    let read_row = |row: &str| {
        let is_one = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit() || *a == b'+' || *b == b'~';
        let squares = |text: &[u8]| {
            let text = String::from_utf8_lossy(text).into_owned();
            if text.starts_with('+') {
                vec![Some(text)]
            } else {
                text.parse().map_or(vec![Some(text)], |empty| vec![None; empty])
            }
        };
        row.as_bytes().chunk_by(is_one).flat_map(squares).collect()
    };
    board.split('/').rev().map(read_row).collect()
}

/// Draws by kind, so that a lone queen goes as often as a rook. Returns the letters, sorted and in one case.
fn remove_some(rows: &mut Rows, side: Colour, rng: &mut StdRng) -> Vec<String> {
    let is_ours =
        |text: &&String| text.chars().any(|letter| letter.is_ascii_alphabetic() && Colour::of_case(letter) == side);
    let mut removed = Vec::new();
    for _ in 0..rng.random_range(0..=MOST_REMOVED) {
        let mut pieces: Vec<String> = rows.iter().flatten().flatten().filter(is_ours).cloned().collect();
        pieces.sort();
        // Pawns are the measure of the rest, so the many are drawn more often.
        let kinds: Vec<&[String]> = pieces.chunk_by(|a, b| a == b).collect();
        let Ok(&kind) = kinds.choose_weighted(rng, |alike| alike.len() + 3) else { break };
        let squares = rows.iter_mut().flatten().filter(|square| square.as_ref() == Some(&kind[0]));
        removed.extend(squares.choose(rng).and_then(Option::take).map(|text| text.to_ascii_uppercase()));
    }
    removed.sort();
    removed
}

/// Castling is given up where its rook has gone. None without a king that the game needs.
fn opened(start: &dyn Record, board: &str, rest: &str) -> Option<Box<dyn Record>> {
    let fields: Vec<&str> = rest.split(' ').collect();
    let open = |rights: &str| {
        let fen = [&fields[..2], &[rights], &fields[3..]].concat().join(" ");
        start.restarted(Some(&format!("{board}{fen}"))).ok().filter(|record| record.status().outcome().is_none())
    };
    let rights = *fields.get(2)?;
    let kept: String = rights.chars().filter(|right| open(&right.to_string()).is_some()).collect();
    open(if kept.is_empty() { "-" } else { &kept })
}
