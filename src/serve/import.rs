//! Reads games in PGN for the page.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use axum::Json;
use serde::Deserialize;
use serde_json::json;

use super::api::Reply;
use super::config::{MAX_ACTIONS, settings_of};
use super::inventions::for_page;
use crate::engine::{Entry, Settings};
use crate::pgn;

/// The tags that stay with a game, to be written again while nobody has played on in it.
pub const KEPT_TAGS: [&str; 14] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "Opening",
    "TimeControl",
    "Termination",
    "Annotator",
];
const LONGEST_TAG: usize = 255;

#[derive(Default)]
pub struct Imported {
    pub fen: Option<String>,
    pub actions: Vec<String>,
    pub tags: BTreeMap<String, String>,
}

/// A FEN starts with no tag, and has no number of a move.
pub fn is_pgn(start: &str) -> bool {
    start.starts_with('[') || start.contains('.')
}

/// Also sets the options that the tags name.
pub fn read(text: &str, settings: &mut Settings) -> Result<Imported> {
    let games = pgn::read(text)?;
    ensure!(games.len() == 1, "the PGN holds {} games: give one", games.len());
    let (game, wanted) = (&games[0], settings.game);
    // No name leads to a visitor's game, so it is known by its fingerprint.
    if wanted.is_from_file() && game.tag("VariantRules") == wanted.fingerprint().as_deref() {
        let tagged =
            Settings::shaping_options().into_iter().filter_map(|name| Some((name.into(), game.tag(name)?.into())));
        *settings = settings_of(wanted, &tagged.collect())?;
    } else {
        *settings = game.settings(*settings).map_err(|error| anyhow!(for_page(&format!("{error:#}"))))?;
    }
    ensure!(settings.game == wanted, "the PGN is a game of {}, not {}", settings.game.name, wanted.name);
    let pgn::Replay { fen, record, .. } = game.replay(settings, MAX_ACTIONS + 1)?;
    ensure!(record.length() <= MAX_ACTIONS, "a game may have at most {MAX_ACTIONS} actions");
    Ok(Imported { fen, actions: record.told(None), tags: tags(game) })
}

fn tags(game: &pgn::Game) -> BTreeMap<String, String> {
    let kept = |name: &str| Some((name.into(), game.tag(name)?.chars().take(LONGEST_TAG).collect()));
    KEPT_TAGS.into_iter().filter_map(kept).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    text: String,
}

/// Each game of a file, with its own text. `game` is null unless its tags name one that the server knows.
pub async fn list(Json(File { text }): Json<File>) -> Reply {
    let describe = |game: &pgn::Game| {
        let settings = game.tag("Variant").and_then(|_| game.settings(Settings::from(Entry::chess())).ok());
        let own = &text[game.span.clone()];
        // A game's span leaves out the number of its first move, which may be all that tells it from a FEN.
        let own = if is_pgn(own) { own.into() } else { format!("1. {own}") };
        json!({ "tags": tags(game), "game": settings.map(|settings| settings.game.name), "text": own })
    };
    Ok(Json(tokio::task::block_in_place(|| pgn::games(&text).iter().map(describe).collect())))
}
