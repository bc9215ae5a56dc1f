//! `motley games`.

use std::io::{IsTerminal, Write};

use anyhow::{Result, ensure};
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
    /// List only the games whose name, family or description has this word
    #[arg(long, value_name = "WORD", conflicts_with = "name")]
    search: Option<String>,
    /// List the games under the headings of their families, as is done on a terminal
    #[arg(long, conflicts_with_all = ["name", "combinations"])]
    families: bool,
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
            found(arguments)?.iter().try_for_each(|game| writeln!(out, "{:13} {}", game.name, partners(game)))?;
        }
        None => {
            list(found(arguments)?, arguments.families || std::io::stdout().is_terminal(), out)?;
            eprintln!("\nGames combine, as in doublemove+crazyhouse: 'motley games NAME' says with which.");
        }
    }
    Ok(())
}

fn found(arguments: &Arguments) -> Result<Vec<&'static Entry>> {
    let word = arguments.search.as_deref().unwrap_or_default().to_lowercase();
    let mut games = Entry::all();
    games.retain(|game| {
        let mut texts = [game.name, game.family(), game.summary()].into_iter().chain(game.aliases.iter().copied());
        texts.any(|text| text.to_lowercase().contains(&word))
    });
    ensure!(!games.is_empty(), "no game has '{word}' in its name, family or description");
    Ok(games)
}

/// A program that reads the list gets one line for each game, and nothing else.
fn list(mut games: Vec<&Entry>, has_headings: bool, out: &mut dyn Write) -> std::io::Result<()> {
    if has_headings {
        let families: Vec<&str> = games.iter().map(|game| game.family()).collect();
        games.sort_by_key(|game| families.iter().position(|&family| family == game.family()));
    }
    for family in games.chunk_by(|one, other| one.family() == other.family()) {
        if has_headings {
            writeln!(out, "\n{}", family[0].family())?;
        }
        let indent = if has_headings { "  " } else { "" };
        family.iter().try_for_each(|game| writeln!(out, "{indent}{:13} {}", game.name, game.summary()))?;
    }
    Ok(())
}

/// Each other game, with the reason why it does not combine with this one, if there is any.
fn combinations(game: &'static Entry) -> impl Iterator<Item = (&'static str, Result<&'static str>)> {
    let others = Entry::all().into_iter().filter(|other| game.name.split('+').all(|part| part != other.name));
    others.map(|other| (other.name, game.check_combination(other)))
}

fn partners(game: &'static Entry) -> String {
    let names: Vec<&str> = combinations(game).filter(|(_, verdict)| verdict.is_ok()).map(|(name, _)| name).collect();
    if names.is_empty() { "no other game".into() } else { names.join(" ") }
}

fn explain_combinations(game: &'static Entry, out: &mut dyn Write) -> Result<()> {
    for (name, verdict) in combinations(game) {
        match verdict {
            Ok(combination) => writeln!(out, "{name:13} yes: {combination}")?,
            Err(reason) => writeln!(out, "{name:13} no: {reason}")?,
        }
    }
    Ok(())
}
