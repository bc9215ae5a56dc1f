//! `motley play`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};

use super::options::GameOptions;
use crate::engine::Colour;
use crate::terminal::{self, Terms};

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    game: String,
    /// Go on with the last game in this file, if it has one, and save there [default: a new file, motley-GAME.pgn]
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Play Black
    #[arg(long)]
    black: bool,
    /// Play both sides, with a friend
    #[arg(long, conflicts_with = "black")]
    friend: bool,
    /// Motley's skill, from 0 to 20
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=20))]
    level: Option<u8>,
    /// Milliseconds that motley thinks
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=3_600_000))]
    movetime: u64,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let Arguments { game, pgn, black, friend, level, movetime, fen, options } = arguments;
    let settings = level
        .iter()
        .try_fold(options.settings(&game)?, |settings, level| settings.with("Skill Level", &level.to_string()))?;
    let motley = (!friend).then_some(if black { Colour::White } else { Colour::Black });
    terminal::play(Terms { settings, fen, motley, time: Duration::from_millis(movetime) }, pgn, out)
}
