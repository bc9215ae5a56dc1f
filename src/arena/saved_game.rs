//! Finds the games of matches in a PGN file, among whatever else it holds, and reads them back.

use anyhow::{Context, Result};

use super::finished_game::{BOOK_COMMENT, GameResult, fingerprint};
use super::openings::Opening;
use crate::engine::{Colour, Settings};
use crate::pgn;

pub const EVENT: &str = "motley match";
const FIRST_TAG: &[u8] = b"[Event \"motley match\"]";
const RESULTS: [(&str, Option<Colour>); 3] =
    [("1-0", Some(Colour::White)), ("0-1", Some(Colour::Black)), ("1/2-1/2", None)];

/// A game of a match, parsed but not yet played through.
pub struct GameText {
    game: pgn::Game,
    opening_length: usize,
}

pub struct SavedGame {
    pub result: GameResult,
    pub opening: Opening,
}

impl GameText {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.game.tag(name)
    }

    pub fn seed(&self) -> Option<u64> {
        self.tag("Seed")?.parse().ok()
    }

    pub fn replay(&self, settings: &Settings) -> Result<SavedGame> {
        let read = || {
            let pgn::Replay { fen, record } = self.game.replay(settings, usize::MAX)?;
            let mut actions = record.told(None);
            let played = actions.split_off(self.opening_length.min(actions.len()));
            let fingerprint = fingerprint(&record.earlier(actions.len()).fen()?, played.iter());
            let result = self.result(fingerprint).context("it lacks a tag of ours")?;
            anyhow::Ok(SavedGame { result, opening: Opening { fen, actions } })
        };
        read().with_context(|| format!("cannot read the game of round {}", self.tag("Round").unwrap_or("?")))
    }

    fn result(&self, fingerprint: u64) -> Option<GameResult> {
        Some(GameResult {
            number: self.tag("Round")?.parse::<u64>().ok()?.checked_sub(1)?,
            winner: RESULTS.into_iter().find(|&(result, _)| self.tag("Result") == Some(result))?.1,
            reason: self.tag("Ending")?.into(),
            actions: self.tag("PlyCount")?.parse().ok()?,
            fingerprint,
        })
    }
}

/// The whole games of matches, and on two boards only the first board's. A damaged one is left out with a warning.
pub fn find_all(bytes: &[u8]) -> Vec<GameText> {
    let read = |start: usize| {
        let (length, is_whole) = extent(&bytes[start..]);
        let text = String::from_utf8_lossy(&bytes[start..start + length]);
        let Some(game) = pgn::read(&text).ok().and_then(|games| games.into_iter().next()).filter(|_| is_whole) else {
            log::warn!("a damaged game in the PGN file does not count");
            return None;
        };
        Some(GameText { game, opening_length: text.matches(&format!("{{{BOOK_COMMENT}}}")).count() })
    };
    starts(bytes).filter_map(read).filter(|game| game.tag("Board") != Some("2")).collect()
}

/// Leaves out a last game that a crash tore, if a match wrote it and nothing else follows it.
pub fn whole_games(mut bytes: &[u8]) -> &[u8] {
    let last_line = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    if FIRST_TAG.starts_with(&bytes[last_line..]) && (last_line == 0 || bytes[..last_line].ends_with(b"\n\n")) {
        bytes = &bytes[..last_line];
    }
    if let Some((start, false)) = last_game(bytes) {
        bytes = &bytes[..start];
    }
    // The second board is written first, and is no game without the other.
    if let Some((start, true)) = last_game(bytes)
        && String::from_utf8_lossy(&bytes[start..]).contains("\n[Board \"2\"]")
    {
        bytes = &bytes[..start];
    }
    bytes
}

/// The start of a match's game that ends the text, and whether it is whole.
fn last_game(bytes: &[u8]) -> Option<(usize, bool)> {
    let start = starts(bytes).next_back()?;
    let (length, is_whole) = extent(&bytes[start..]);
    bytes[start + length..].trim_ascii().is_empty().then_some((start, is_whole))
}

fn starts(bytes: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    (0..bytes.len()).filter(|&at| bytes[at] == b'[' && bytes[at..].starts_with(FIRST_TAG))
}

/// The length of the game that the text starts with, and whether it reaches its result before the next game.
fn extent(bytes: &[u8]) -> (usize, bool) {
    let is_result = |word: &[u8]| word == b"*" || RESULTS.iter().any(|(result, _)| word == result.as_bytes());
    let mut length = 0;
    let mut is_past_tags = false;
    for line in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
        if length > 0 && line.starts_with(b"[Event ") {
            break;
        }
        length += line.len();
        is_past_tags |= line.trim_ascii().first().is_some_and(|&first| first != b'[');
        if is_past_tags && line.split(u8::is_ascii_whitespace).any(is_result) {
            return (length, true);
        }
    }
    (length, false)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "[Event \"motley match\"]\n[Result \"1/2-1/2\"]\n\n1. e4 {book} e5\n2. d4 1/2-1/2\n\n";

    fn kept(text: &str) -> &str {
        &text[..whole_games(text.as_bytes()).len()]
    }

    #[test]
    fn a_game_torn_at_any_byte_is_cut_off() {
        let two_boards = GAME.replace("[Result", "[Board \"2\"]\n[Result") + GAME;
        for record in [GAME, &two_boards] {
            for length in 0..record.trim_end().len() {
                assert_eq!(kept(&format!("{GAME}{}", &record[..length])), GAME, "{length}");
            }
            assert_eq!(kept(record), record);
        }
    }

    #[test]
    fn a_whole_game_is_kept_with_any_line_ends() {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = GAME.repeat(2).replace('\n', line_end);
            assert_eq!(kept(&text), text);
            assert_eq!(find_all(text.as_bytes()).len(), 2);
        }
    }

    #[test]
    fn what_another_wrote_is_never_cut_off() {
        for text in [format!("{}\n\n[Event \"club\"]\n\n1. d4", &GAME[..52]), format!("{GAME}1. d4 {{unclosed")] {
            assert_eq!(kept(&text), text);
        }
    }
}
