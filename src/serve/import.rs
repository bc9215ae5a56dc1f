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

/// For each number of actions, the comments and variations that the PGN has there.
pub fn remarks(text: &str, length: usize) -> Vec<String> {
    let Some(game) = pgn::games(text).into_iter().next().filter(|_| is_pgn(text)) else { return Vec::new() };
    let at = |actions| {
        game.remarks(text, actions).filter(|remark| remark.starts_with(['{', '(', ';'])).map(prose).collect::<Vec<_>>()
    };
    (0..=length).map(|actions| at(actions).join(" ").trim().into()).collect()
}

/// Without braces, and without commands for programs, such as `[%clk 0:05:00]`.
fn prose(remark: &str) -> String {
    let mut parts = remark.trim_start_matches(';').split("[%");
    let first = parts.next().unwrap_or_default().to_string();
    let text = parts.fold(first, |text, part| text + part.split_once(']').map_or("", |(_, rest)| rest));
    text.replace(['{', '}'], " ").split_whitespace().collect::<Vec<_>>().join(" ")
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
        let own = game.source(&text);
        // A game's text leaves out the number of its first move, which may be all that tells it from a FEN.
        let own = if is_pgn(own) { own.into() } else { format!("1. {own}") };
        json!({ "tags": tags(game), "game": settings.map(|settings| settings.game.name), "text": own })
    };
    Ok(Json(tokio::task::block_in_place(|| pgn::games(&text).iter().map(describe).collect())))
}
