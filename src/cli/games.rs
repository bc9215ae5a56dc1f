//! `motley games`.

use std::io::Write;

use anyhow::Result;
use clap::Args;

use crate::engine::{Entry, key_reference};

#[derive(Args)]
pub struct Arguments {
    /// A game's name or alias, or a combination such as doublemove+crazyhouse
    name: Option<String>,
    /// Print the game as text that a file of games can hold
    #[arg(long, requires = "name")]
    source: bool,
    /// List the games that each combines with; for one game, also why the others do not
    #[arg(long, conflicts_with = "source")]
    combinations: bool,
    /// Print every key that a file of games can have
    #[arg(long, conflicts_with_all = ["name", "combinations"])]
    keys: bool,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    match arguments.name.as_deref().map(Entry::find).transpose()? {
        Some(game) if arguments.source => write!(out, "{}", game.source())?,
        Some(game) if arguments.combinations => explain_combinations(game, out)?,
        Some(game) => writeln!(out, "{}\n## Combines with\n\n{}", game.page(), partners(game))?,
        None if arguments.keys => write!(out, "{}", key_reference())?,
        None if arguments.combinations => {
            Entry::all().iter().try_for_each(|game| writeln!(out, "{:13} {}", game.name, partners(game)))?;
        }
        None => {
            Entry::all().iter().try_for_each(|game| writeln!(out, "{:13} {}", game.name, game.summary()))?;
            eprintln!("\nGames combine, as in doublemove+crazyhouse: 'motley games --combinations' says which.");
        }
    }
    Ok(())
}

/// Each other game, with the reason why it does not combine with this one, if there is any.
fn combinations(game: &Entry) -> impl Iterator<Item = (&'static str, Result<&'static Entry>)> {
    let others = Entry::all().into_iter().filter(|other| game.name.split('+').all(|part| part != other.name));
    others.map(|other| (other.name, Entry::find(&format!("{}+{}", game.name, other.name))))
}

fn partners(game: &Entry) -> String {
    let names: Vec<&str> = combinations(game).filter(|(_, found)| found.is_ok()).map(|(name, _)| name).collect();
    if names.is_empty() { "no other game".into() } else { names.join(" ") }
}

fn explain_combinations(game: &Entry, out: &mut dyn Write) -> std::io::Result<()> {
    combinations(game).try_for_each(|(name, found)| match found {
        Ok(combination) => writeln!(out, "{name:13} yes: {}", combination.name),
        Err(reason) => writeln!(out, "{name:13} no: {reason}"),
    })
}
