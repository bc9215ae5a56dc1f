//! Where the games of a match start.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;

use crate::engine::{Settings, Status};

#[derive(Default)]
pub struct Openings {
    book: Vec<String>,
    /// Played by lot after the book's position.
    pub random_actions: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Opening {
    pub fen: Option<String>,
    pub actions: Vec<String>,
}

impl Openings {
    /// Reads a FEN or an EPD record from each line.
    pub fn read_book(&mut self, path: &Path, settings: &Settings) -> Result<()> {
        let text =
            std::fs::read_to_string(path).with_context(|| format!("cannot read the book '{}'", path.display()))?;
        let record = settings.open();
        for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            let fen = fen_of_epd(line);
            if !fen.is_empty() && !fen.starts_with('#') {
                let start = record
                    .restarted(Some(&fen))
                    .with_context(|| format!("line {} of '{}'", index + 1, path.display()))?;
                self.book.push(start.fen()?);
            }
        }
        ensure!(!self.book.is_empty(), "the book '{}' holds no position", path.display());
        Ok(())
    }

    pub fn draw(&self, settings: &Settings, rng: &mut StdRng) -> Result<Opening> {
        let fen = self.book.choose(rng).cloned().or_else(|| settings.game.drawn_start(rng));
        let mut record = settings.open().restarted(fen.as_deref())?;
        let mut opening = Opening { fen: fen.and_then(|_| record.fen().ok()), actions: Vec::new() };
        for _ in 0..self.random_actions {
            let Some(action) = record.draw_lot(rng) else { break };
            record.act(&action)?;
            if matches!(record.status(), Status::Over(_)) {
                break;
            }
            opening.actions.push(action);
        }
        Ok(opening)
    }
}

/// An EPD record's operations start with a word of letters after the fourth field.
fn fen_of_epd(line: &str) -> String {
    let words = line.split(';').next().unwrap_or_default().split_whitespace().enumerate();
    let is_field =
        |&(index, word): &(usize, &str)| index < 4 || word.contains('=') || !word.starts_with(char::is_alphabetic);
    words.take_while(is_field).map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}
