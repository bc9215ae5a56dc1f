//! `motley bench`: the engine plays the start of a game against itself, the same way every time.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use super::options::GameOptions;
use crate::engine::{Engine, GAMES, Limits, Settings, Status};

const SEARCHES: usize = 60;
/// A search finishes the iteration in which it passes this, so any change to search or evaluation shows in the count.
const ENOUGH_NODES: u64 = 40_000;

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    #[arg(default_value = GAMES[0].name)]
    game: String,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let mut engine = Engine::new(Settings { seed: 1, ..arguments.options.settings(&arguments.game)? })?;
    let (start, mut nodes) = (Instant::now(), 0);
    for _ in 0..SEARCHES {
        if matches!(engine.record().status(), Status::Over(_)) {
            break;
        }
        let verdict = engine.task(Limits { enough_nodes: Some(ENOUGH_NODES), ..Limits::NONE }, Vec::new()).finish();
        log::info!("{} after {} nodes", verdict.actions.join(","), verdict.effort.nodes);
        engine.record_mut().act_all(&verdict.actions)?;
        nodes += verdict.effort.nodes;
    }
    writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / start.elapsed().as_secs_f64())?;
    Ok(())
}
