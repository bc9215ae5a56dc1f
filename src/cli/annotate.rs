//! `motley annotate`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use serde_json::json;

use super::options::GameOptions;
use super::work::WorkFlags;
use crate::engine::{Entry, Limits, Settings};
use crate::{annotate, pgn, text_file};

const JSON_FORMAT: u32 = 1;
const USUAL_NODES: u64 = 100_000;

#[derive(Args)]
pub struct Arguments {
    /// A file of games in PGN
    file: PathBuf,
    /// The game of those that have no Variant tag
    #[arg(long, default_value = Entry::chess().name)]
    game: String,
    /// Nodes for each search [default without another limit: 100000]
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Milliseconds for each search
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Plies for each search
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    #[command(flatten)]
    work: WorkFlags,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let move_time = arguments.movetime.map(|time| Duration::from_millis(time.into()));
    let nodes = arguments.nodes.or((move_time.is_none() && arguments.depth.is_none()).then_some(USUAL_NODES));
    let limits = Limits { nodes, move_time, depth: arguments.depth, ..Limits::NONE };
    // Each position has a table of its own, so that no result depends on the order of the work.
    let usual = Settings { hash_megabytes: 4, ..Settings::from(Entry::find(&arguments.game)?) };
    let usual = usual.with_all(&arguments.options.options)?;
    let path = arguments.file.display();
    let text = text_file::read(&arguments.file).with_context(|| format!("cannot read '{path}'"))?;
    let games = pgn::games(&text);
    ensure!(!games.is_empty(), "'{path}' holds no game");

    let (mut jobs, mut reports, mut refused) = (arguments.work.jobs()?, Vec::new(), 0);
    for (game, number) in games.iter().zip(1..) {
        jobs.bar.set_message(format!("game {number} of {}", games.len()));
        let annotated = game.settings(usual).and_then(|settings| annotate::annotate(game, settings, limits, &mut jobs));
        if let Err(fault) = &annotated {
            jobs.bar.suspend(|| eprintln!("{path}: {} is left as it was: {fault:#}", game.title(number)));
            refused += 1;
        }
        if arguments.work.json {
            reports.push(
                annotated.map_or_else(|fault| json!({ "error": format!("{fault:#}") }), |annotated| json!(annotated)),
            );
        } else {
            let unchanged = |_| Ok(format!("{}\n\n", game.source(&text)));
            let written = annotated.map_or_else(unchanged, |annotated| annotate::pgn(&text, game, &annotated))?;
            jobs.bar.suspend(|| write!(out, "{written}"))?;
        }
    }
    drop(jobs);
    if arguments.work.json {
        writeln!(out, "{:#}", json!({ "format": JSON_FORMAT, "games": reports }))?;
    }
    ensure!(refused == 0, "{refused} of {} games could not be annotated: see the lines above", games.len());
    Ok(())
}
