//! `motley match`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::{GameOptions, read_assignment};
use crate::arena::{Contestant, Match, Openings, Pace, Played};
use crate::engine::{Clock, Limits};

const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    game: String,
    /// A player: motley, random, or the command of a UCI engine
    #[arg(long, value_name = "SPEC", default_value = "motley")]
    first: String,
    /// Its opponent
    #[arg(long, value_name = "SPEC", default_value = "motley")]
    second: String,
    /// An option for the first player alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment)]
    first_option: Vec<(String, String)>,
    /// An option for the second player alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment)]
    second_option: Vec<(String, String)>,
    /// The number of games, played in pairs with the colours swapped
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Nodes a move
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies a move
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Milliseconds a move [default without another limit: 100]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// A clock: seconds for the game, and after a plus for each move, as in 10+0.1
    #[arg(long, value_name = "BASE+INC", value_parser = read_clock)]
    tc: Option<Clock>,
    /// Start from positions drawn from this file of FEN or EPD lines
    #[arg(long, visible_alias = "book", value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start with so many random actions [default without a book: 2]
    #[arg(long, value_name = "N")]
    random_plies: Option<u16>,
    /// The number of games played at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Fixes the openings, the dice and the players' lots [default: drawn]
    #[arg(long)]
    seed: Option<u64>,
    /// Call a game drawn after so many actions
    #[arg(long, value_name = "N", default_value_t = 4000)]
    max_actions: usize,
    #[command(flatten)]
    options: GameOptions,
}

fn read_clock(text: &str) -> Result<Clock> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok().filter(|&seconds| seconds < 1e9)?).ok();
    let read = || {
        let remaining = seconds(base).filter(|base| !base.is_zero())?;
        Some(Clock { remaining, increment: seconds(increment)?, moves_to_go: None })
    };
    read().context("expected seconds, as in 60 or 10+0.1")
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let contest = arguments.into_match()?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {msg}")?;
    let bar = ProgressBar::new(contest.games).with_style(style);
    writeln!(out, "Seed: {}", contest.seed)?;
    let score = contest.play(&mut |played, score| {
        bar.suspend(|| writeln!(out, "{}", describe(played)).ok());
        bar.set_message(score.to_string());
        bar.inc(1);
    })?;
    bar.finish_and_clear();
    writeln!(out, "{score}")?;
    Ok(())
}

fn describe(Played { number, first_plays, outcome, fault, actions }: &Played) -> String {
    log::info!("game {}: {}", number + 1, actions.join(" "));
    let details = fault.as_ref().map_or(String::new(), |fault| format!(" ({fault})"));
    let (result, reason) = (outcome.result(), outcome.reason);
    format!(
        "Game {}, first plays {first_plays}: {result} {reason} after {} actions{details}",
        number + 1,
        actions.len()
    )
}

impl Arguments {
    fn into_match(self) -> Result<Match> {
        let settings = self.options.settings(&self.game)?;
        let mut openings = Openings::default();
        openings.random_actions = self.random_plies.unwrap_or(if self.openings.is_some() { 0 } else { 2 }).into();
        if let Some(path) = &self.openings {
            openings.read_book(path, &settings)?;
        }
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into()));
        let mut limits = Limits { nodes: self.nodes, depth: self.depth, move_time, ..Limits::NONE };
        if limits == Limits::NONE && self.tc.is_none() {
            limits.move_time = Some(DEFAULT_MOVE_TIME);
        }
        let contestant = |command, options| Contestant { command, options, pace: Pace { limits, clock: self.tc } };
        Ok(Match {
            settings,
            options: self.options.options,
            contestants: [contestant(self.first, self.first_option), contestant(self.second, self.second_option)],
            openings,
            games: self.games.into(),
            concurrency: self.concurrency.into(),
            seed: self.seed.unwrap_or_else(|| rand::random::<u32>().into()),
            most_actions: self.max_actions,
        })
    }
}
