//! The options that every command with a game takes.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use crate::engine::{Entry, Settings};

#[derive(Args)]
pub struct GameOptions {
    /// Set an engine option, such as UCI_Chess960=true
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = read_assignment)]
    pub options: Vec<(String, String)>,
}

impl GameOptions {
    pub fn settings(&self, game: &str) -> Result<Settings> {
        Settings::from(Entry::find(game)?).with_all(&self.options)
    }
}

pub fn read_assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

pub fn read_shard(text: &str) -> Result<(u64, u64)> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers.filter(|(index, count)| (1..=*count).contains(index)).context("expected a part from 1 up, as in 3/8")
}

/// As a number, or as `M:SS`.
pub fn seconds(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let total = 60.0 * f64::from(minutes.parse::<u16>().ok()?)
        + seconds.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0)?;
    Duration::try_from_secs_f64(total).ok().filter(|_| total < 1e9)
}

pub fn read_seconds(text: &str) -> Result<Duration> {
    seconds(text).filter(|time| !time.is_zero()).context("expected seconds, as in 0.1")
}
