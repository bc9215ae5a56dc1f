//! What takes effect once every person in a game agrees: a draw, a takeback and a rematch.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::captions::start_of_last_turn;
use super::config::{GameConfig, PlayerKind, new_key};
use super::event_log::Event;
use super::game_state::GameState;
use super::store::GameStore;
use super::view::Viewer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proposal {
    Draw,
    Takeback,
    Rematch,
}

pub struct Pending {
    pub what: Proposal,
    /// One seat of each person who agrees, the proposer's first.
    pub seats: Vec<usize>,
}

/// What the viewer may propose just now.
pub fn open_to(viewer: &Viewer) -> Vec<Proposal> {
    let game = viewer.game;
    let is_on = viewer.outcome.is_none() && game.is_full() && others(viewer).next().is_some();
    let is_open = |what: &Proposal| match what {
        // A game of points has no draws.
        Proposal::Draw => is_on && game.boards()[0].layout().is_some(),
        Proposal::Takeback => is_on && viewer.last_turn().is_some(),
        Proposal::Rematch => viewer.outcome.is_some() && game.rematch.is_empty(),
    };
    let all = [Proposal::Draw, Proposal::Takeback, Proposal::Rematch];
    all.into_iter().filter(|what| viewer.seat().is_some() && is_open(what)).collect()
}

/// The keys of the other people who are playing.
fn others<'a>(viewer: &'a Viewer) -> impl Iterator<Item = &'a Option<String>> {
    let game = viewer.game;
    let seats = (0..game.keys.len()).filter(|&seat| !viewer.holds(seat) && !game.is_motleys(seat));
    seats.map(|seat| &game.keys[seat]).filter(|key| key.is_some())
}

/// The event for making a proposal or agreeing to it, which for the last person is its effect.
pub fn agree(store: &GameStore, viewer: &Viewer, what: Proposal) -> Result<Event> {
    let (game, seat) = (viewer.game, viewer.seat().context("only a player can propose anything")?);
    let agreed = game.pending.as_ref().filter(|pending| pending.what == what).map_or(&[][..], |pending| &pending.seats);
    ensure!(!agreed.is_empty() || open_to(viewer).contains(&what), "that cannot be proposed now");
    ensure!(!agreed.iter().any(|&other| viewer.holds(other)), "you have agreed to that already");
    if !others(viewer).all(|key| agreed.iter().any(|&other| game.keys[other] == *key)) {
        return Ok(Event::Propose { seat, what });
    }
    Ok(match what {
        Proposal::Draw => Event::Draw(seat),
        Proposal::Takeback => {
            let proposer = &game.keys[agreed.first().copied().unwrap_or(seat)];
            let length = start_of_last_turn(&game.moves[0], &|other| game.keys[other] == *proposer);
            Event::Undo(length.context("there is nothing to take back")?)
        }
        Proposal::Rematch => Event::Rematch(rematch(store, game)?),
    })
}

/// Starts the same game with the colours changed, and returns the new key for each old one.
fn rematch(store: &GameStore, game: &GameState) -> Result<BTreeMap<String, String>> {
    store.check_room()?;
    let old = &game.config;
    let people = game.keys.iter().flatten().chain([&old.owner, &old.spectator]);
    let keys: BTreeMap<String, String> = people.map(|key| (key.clone(), new_key())).collect();
    let count = old.seats.len();
    let former = |seat: usize| if old.seconds.is_some() { seat ^ 1 } else { (seat + 1) % count };
    let config = GameConfig {
        fen: game.settings.drawn_start(&mut StdRng::seed_from_u64(rand::random())).or(old.fen.clone()),
        actions: Vec::new(),
        tags: BTreeMap::new(),
        seats: (0..count).map(|seat| old.seats[former(seat)].clone()).collect(),
        invitations: (0..count).map(|_| new_key()).collect(),
        owner: keys[&old.owner].clone(),
        spectator: keys[&old.spectator].clone(),
        ..old.clone()
    };
    let join = |seat: usize| {
        let sitter = Some(&old.seats[former(seat)]).filter(|sitter| sitter.who == PlayerKind::Friend)?;
        Some(Event::Join { seat, name: sitter.name.clone(), key: keys[game.keys[former(seat)].as_ref()?].clone() })
    };
    store.create(config, &(0..count).filter_map(join).collect::<Vec<_>>())?;
    Ok(keys)
}
