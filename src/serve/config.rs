//! What is fixed when a game is created: the game, its start, and who sits where.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use super::import::{self, Imported};
use super::inventions;
use crate::engine::{Clock, Entry, Record, Settings};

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
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGameRequest {
    #[serde(default)]
    pub game: String,
    /// A game's text, in place of its name.
    pub rules: Option<String>,
    pub seats: Vec<SeatConfig>,
    #[serde(default)]
    pub options: BTreeMap<String, String>,
    /// A FEN, or a game in PGN.
    #[serde(default)]
    pub start: String,
    /// Each player's time, on two boards.
    pub seconds: Option<u32>,
    pub assistance: Option<bool>,
}

fn yes() -> bool {
    true
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameConfig {
    pub game: String,
    /// The text of a game that a visitor has written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    /// Whether hints and evaluations may be had before the end.
    #[serde(default = "yes")]
    pub assistance: bool,
    /// Those of the PGN that the actions come from.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tags: BTreeMap<String, String>,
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

pub fn settings_of(game: &'static Entry, options: &BTreeMap<String, String>) -> Result<Settings> {
    options.iter().try_fold(Settings::from(game), |settings, (name, value)| {
        let is_known = Settings::shaping_options().iter().any(|known| known.eq_ignore_ascii_case(name));
        ensure!(is_known, "'{name}' is no option of a game");
        settings.with(name, value)
    })
}

impl GameConfig {
    pub fn from_request(request: NewGameRequest) -> Result<GameConfig> {
        let NewGameRequest { game, rules, seats, options, start, seconds, assistance } = request;
        let (mut settings, start) = (settings_of(inventions::find(&game, rules.as_deref())?, &options)?, start.trim());
        let Imported { fen, actions, tags } = if import::is_pgn(start) {
            import::read(start, &mut settings)?
        } else {
            let drawn = || settings.drawn_start(&mut StdRng::seed_from_u64(rand::random()));
            Imported { fen: (!start.is_empty()).then(|| start.into()).or_else(drawn), ..Imported::default() }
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
            rules,
            assistance: assistance.unwrap_or(true),
            tags,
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
        let written = self.rules.as_deref().map(|text| inventions::find(&self.game, Some(text)));
        settings_of(written.unwrap_or_else(|| Entry::find_saved(&self.game))?, &self.options)
    }

    pub fn start(&self) -> Result<Box<dyn Record>> {
        self.settings()?.open().restarted(self.fen.as_deref()).context("the FEN is refused")
    }

    pub fn clock(&self) -> Option<Clock> {
        self.seconds.map(|seconds| Clock { remaining: Duration::from_secs(seconds.into()), ..Clock::default() })
    }
}
