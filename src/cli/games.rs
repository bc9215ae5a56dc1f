//! `motley games`.

use std::io::Write;

use anyhow::Result;

use crate::engine::{Entry, GAMES};

pub fn run(name: Option<&str>, out: &mut dyn Write) -> Result<()> {
    match name {
        Some(name) => write!(out, "{}", Entry::find(name)?.page)?,
        None => GAMES.iter().try_for_each(|game| writeln!(out, "{:13} {}", game.name, game.summary()))?,
    }
    Ok(())
}
