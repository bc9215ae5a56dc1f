//! `motley bench`.

use std::io::Write;

use anyhow::Result;
use clap::Args;

use super::options::GameOptions;
use crate::engine::{Entry, bench};

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    #[arg(default_value = Entry::chess().name)]
    game: String,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}", bench(arguments.options.settings(&arguments.game)?)?)?;
    Ok(())
}
