//! The flags that say where the games of a match start.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};

use super::values::Words;
use crate::arena::{Opening, Openings, PlayerConfig, read_book};
use crate::cli::options::read_assignment;
use crate::engine::Settings;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Order {
    Random,
    Sequential,
}

#[derive(Args)]
pub struct BookFlags {
    /// Start from the lines of a PGN, FEN, EPD or Polyglot (.bin) book; or file=FILE order=random plies=8 start=1
    #[arg(long, visible_alias = "book", value_name = "FILE", help_heading = "Openings")]
    openings: Option<PathBuf>,
    /// The further words of cutechess-cli's form. If --openings took them itself, it would take the game's name too.
    #[arg(hide = true, requires = "openings", value_name = "NAME=VALUE", value_parser = read_assignment)]
    book_words: Vec<(String, String)>,
    /// Start from this position
    #[arg(long, conflicts_with = "openings", help_heading = "Openings")]
    fen: Option<String>,
    /// Use only so many actions of each line of the book [default: all, or 16 of a Polyglot book]
    #[arg(long, value_name = "N", requires = "openings", help_heading = "Openings")]
    plies: Option<usize>,
    /// The order in which the book is used [default: random, or sequential with file=]
    #[arg(long, help_heading = "Openings")]
    order: Option<Order>,
    /// Then play so many random actions [default: 2 without a book or FEN, and more where games would repeat]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    random_plies: Option<u16>,
}

impl BookFlags {
    pub fn openings(&self, settings: &Settings, players: &[PlayerConfig; 2]) -> Result<Openings> {
        let (book, usual_order) = self.book(settings)?;
        // A book's lines are left as they are for players that can make a new game of an old opening.
        let players_vary = players.iter().any(PlayerConfig::varies);
        Ok(Openings {
            is_sequential: self.order.unwrap_or(usual_order) == Order::Sequential,
            random_actions: self.random_plies.unwrap_or(if book.is_empty() { 2 } else { 0 }).into(),
            may_grow: self.random_plies.is_none() && (book.is_empty() || !players_vary),
            book: book.into(),
        })
    }

    fn book(&self, settings: &Settings) -> Result<(Vec<Opening>, Order)> {
        let Some(path) = &self.openings else {
            return Ok((self.fen.iter().map(|fen| Opening::at(settings, fen)).collect::<Result<_>>()?, Order::Random));
        };
        let plies = self.plies.unwrap_or(usize::MAX);
        let first_word = path.to_str().filter(|_| !path.exists()).and_then(|word| read_assignment(word).ok());
        let Some(first_word) = first_word else {
            if let Some((name, _)) = self.book_words.first() {
                bail!("'{name}=' needs the book to be named as in --openings file={}", path.display());
            }
            return Ok((read_book(path, settings, plies)?, Order::Random));
        };
        let words = Some([&[first_word], &self.book_words[..]].concat());
        let words = Words::of("openings", &words, &["file", "format", "order", "plies", "start"])?;
        let (words, file) =
            words.and_then(|words| Some((words, words.value("file")?))).context("--openings needs file=FILE")?;
        // The file itself shows its format.
        words.choice("format", &[("pgn", ()), ("epd", ())])?;
        let mut book = read_book(file.as_ref(), settings, words.number("plies", plies, 0..=usize::MAX)?)?;
        let start = words.number("start", 1, 1..=book.len())?;
        book.rotate_left(start - 1);
        Ok((book, words.choice("order", &[("sequential", Order::Sequential), ("random", Order::Random)])?))
    }
}
