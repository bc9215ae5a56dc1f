//! Opening books in Polyglot's format: a tree of weighted moves, found by the position's key.

use std::collections::{BinaryHeap, HashSet};

use anyhow::{Error, Result, ensure};
use polyglot_book_rs::polyglot_hash_from_fen;

use super::openings::Opening;
use crate::engine::{Record, Settings, Spot};

/// A key, a move, its weight, and four bytes for learning, all big-endian.
type BookEntry = [u8; 16];

const USUAL_PLIES: usize = 16;
const MOST_LINES: usize = 5000;

/// The likeliest lines from the start, each to so many plies or to its end.
pub fn lines(bytes: &[u8], settings: &Settings, plies: usize) -> Result<Vec<Opening>> {
    let (entries, rest) = bytes.as_chunks::<16>();
    ensure!(rest.is_empty() && entries.is_sorted_by_key(key_of), "it is damaged, or is not in Polyglot's format");
    let plies = if plies == usize::MAX { USUAL_PLIES } else { plies };
    // The keys are those of chess, whose openings serve its relatives too.
    let (chess, game) = (Settings::default().open(), settings.open());
    let mut open = BinaryHeap::from([(u64::MAX, Vec::<String>::new())]);
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    while let Some((likelihood, actions)) = open.pop().filter(|_| lines.len() < MOST_LINES) {
        let record = chess.replayed(None, &actions)?;
        let key = key(&*record)?;
        if !seen.insert(key) {
            continue;
        }
        let moves = if actions.len() < plies { moves(entries, key, &*record) } else { Vec::new() };
        let total: u64 = moves.iter().map(|(_, weight)| weight).sum();
        if moves.is_empty() && !actions.is_empty() {
            lines.extend(game.replayed(None, &actions).map(|line| Opening { fen: None, actions: line.told(None) }));
        }
        open.extend(
            moves.into_iter().map(|(action, weight)| (likelihood / total * weight, [&actions[..], &[action]].concat())),
        );
    }
    ensure!(!lines.is_empty(), "it has no line from the start of chess that is legal in {}", settings.game.name);
    Ok(lines)
}

fn key_of(entry: &BookEntry) -> u64 {
    u64::from_be_bytes(*entry.first_chunk().expect("an entry is longer than its key"))
}

/// The format counts an en passant square only if a pawn can take there, and so do our FENs.
fn key(record: &dyn Record) -> Result<u64> {
    polyglot_hash_from_fen(&record.fen()?).map_err(Error::msg)
}

/// A move without weight is never to be played. One that is not legal belongs to another position with this key.
fn moves(entries: &[BookEntry], key: u64, record: &dyn Record) -> Vec<(String, u64)> {
    let read = |entry: &BookEntry| {
        let [bits, weight] = [8, 10].map(|at| usize::from(u16::from_be_bytes([entry[at], entry[at + 1]])));
        let [from, to] = [bits >> 6, bits].map(|square| Spot { file: square & 7, rank: square >> 3 & 7 });
        let promotion = ["", "n", "b", "r", "q"].get(bits >> 12 & 7).filter(|_| weight > 0)?;
        Some((record.respell(&format!("{from}{to}{promotion}")).ok()?, weight as u64))
    };
    let first = entries.partition_point(|entry| key_of(entry) < key);
    entries[first..].iter().take_while(|entry| key_of(entry) == key).filter_map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_are_those_of_the_formats_description() {
        for (actions, expected) in [
            ("e2e4", 0x823c_9b50_fd11_4196),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
            ("e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a_607c_a3f2_42c1),
            ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c81_23ea_7b06_7637),
        ] {
            let record =
                Settings::default().open().replayed(None, &crate::engine::Commas::Part.split(actions)).unwrap();
            assert_eq!(key(&*record).unwrap(), expected, "{actions}");
        }
    }
}
