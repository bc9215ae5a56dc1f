//! Keeps a game in a PGN file, without losing anything else that the file holds.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::terms::Terms;
use crate::engine::{Colour, Outcome, Record};
use crate::pgn::{self, Sheet};
use crate::text_file;

const EVENT: &str = "motley play";
const MOTLEY: &str = "motley";

pub struct Save {
    pub path: PathBuf,
    /// The text that comes before our game.
    earlier: String,
}

impl Save {
    /// A file in the present folder that does not exist yet.
    pub fn fresh(game: &str) -> Save {
        let names = (1..).map(|number| {
            PathBuf::from(format!(
                "motley-{game}{}.pgn",
                if number == 1 { String::new() } else { format!("-{number}") }
            ))
        });
        Save { path: names.into_iter().find(|path| !path.exists()).unwrap_or_default(), earlier: String::new() }
    }

    /// Takes up the file's last game, and returns its actions. A game from elsewhere stays as it is, and ours goes after it.
    pub fn resume(path: &Path, terms: &mut Terms) -> Result<(Save, Vec<String>)> {
        let text = if path.exists() { text_file::read(path)? } else { String::new() };
        if text.trim().is_empty() {
            return Ok((Save { path: path.into(), earlier: String::new() }, Vec::new()));
        }
        ensure!(terms.fen.is_none(), "it holds a game, so leave out --fen");
        let game = pgn::read(&text)?.pop().context("it holds no game")?;
        let (settings, wanted) = (game.settings(terms.settings)?, terms.settings.game.name);
        ensure!(settings.game.name == wanted, "its last game is {}, not {wanted}", settings.game.name);
        let pgn::Replay { fen, record } = game.replay(&settings, usize::MAX)?;
        let is_ours = game.tag("Event") == Some(EVENT);
        if is_ours {
            terms.motley = Colour::BOTH.into_iter().find(|side| game.tag(&side.to_string()) == Some(MOTLEY));
        }
        (terms.settings, terms.fen) = (settings, fen);
        let earlier = if is_ours {
            text.split_inclusive('\n').take(game.line - 1).collect()
        } else {
            text.trim_end().to_string() + "\n\n"
        };
        Ok((Save { path: path.into(), earlier }, record.told(None)))
    }

    pub fn write(&self, terms: &Terms, record: &dyn Record, outcome: Option<Outcome>) -> Result<()> {
        let sheet = Sheet {
            settings: &terms.settings,
            event: EVENT,
            round: "-".into(),
            players: Colour::BOTH.map(|side| if terms.motley == Some(side) { MOTLEY } else { "?" }),
            tags: Vec::new(),
            fen: terms.fen.as_deref(),
            actions: record.told(None).into_iter().map(|action| (action, String::new())).collect(),
            outcome,
        };
        let (text, mut draft) = (self.earlier.clone() + &sheet.write()?, self.path.clone().into_os_string());
        draft.push(".new");
        let written = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, &self.path));
        written.with_context(|| format!("cannot save the game in '{}': choose another --pgn", self.path.display()))
    }
}
