//! The engine plays the start of a game against itself, the same way every time.

use std::time::Instant;

use anyhow::Result;

use super::{Engine, Limits, Settings, Status};

const SEARCHES: usize = 60;
/// A search finishes the iteration in which it passes this, so any change to search or evaluation shows in the count.
const ENOUGH_NODES: u64 = 40_000;
/// With dice, one more ply can cost a thousand times the last.
const MOST_NODES: u64 = 25 * ENOUGH_NODES;

/// Returns `N nodes M nps`, as OpenBench reads it.
pub fn bench(settings: Settings) -> Result<String> {
    let mut engine = Engine::new(Settings { seed: 1, ..settings })?;
    let start = Instant::now();
    let mut nodes = 0;
    for _ in 0..SEARCHES {
        if matches!(engine.record().status(), Status::Over(_)) {
            break;
        }
        let result = engine
            .task(Limits { enough_nodes: Some(ENOUGH_NODES), nodes: Some(MOST_NODES), ..Limits::NONE }, Vec::new())
            .finish();
        log::info!("{} after {} nodes", result.actions.join(","), result.effort.nodes);
        engine.record_mut().act_all(&result.actions)?;
        nodes += result.effort.nodes;
    }
    Ok(format!("{nodes} nodes {:.0} nps", nodes as f64 / start.elapsed().as_secs_f64()))
}
