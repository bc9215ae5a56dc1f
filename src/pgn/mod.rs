//! Games in PGN: in SAN where other programs know the game, and in our own spellings where they do not.

mod read;
mod write;

use anyhow::{Context, Result, ensure};

pub use read::read;
pub use write::Sheet;

use crate::engine::{Entry, Record, Settings, split_actions};

/// The tag that holds the version of our additions to the format.
const VERSION_TAG: &str = "Motley";
const VERSION: u32 = 1;
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

/// A game as a file holds it.
#[derive(Debug, Default)]
pub struct Game {
    /// Where it starts.
    pub line: usize,
    tags: Vec<(String, String)>,
    /// The main line, each move with the line of the file that it is on.
    moves: Vec<(usize, String)>,
    /// Whether a result closes its moves, as it does unless the text was cut short.
    pub has_result: bool,
}

/// A game that has been played through.
pub struct Replay {
    pub fen: Option<String>,
    pub record: Box<dyn Record>,
}

impl Game {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// `settings` with the game and the options that the tags name.
    pub fn settings(&self, mut settings: Settings) -> Result<Settings> {
        let version = self.tag(VERSION_TAG).map_or(Some(VERSION), |version| version.parse().ok());
        ensure!(version.is_some_and(|version| version <= VERSION), "line {}: the game needs a later motley", self.line);
        let mut read = || {
            let name = self.tag("Variant").map(|name| name.replace(' ', "").to_lowercase());
            if let Some(name) = name.filter(|name| !["", "fromposition"].contains(&name.as_str())) {
                settings.game = Entry::find(&name)?;
            }
            let options = Settings::shaping_options().into_iter().filter_map(|name| Some((name, self.tag(name)?)));
            options.into_iter().try_fold(settings, |settings, (name, value)| settings.with(name, value))
        };
        read().with_context(|| format!("line {}", self.line))
    }

    /// Plays at most so many actions. A null move ends the line, with a warning.
    pub fn replay(&self, settings: &Settings, most: usize) -> Result<Replay> {
        let fen = self.tag("FEN");
        let mut record =
            settings.open().restarted(fen).with_context(|| format!("line {}: the FEN is refused", self.line))?;
        let fen = fen.map(|_| record.fen()).transpose()?;
        let actions =
            self.moves.iter().flat_map(|(line, turn)| split_actions(turn).into_iter().map(move |text| (line, text)));
        for (line, text) in actions.take(most) {
            if NULL_MOVES.contains(&text) {
                log::warn!("line {line}: the game is cut at the null move '{text}'");
                break;
            }
            let spelling = record
                .interpret(text)
                .with_context(|| format!("line {line}: '{text}' is not legal in {}", settings.game.name))?;
            record.act(&spelling)?;
        }
        record
            .fen()
            .ok()
            .with_context(|| format!("line {}: the game hides a move, and must hold the true ones", self.line))?;
        Ok(Replay { fen, record })
    }
}
