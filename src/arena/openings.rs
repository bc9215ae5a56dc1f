//! Where the games of a match start.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;

use crate::engine::{Record, Settings, Status};
use crate::{epd, pgn, text_file};

#[derive(Debug, Default)]
pub struct Openings {
    book: Vec<Opening>,
    /// Whether the book is gone through in its order, and not by lot.
    pub is_sequential: bool,
    /// Played by lot after the book's position.
    pub random_actions: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Opening {
    pub fen: Option<String>,
    pub actions: Vec<String>,
}

impl Openings {
    /// Reads the first `plies` actions of each game of a PGN file, or a FEN or an EPD record from each line.
    pub fn read_book(&mut self, path: &Path, settings: &Settings, plies: usize) -> Result<()> {
        let read = || {
            let text = text_file::read(path)?;
            let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
                || text.trim_start().starts_with('[');
            let book = if is_pgn { read_games(&text, settings, plies) } else { read_positions(&text, settings) }?;
            ensure!(!book.is_empty(), "it holds no position");
            Ok(book)
        };
        self.book = read().with_context(|| format!("cannot read the book '{}'", path.display()))?;
        Ok(())
    }

    pub fn draw(&self, settings: &Settings, pair: u64, rng: &mut StdRng) -> Result<Opening> {
        let in_order = (pair as usize).checked_rem(self.book.len()).filter(|_| self.is_sequential);
        let line = in_order.map_or_else(|| self.book.choose(rng), |index| self.book.get(index)).cloned();
        let Opening { fen, actions } =
            line.unwrap_or_else(|| Opening { fen: settings.game.drawn_start(rng), actions: Vec::new() });
        let mut record = settings.open().restarted(fen.as_deref())?;
        let fen = fen.map(|_| record.fen()).transpose()?;
        record.act_all(&actions)?;
        for _ in 0..self.random_actions {
            record.draw_lot(rng).iter().try_for_each(|action| record.act(action))?;
        }
        take_back_ending(&mut *record);
        // In fog, both sides know the position that a game starts from, and nothing after it.
        Ok(match record.has_fog() && record.length() > 0 {
            true => Opening { fen: Some(record.fen()?), actions: Vec::new() },
            false => Opening { fen, actions: record.told(None) },
        })
    }
}

fn take_back_ending(record: &mut dyn Record) {
    while record.length() > 0 && matches!(record.status(), Status::Over(_)) {
        record.truncate(record.length() - 1);
    }
}

fn read_games(text: &str, settings: &Settings, plies: usize) -> Result<Vec<Opening>> {
    let read = |game: &pgn::Game| {
        let (own, wanted) = (game.settings(*settings)?, settings.game);
        // The openings of chess serve its relatives too.
        let is_fit = [wanted, Settings::default().game].contains(&own.game) && own.setup == settings.setup;
        ensure!(
            is_fit,
            "line {}: this is a game of {}, with its own options, and the match is {}",
            game.line,
            own.game.name,
            wanted.name
        );
        let pgn::Replay { fen, record } = game.replay(settings, plies)?;
        Ok(Opening { fen, actions: record.told(None) })
    };
    pgn::read(text)?.iter().map(read).collect()
}

fn read_positions(text: &str, settings: &Settings) -> Result<Vec<Opening>> {
    let start = settings.open();
    let read = |(fen, line): (String, usize)| {
        let fen = start.restarted(Some(&fen)).with_context(|| format!("line {line}"))?.fen()?;
        Ok(Opening { fen: Some(fen), actions: Vec::new() })
    };
    epd::fens(text).map(read).collect()
}
