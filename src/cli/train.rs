//! `motley train`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::options::GameOptions;
use crate::arena::{Adjudication, Contestant, Match, Openings, Pace, Score};
use crate::engine::{EVAL_FILE, Limits, Settings};
use crate::train::{Fitted, Run};

#[derive(Args)]
pub struct Arguments {
    /// The game to learn
    game: String,
    /// Where the games and the weights go [default: train-GAME]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// The number of games of self-play
    #[arg(long, default_value_t = 4000, value_parser = value_parser!(u32).range(2..=10_000_000))]
    games: u32,
    /// About so many nodes a move
    #[arg(long, default_value_t = 1500, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// Fixes the games and the fitting
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Play only part I of N of the games, and fit nothing
    #[arg(long, value_name = "I/N", value_parser = read_shard)]
    shard: Option<(u64, u64)>,
    /// The number of games played at once [default: one for each core, or one with --shard]
    #[arg(long, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The number of games in which the new weights must beat the present ones
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(2..))]
    gate_games: u32,
    #[command(flatten)]
    options: GameOptions,
}

fn read_shard(text: &str) -> Result<(u64, u64)> {
    let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers.filter(|(index, count)| (1..=*count).contains(index)).context("expected a part from 1 up, as in 3/8")
}

fn bar(what: &'static str, length: u64) -> Result<ProgressBar> {
    Ok(ProgressBar::new(length)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, {eta} left")?)
        .with_message(what))
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let settings = arguments.options.settings(&arguments.game)?;
    let folder = arguments.dir.clone().unwrap_or_else(|| format!("train-{}", settings.game.name).into());
    let run = Run {
        settings,
        folder,
        games: arguments.games.into(),
        nodes: arguments.nodes.into(),
        seed: arguments.seed.into(),
    };
    let cores = if arguments.shard.is_some() { 1 } else { std::thread::available_parallelism().map_or(1, usize::from) };
    let (threads, progress) = (arguments.threads.map_or(cores, usize::from), bar("games of self-play", 0)?);
    run.play(arguments.shard.unwrap_or((1, 1)), threads, &progress)?;
    progress.finish_and_clear();
    if let Some((index, count)) = arguments.shard {
        return Ok(writeln!(out, "Shard {index}/{count} is in {}", run.folder.display())?);
    }
    let Fitted { model, positions, losses: [before, after] } = run.fit()?;
    writeln!(out, "Fitted to {positions} positions: the loss on other games goes from {before:.4} to {after:.4}")?;
    let candidate = run.folder.join("candidate.weights");
    std::fs::write(&candidate, model.to_string()).with_context(|| format!("cannot write '{}'", candidate.display()))?;
    let (contest, mut score) =
        (gate(&run, &candidate.to_string_lossy(), arguments.gate_games.into(), threads), Score::default());
    let progress = bar("games against the present weights", contest.games)?;
    contest.play(&mut score, &mut |_, _| {
        progress.inc(1);
        Ok(true)
    })?;
    progress.finish_and_clear();
    writeln!(out, "{score}")?;
    if score.is_ahead() {
        let path = run.folder.join(format!("{}.weights", settings.game.name));
        std::fs::rename(&candidate, &path)?;
        Ok(writeln!(out, "Accepted: set {EVAL_FILE} to {}", path.display())?)
    } else {
        Ok(writeln!(out, "Not accepted: the weights stay in {}", candidate.display())?)
    }
}

fn gate(run: &Run, candidate: &str, games: u64, concurrency: usize) -> Match {
    let pace = Pace { limits: Limits { nodes: Some(3 * run.nodes), ..Limits::NONE }, clock: None };
    let motley =
        |options| Contestant { name: "motley".into(), command: "motley".into(), partner: String::new(), options, pace };
    let mut openings = Openings::default();
    openings.random_actions = 4;
    Match {
        settings: Settings { hash_megabytes: 2, ..run.settings },
        options: Vec::new(),
        contestants: [motley(vec![(EVAL_FILE.into(), candidate.into())]), motley(Vec::new())],
        has_two_boards: false,
        openings,
        games,
        concurrency,
        seed: run.seed,
        adjudication: Adjudication { draw: None, resign: None, most_actions: 1000 },
        time_margin: Duration::ZERO,
    }
}
