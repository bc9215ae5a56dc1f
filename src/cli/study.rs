//! `motley study`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use serde_json::json;

use super::options::{GameOptions, read_seconds};
use super::work::WorkFlags;
use crate::arena::Opening;
use crate::engine::Signals;
use crate::study::{self, Budget, Report, Study};

#[derive(Args)]
pub struct Arguments {
    /// The game to study
    game: String,
    /// Study this game too, and set the two side by side
    #[arg(long, value_name = "OTHER")]
    compare: Option<String>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// How long to work in all; Ctrl-C reports sooner
    #[arg(long, value_name = "SECONDS", default_value = "100", value_parser = read_seconds)]
    time: Duration,
    /// Play so many games in place of a time, for a report that is the same on every run
    #[arg(long, conflicts_with = "time", value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// Nodes a move in the main games; others have from a quarter to four times as many
    #[arg(long, default_value_t = Study::NODES, value_parser = value_parser!(u64).range(4..=100_000_000))]
    nodes: u64,
    /// Count a game as drawn after so many actions
    #[arg(long, value_name = "N", default_value_t = Study::MAX_ACTIONS as u32, value_parser = value_parser!(u32).range(1..=90_000))]
    max_actions: u32,
    /// Play only the main games, for narrower intervals on the balance
    #[arg(long)]
    balance_only: bool,
    /// Fixes the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write a page with plots to this file, or print it in place of the text
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    html: Option<Option<PathBuf>>,
    #[command(flatten)]
    work: WorkFlags,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    ensure!(arguments.html != Some(None) || !arguments.work.json, "with --json, --html needs a file");
    let names: Vec<&String> = [&arguments.game].into_iter().chain(&arguments.compare).collect();
    let studies: Vec<Study> =
        names.iter().map(|name| arguments.study(name, names.len() as u32)).collect::<Result<_>>()?;
    let page_path = arguments.html.as_ref().and_then(Option::as_ref);
    let cannot_write = |path: &PathBuf| format!("cannot write '{}'", path.display());
    // A wrong path should show before the work, and not after it.
    for path in page_path.iter() {
        std::fs::File::options().append(true).create(true).open(path).with_context(|| cannot_write(path))?;
    }

    let (signals, mut jobs) = (stop_on_interrupt(), arguments.work.jobs()?);
    let reports: Vec<Report> = studies.iter().map(|study| study.run(&mut jobs, &signals)).collect::<Result<_>>()?;
    drop(jobs);
    for path in page_path.iter() {
        std::fs::write(path, study::page(&reports)).with_context(|| cannot_write(path))?;
    }
    match &reports[..] {
        [report] if arguments.work.json => writeln!(out, "{:#}", json!(report))?,
        _ if arguments.work.json => writeln!(out, "{:#}", json!(reports))?,
        _ if arguments.html == Some(None) => write!(out, "{}", study::page(&reports))?,
        _ => write!(out, "{}", study::text(&reports))?,
    }
    ensure!(!signals.stop.load(Relaxed), "the study was stopped early: with --resume FILE, it can go on later");
    Ok(())
}

/// A second Ctrl-C ends the program at once.
fn stop_on_interrupt() -> Arc<Signals> {
    let signals = Arc::new(Signals::default());
    let shared = Arc::clone(&signals);
    let stop = move || {
        if shared.stop.swap(true, Relaxed) {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(stop).unwrap_or_else(|fault| log::warn!("Ctrl-C will give no report: {fault}"));
    signals
}

impl Arguments {
    /// One of `count` studies that share the time.
    fn study(&self, game: &str, count: u32) -> Result<Study> {
        let settings = self.options.settings(game)?;
        Ok(Study {
            settings,
            options: self.options.options.clone(),
            fen: self.fen.as_ref().map(|fen| Opening::at(&settings, fen)).transpose()?.and_then(|opening| opening.fen),
            budget: self.games.map_or(Budget::Time(self.time / count), |games| Budget::Games(games.into())),
            nodes: self.nodes,
            max_actions: self.max_actions as usize,
            seed: self.seed,
            is_balance_only: self.balance_only,
        })
    }
}
