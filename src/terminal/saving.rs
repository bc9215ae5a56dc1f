//! Keeps a game in a PGN file, without losing anything else that the file holds.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::slot::Slot;
use super::terms::Terms;
use crate::engine::{Colour, Outcome, Record};
use crate::pgn::{self, Sheet};

const EVENT: &str = "motley play";
const MOTLEY: &str = "motley";

pub struct Save {
    slot: Slot,
    /// When a game of ours began, if that was not in this run.
    date: Option<String>,
    /// The actions and the outcome that the file has.
    saved: (Vec<String>, Option<Outcome>),
}

impl Save {
    fn new(path: PathBuf) -> Save {
        Save { slot: Slot { path, text: None }, date: None, saved: (Vec::new(), None) }
    }

    /// A file in the present folder that does not exist yet.
    pub fn fresh(game: &str) -> Save {
        let numbered = (2..).map(|number| format!("motley-{game}-{number}.pgn"));
        let mut paths = [format!("motley-{game}.pgn")].into_iter().chain(numbered).map(PathBuf::from);
        Save::new(paths.find(|path| !path.exists()).unwrap_or_default())
    }

    pub fn path(&self) -> &Path {
        &self.slot.path
    }

    /// Takes up a game of the file, and returns its actions. If it holds anything that we would not write, such as a
    /// comment, it stays as it is and ours goes after it.
    pub fn resume(path: &Path, terms: &mut Terms) -> Result<(Save, Vec<String>)> {
        let text = if path.exists() { Slot::read(path)? } else { String::new() };
        let mut save = Save::new(path.into());
        if text.trim().is_empty() {
            return Ok((save, Vec::new()));
        }
        ensure!(terms.fen.is_none(), "it holds a game, so leave out --fen");
        let games = pgn::games(&text);
        let game = game_to_resume(&games, terms).context("it holds no game")?;
        let (settings, wanted) = (game.settings(terms.settings)?, terms.settings.game.name);
        ensure!(settings.game.name == wanted, "its last game is {}, not {wanted}", settings.game.name);
        let pgn::Replay { fen, record } = game.replay(&settings, usize::MAX)?;
        (terms.settings, terms.fen) = (settings, fen);
        save.saved = (record.told(None), record.status().outcome());
        if game.tag("Event") == Some(EVENT) {
            terms.motley = Colour::BOTH.into_iter().find(|side| game.tag(&side.to_string()) == Some(MOTLEY));
            save.date = game.tag("Date").map(String::from);
            let found = &text[game.span.clone()];
            save.slot.text = (words(found) == words(&save.pgn(terms, &save.saved)?)).then(|| found.into());
        }
        Ok((save, record.told(None)))
    }

    /// Writes only if there is something new.
    pub fn write(&mut self, terms: &Terms, record: &dyn Record, outcome: Option<Outcome>) -> Result<()> {
        let state = (record.told(None), outcome);
        if state != self.saved {
            let written = self.slot.write(&self.pgn(terms, &state)?);
            written.with_context(|| {
                format!("cannot save the game in '{}': choose another --pgn", self.path().display())
            })?;
            self.saved = state;
        }
        Ok(())
    }

    fn pgn(&self, terms: &Terms, (actions, outcome): &(Vec<String>, Option<Outcome>)) -> Result<String> {
        let sheet = Sheet {
            settings: &terms.settings,
            event: EVENT,
            round: "-".into(),
            players: Colour::BOTH.map(|side| if terms.motley == Some(side) { MOTLEY } else { "?" }),
            tags: self.date.iter().map(|date| ("Date", date.clone())).collect(),
            fen: terms.fen.as_deref(),
            actions: actions.iter().map(|action| (action.clone(), String::new())).collect(),
            outcome: *outcome,
        };
        sheet.write()
    }
}

/// The last game, unless a match has added its games after an unfinished one of ours.
fn game_to_resume<'a>(games: &'a [pgn::Game], terms: &Terms) -> Option<&'a pgn::Game> {
    let is_waiting = |game: &&pgn::Game| {
        (game.tag("Event"), game.tag("Result")) == (Some(EVENT), Some("*"))
            && game.settings(terms.settings).is_ok_and(|settings| settings.game.name == terms.settings.game.name)
    };
    games.iter().rfind(|game| game.tag("Event") != Some("motley match")).filter(is_waiting).or(games.last())
}

/// What a game's text says, whatever the order of its tags and the length of its lines.
fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    words.sort_unstable();
    words
}
