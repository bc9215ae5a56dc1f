//! `motley serve`.

use std::io::Write;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use crate::serve::{Limits, serve};

#[derive(Args)]
pub struct Arguments {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = 8064)]
    port: u16,
    /// Where the games are kept [default: .motley/games in the home folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address to listen on; 0.0.0.0 lets in anyone who can reach this machine
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// A name that the server goes by, besides localhost and its addresses
    #[arg(long, value_name = "NAME")]
    host: Vec<String>,
    /// The most milliseconds that motley thinks at a time
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=60_000))]
    think: u64,
    /// The most games that the server holds
    #[arg(long, value_name = "N", default_value_t = 2000)]
    max_games: usize,
    /// Seconds of silence after which the others at a table of three or more may hand a player's seat to motley
    #[arg(long, value_name = "SECONDS", default_value_t = 90)]
    away: u64,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let Arguments { port, data, listen, host, think, max_games, away } = arguments;
    let data = data.or_else(|| Some(std::env::home_dir()?.join(".motley").join("games")));
    let limits = Limits { games: max_games, think: Duration::from_millis(think), away: Duration::from_secs(away) };
    serve((listen, port).into(), &host, &data.context("there is no home folder: give --data")?, limits, out)
}
