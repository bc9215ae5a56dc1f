//! Starts games where those of an earlier run were about to be decided.
//!
//! Most positions of a whole game are calm openings or routs, which are soon learnt. The late fights that decide it are few.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;

use super::shard::{self, SelfPlayGame};
use crate::engine::{Engine, Settings};

/// A game is still close while its score is within so many centipawns.
const CLOSE: i32 = 250;
/// A branch leaves its game at one of so many last close positions.
const FORKS: usize = 10;

/// The games to branch from. Each was close at some point.
pub struct Trunks {
    games: Vec<SelfPlayGame>,
    pub checksum: u32,
}

impl Trunks {
    pub fn read(folder: &Path, settings: &Settings) -> Result<Trunks> {
        let all = shard::read_run(folder, &settings.title())?.into_values();
        let games = Vec::from_iter(all.filter(|game| close_positions(game).next().is_some()));
        ensure!(
            !games.is_empty(),
            "no game in '{}' has a score near even, so there is none to branch from",
            folder.display()
        );
        let mut hasher = crc32fast::Hasher::new();
        games.iter().for_each(|game| hasher.update(game.to_string().as_bytes()));
        Ok(Trunks { games, checksum: hasher.finalize() })
    }

    /// Where game `number` starts. The trunks take turns.
    pub fn fen(&self, engine: &mut Engine, number: u64, rng: &mut StdRng) -> Result<String> {
        let trunk = &self.games[number as usize % self.games.len()];
        let close = Vec::from_iter(close_positions(trunk));
        let &fork = close[close.len().saturating_sub(FORKS)..].choose(rng).expect("each trunk was close");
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
