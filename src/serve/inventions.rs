//! Games that visitors have written. Each text is compiled apart, so it can change no game but its own.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, bail, ensure};

use crate::engine::{Entry, Fault, load_apart};

const MOST_BYTES: usize = 8000;
const MOST_SECTIONS: usize = 4;
/// A compiled game is never freed. Each section counts, and each pairing of armies.
const MOST_COMPILED: usize = 10_000;

/// What a text has brought.
#[derive(Clone)]
pub struct Draft {
    /// That of its last section, unless there is a fault.
    pub game: Option<&'static Entry>,
    pub faults: Vec<Fault>,
    pub notes: Vec<Fault>,
}

struct Drafts {
    by_text: BTreeMap<String, Draft>,
    compiled: usize,
}

/// Its lock also keeps all visitors' compiling to one core.
static DRAFTS: Mutex<Drafts> = Mutex::new(Drafts { by_text: BTreeMap::new(), compiled: 0 });

pub fn draft(text: &str) -> Result<Draft> {
    ensure!(text.len() <= MOST_BYTES, "a game's text may have at most {MOST_BYTES} bytes here");
    let sections = text.split(['\n', '\r']).filter(|line| line.trim_start().starts_with('[')).count();
    ensure!(sections <= MOST_SECTIONS, "a game's text may have at most {MOST_SECTIONS} sections here");
    let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = drafts.by_text.get(text) {
        return Ok(known.clone());
    }
    ensure!(drafts.compiled < MOST_COMPILED, "the server has no room for another new game until it is started again");
    let loaded = load_apart(text);
    drafts.compiled += 1 + sections + loaded.games.iter().map(|game| game.army_names().count().pow(2)).sum::<usize>();
    let game = loaded.games.last().copied().filter(|_| loaded.faults.is_empty());
    let draft = Draft { game, faults: loaded.faults, notes: loaded.notes };
    drafts.by_text.insert(text.into(), draft.clone());
    Ok(draft)
}

/// The game of a text if there is one, or else of a name.
pub fn find(name: &str, text: Option<&str>) -> Result<&'static Entry> {
    let Some(text) = text else { return Entry::find(name).map_err(|error| anyhow!(for_page(&error.to_string()))) };
    match draft(text)? {
        Draft { game: Some(game), .. } => Ok(game),
        Draft { faults, .. } => match faults.first() {
            Some(fault) => bail!("line {} of the game's text: {}", fault.line(), for_page(&fault.message)),
            None => bail!("the text holds no game: begin it with a heading such as [mygame:chess]"),
        },
    }
}

/// A message that sends its reader to the gallery, and not to a terminal.
pub fn for_page(message: &str) -> String {
    message.replace("'motley games'", "the list of games")
}
