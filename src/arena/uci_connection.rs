//! A running UCI engine, and its options.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::process::{Dialogue, START_TIMEOUT};
use crate::engine::{Entry, GAME_OPTIONS, Settings, VARIANT_PATH, loaded_files};

pub const CHESS960: &str = "UCI_Chess960";

pub struct Connection {
    pub dialogue: Dialogue,
    /// Its `option` lines, in lower case.
    options: Vec<String>,
    /// Whether UCI_Chess960 was turned on for an opening.
    pub is_chess960: bool,
}

pub fn is_shuffled(game: &'static Entry) -> bool {
    Settings::from(game).open().layout().is_some_and(|layout| layout.is_shuffled)
}

impl Connection {
    pub fn open(command: &str, folder: Option<&Path>) -> Result<Connection> {
        let (dialogue, mut options) = (Dialogue::open(command, folder)?, Vec::new());
        let mut note = |line: &str| {
            options.extend((line.starts_with("option ") && options.len() < 1000).then(|| line.to_lowercase() + " "));
        };
        dialogue.ask("uci", "uciok", START_TIMEOUT, &mut note).context("it does not speak UCI")?;
        Ok(Connection { dialogue, options, is_chess960: false })
    }

    pub fn option(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|line| line.starts_with(&format!("option name {} type ", name.to_lowercase())))
    }

    pub fn set_option(&self, name: &str, value: &str) {
        self.dialogue.send(&format!("setoption name {name} value {value}"));
    }

    pub fn choose_game(&self, game: &'static Entry) -> Result<()> {
        let is_offered =
            |name: &&str| self.option(GAME_OPTIONS[0]).is_some_and(|line| line.contains(&format!(" var {name} ")));
        if game.is_from_file() {
            ensure!(
                self.option(VARIANT_PATH).is_some(),
                "it has no option '{VARIANT_PATH}' to be told of '{}'",
                game.name
            );
            self.set_option(VARIANT_PATH, &std::env::join_paths(loaded_files())?.to_string_lossy());
        }
        // An engine lists neither the games of a file that it has yet to read, nor combinations.
        if game.is_from_file() || game.name.contains('+') && game.name.split('+').all(|part| is_offered(&part)) {
            self.set_option(GAME_OPTIONS[0], game.name);
            return Ok(());
        }
        match [game.name].into_iter().chain(game.aliases.iter().copied()).find(is_offered) {
            _ if is_shuffled(game) && self.option(CHESS960).is_some() => self.set_option(CHESS960, "true"),
            Some(name) => self.set_option(GAME_OPTIONS[0], name),
            None => ensure!(game == Entry::chess(), "it does not offer '{}'", game.name),
        }
        Ok(())
    }
}
