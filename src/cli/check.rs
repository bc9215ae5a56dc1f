//! `motley check`, and the loading of files that `--variants` and `motley load` name.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rand::prelude::*;

use crate::engine::{Colour, Entry, Settings, load_games};

const GAMES: u64 = 10;
/// A random game is given up after so many actions.
const LONGEST: usize = 400;

/// Loads a file for another command. Its faults are only reported, since the game in question may be sound.
pub fn load(path: &Path) -> Result<()> {
    let loaded = load_games(path)?;
    loaded.faults.iter().for_each(|fault| eprintln!("{}", fault.report()));
    loaded.notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(())
}

pub fn run(path: &Path, out: &mut dyn Write) -> Result<()> {
    let loaded = load_games(path)?;
    loaded.faults.iter().try_for_each(|fault| writeln!(out, "{}", fault.report()))?;
    loaded.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    loaded.games.iter().try_for_each(|game| writeln!(out, "{}: {}", game.name, trial(game)))?;
    let path = path.display();
    match loaded.faults.len() {
        0 => {
            ensure!(!loaded.games.is_empty(), "'{path}' holds no game: begin one with a heading such as [mygame:chess]")
        }
        1 => bail!("'{path}' has a fault: mend it, and check again"),
        faults => bail!("'{path}' has {faults} faults: mend them, and check again"),
    }
    Ok(())
}

/// Plays a game at random, and says how that went.
fn trial(game: &'static Entry) -> String {
    let start = Settings::from(game).open();
    if let Some(outcome) = start.status().outcome() {
        return format!("valid, but it is over at its start ({} {})", outcome.result(), outcome.reason);
    }
    let mut wins = [0; 2];
    let mut draws = 0;
    let mut actions = 0;
    for seed in 0..GAMES {
        let mut record = start.duplicate();
        let rng = &mut StdRng::seed_from_u64(seed);
        while record.length() < LONGEST && record.status().outcome().is_none() {
            let action = record.draw_lot(rng).expect("a game that is not over has an action");
            record.act(&action).expect("it is one of the legal actions");
        }
        actions += record.length() as u64;
        match record.status().outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) => wins[winner.colour()] += 1,
            Some(None) => draws += 1,
            None => {}
        }
    }
    let [white, black] = Colour::BOTH.map(|colour| wins[colour]);
    let unfinished = GAMES - white - black - draws;
    format!(
        "valid; of {GAMES} random games White won {white}, Black {black}, {draws} were drawn and {unfinished} unfinished, after {} actions on average",
        actions / GAMES
    )
}
