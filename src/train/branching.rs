//! Picks the positions of an earlier run's games from which a new run sets out.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;

use super::played::{Played, SelfPlayGame};
use super::shard;
use crate::engine::{Engine, Settings};

/// A game is still close while its score is within so many centipawns.
const CLOSE: i32 = 250;
/// A branch leaves its game at one of so many last close positions.
const FORKS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// Games from where the old ones were about to be decided. Calm openings and routs are soon learnt.
    Branches,
    /// The leaves of a search from any position in which an old game was close.
    Leaves,
}

/// The games to set out from. Each was close at some point.
pub struct Trunks {
    games: Vec<SelfPlayGame>,
    pub growth: Growth,
    pub checksum: u32,
}

impl Trunks {
    pub fn read(folder: &Path, growth: Growth, settings: &Settings) -> Result<Trunks> {
        let all = shard::read_run(folder, &settings.title())?.into_values().filter_map(|played| match played {
            Played::Game(game) => Some(game),
            Played::Leaves(_) => None,
        });
        let games = Vec::from_iter(all.filter(|game| close_positions(game).next().is_some()));
        ensure!(
            !games.is_empty(),
            "no game in '{}' has a score near even, so there is none to branch from",
            folder.display()
        );
        let mut hasher = crc32fast::Hasher::new();
        games.iter().for_each(|game| hasher.update(game.to_string().as_bytes()));
        Ok(Trunks { games, growth, checksum: hasher.finalize() })
    }

    /// Where game or search `number` starts. The trunks take turns.
    pub fn fen(&self, engine: &mut Engine, number: u64, rng: &mut StdRng) -> Result<String> {
        let trunk = &self.games[number as usize % self.games.len()];
        let close = Vec::from_iter(close_positions(trunk));
        let first = if self.growth == Growth::Branches { close.len().saturating_sub(FORKS) } else { 0 };
        let &fork = close[first..].choose(rng).expect("each trunk was close");
        let before = Vec::from_iter(trunk.actions().take(fork).map(|(action, _)| action));
        engine.set_position(trunk.fen.as_deref(), &before).context("a game to branch from is not legal")?;
        engine.record().fen()
    }
}

/// How many actions lead to each position in which the game was close.
fn close_positions(game: &SelfPlayGame) -> impl Iterator<Item = usize> {
    let is_close = |score: Option<i32>| score.is_some_and(|score| (-CLOSE..=CLOSE).contains(&score));
    game.actions().enumerate().filter_map(move |(before, (_, score))| is_close(score).then_some(before))
}
