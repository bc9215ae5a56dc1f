//! Where the games of a match may start: the book, and the random actions after it.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use rand::prelude::*;

use super::polyglot;
use crate::engine::{Record, Settings, Status};
use crate::{epd, pgn, text_file};

#[derive(Clone, Debug, Default)]
pub struct Openings {
    pub book: Arc<[Opening]>,
    /// Whether the book is used in its own order, and not shuffled.
    pub is_sequential: bool,
    /// Played at random after the book's position.
    pub random_actions: usize,
    /// Whether more random actions are played where an opening would otherwise repeat.
    pub may_grow: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Opening {
    pub fen: Option<String>,
    pub actions: Vec<String>,
}

/// An opening, with the FEN that it reaches.
type BookLine = (Opening, String);

impl Opening {
    /// The position of a FEN, as the game spells it.
    pub fn at(settings: &Settings, fen: &str) -> Result<Opening> {
        let record = settings.open().restarted(Some(fen)).context("the FEN is refused")?;
        if let Status::Over(outcome) = record.status() {
            bail!("in the position of the FEN the game is over ({})", outcome.reason);
        }
        Ok(Opening { fen: Some(record.fen()?), actions: Vec::new() })
    }
}

impl Openings {
    /// One opening at random, whatever was drawn before.
    pub fn draw(&self, settings: &Settings, rng: &mut StdRng) -> Result<Opening> {
        Ok(extend(settings, self.book.choose(rng), self.random_actions, rng)?.0)
    }
}

/// A line of the book, or else the start, followed by random actions. Returns the key of its position too.
pub fn extend(
    settings: &Settings,
    line: Option<&Opening>,
    random_actions: usize,
    rng: &mut StdRng,
) -> Result<(Opening, u64)> {
    let Opening { fen, actions } =
        line.cloned().unwrap_or_else(|| Opening { fen: settings.drawn_start(rng), actions: Vec::new() });
    let mut record = settings.open().restarted(fen.as_deref())?;
    let fen = fen.map(|_| record.fen()).transpose()?;
    record.act_all(&actions)?;
    for _ in 0..random_actions {
        record.draw_lot(rng).iter().try_for_each(|action| record.act(action))?;
    }
    take_back_ending(&mut *record);
    // In fog, both sides know the position that a game starts from, and nothing after it.
    let opening = match record.has_fog() && record.length() > 0 {
        true => Opening { fen: Some(record.fen()?), actions: Vec::new() },
        false => Opening { fen, actions: record.told(None) },
    };
    Ok((opening, position_key(&record.fen()?)))
}

fn take_back_ending(record: &mut dyn Record) {
    while record.length() > 0 && matches!(record.status(), Status::Over(_)) {
        record.truncate(record.length() - 1);
    }
}

/// Leaves out the move counters, so that transpositions have one key. Keys are never stored.
pub fn position_key(fen: &str) -> u64 {
    let is_counter = |field: &&str| fen.contains('/') && field.parse::<u64>().is_ok();
    let mut hasher = DefaultHasher::new();
    fen.split(' ').filter(|field| !is_counter(field)).for_each(|field| field.hash(&mut hasher));
    hasher.finish()
}

/// Reads the first `plies` actions of each line of a PGN or Polyglot book, or a FEN or an EPD record from each line.
/// Of the lines that reach one position, only the first is kept.
pub fn read_book(path: &Path, settings: &Settings, plies: usize) -> Result<Vec<Opening>> {
    let read = || {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin")) {
            return polyglot::lines(&text_file::bytes_of(&File::open(path)?)?, settings, plies);
        }
        let text = text_file::read(path)?;
        let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
            || text.trim_start().starts_with('[');
        let mut lines = if is_pgn { read_games(&text, settings, plies) } else { read_positions(&text, settings) }?;
        ensure!(!lines.is_empty(), "it holds no position");
        let mut positions = HashSet::new();
        lines.retain(|(_, fen)| positions.insert(position_key(fen)));
        Ok(lines.into_iter().map(|(opening, _)| opening).collect())
    };
    read().with_context(|| format!("cannot read the book '{}'", path.display()))
}

/// A game that cannot be played through is skipped with a warning, unless no other is left.
fn read_games(text: &str, settings: &Settings, plies: usize) -> Result<Vec<BookLine>> {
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
        Ok((Opening { fen, actions: record.told(None) }, record.fen()?))
    };
    readable(pgn::games(text).iter().zip(1..).map(|(game, number)| read(game).with_context(|| game.title(number))))
}

fn read_positions(text: &str, settings: &Settings) -> Result<Vec<BookLine>> {
    let start = settings.open();
    let read = |(fen, line): (String, usize)| {
        let fen = start.restarted(Some(&fen)).with_context(|| format!("line {line}"))?.fen()?;
        Ok((Opening { fen: Some(fen.clone()), actions: Vec::new() }, fen))
    };
    readable(epd::fens(text).map(read))
}

/// Skips and names each opening that cannot be read. If none can, the book is refused for the first fault.
fn readable(lines: impl Iterator<Item = Result<BookLine>>) -> Result<Vec<BookLine>> {
    let mut faults = Vec::new();
    let book: Vec<BookLine> = lines.filter_map(|line| line.map_err(|fault| faults.push(fault)).ok()).collect();
    if book.is_empty() && !faults.is_empty() {
        return Err(faults.swap_remove(0));
    }
    faults.iter().for_each(|fault| log::warn!("skipping {fault:#}"));
    Ok(book)
}
