//! The options that every command with a game takes.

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
