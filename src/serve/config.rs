//! What is fixed when a game is created: the game, its start, and who sits where.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::{Clock, Entry, Settings};
use crate::pgn;

const MAX_NAME_LENGTH: usize = 40;
pub const MAX_ACTIONS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerKind {
    Me,
    Friend,
    Motley,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatConfig {
    pub who: PlayerKind,
    #[serde(default)]
    pub name: String,
    /// Motley's skill.
    #[serde(default = "full_skill")]
    pub level: u8,
}

fn full_skill() -> u8 {
    20
}

/// A new game, as the page asks for it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGameRequest {
    game: String,
    seats: Vec<SeatConfig>,
    #[serde(default)]
    options: BTreeMap<String, String>,
    /// A FEN, or a game in PGN.
    #[serde(default)]
    start: String,
    /// Each player's time, on two boards.
    seconds: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameConfig {
    pub game: String,
    pub options: BTreeMap<String, String>,
    pub fen: Option<String>,
    /// Played before anyone sat down.
    pub actions: Vec<String>,
    pub seconds: Option<u32>,
    pub seats: Vec<SeatConfig>,
    /// For each seat, the key that invites a friend to it.
    pub invitations: Vec<String>,
    pub owner: String,
    pub spectator: String,
}

/// 128 bits that nobody can guess.
pub fn new_key() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub fn check_name(name: &str) -> Result<()> {
    ensure!(name.chars().count() <= MAX_NAME_LENGTH, "a name may have at most {MAX_NAME_LENGTH} letters");
    ensure!(!name.contains(char::is_control), "a name may not hold control characters");
    Ok(())
}

fn settings_of(game: &'static Entry, options: &BTreeMap<String, String>) -> Result<Settings> {
    options.iter().try_fold(Settings::from(game), |settings, (name, value)| {
        let is_known = Settings::shaping_options().iter().any(|known| known.eq_ignore_ascii_case(name));
        ensure!(is_known, "'{name}' is no option of a game");
        settings.with(name, value)
    })
}

impl GameConfig {
    pub fn from_request(NewGameRequest { game, seats, options, start, seconds }: NewGameRequest) -> Result<GameConfig> {
        let (mut settings, start) = (settings_of(Entry::find(&game)?, &options)?, start.trim());
        let (fen, actions) = if start.starts_with('[') || start.contains('.') {
            let games = pgn::read(start)?;
            ensure!(games.len() == 1, "the PGN holds {} games: give one", games.len());
            let (own, wanted) = (games[0].settings(settings)?, settings.game);
            ensure!(own.game == wanted, "the PGN is a game of {}, not {}", own.game.name, wanted.name);
            settings = own;
            let pgn::Replay { fen, record } = games[0].replay(&settings, MAX_ACTIONS + 1)?;
            ensure!(record.length() <= MAX_ACTIONS, "a game may have at most {MAX_ACTIONS} actions");

            (fen, record.told(None))
        } else {
            let drawn = || settings.drawn_start(&mut StdRng::seed_from_u64(rand::random()));
            ((!start.is_empty()).then(|| start.into()).or_else(drawn), Vec::new())
        };
        ensure!(seconds.is_none_or(|seconds| (1..=86_400).contains(&seconds)), "a clock has from a second to a day");
        for seat in &seats {
            check_name(&seat.name)?;
            settings.with("Skill Level", &seat.level.to_string())?;
        }
        let options = settings.shaping().into_iter().map(|(name, value)| (name.into(), value)).collect();
        let (game, invitations) = (settings.game.id(), seats.iter().map(|_| new_key()).collect());
        Ok(GameConfig {
            game,
            options,
            fen,
            actions,
            seconds,
            seats,
            invitations,
            owner: new_key(),
            spectator: new_key(),
        })
    }

    pub fn settings(&self) -> Result<Settings> {
        settings_of(Entry::find_saved(&self.game)?, &self.options)
    }

    pub fn clock(&self) -> Option<Clock> {
        self.seconds.map(|seconds| Clock { remaining: Duration::from_secs(seconds.into()), ..Clock::default() })
    }
}
