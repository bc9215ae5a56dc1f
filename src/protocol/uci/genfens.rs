//! OpenBench's `genfens N seed S book FILE`: openings for games of self-play.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, bail};
use rand::prelude::*;

use super::output;
use crate::arena::{Openings, read_book};
use crate::engine::{Engine, Limits, Prospect, Settings};
use crate::protocol::session::Session;

const RANDOM_ACTIONS: usize = 8;
const MOST_RANDOM_ACTIONS: usize = 1000;
/// An opening is drawn again, up to so many times, while a short search finds one side further ahead than this.
const ATTEMPTS: usize = 20;
const GREATEST_LEAD: i32 = 300;
const NODES: u64 = 3000;

pub fn start(session: &mut Session, text: &str) -> Result<()> {
    let settings = Settings { hash_megabytes: 1, seed: 1, ..*session.engine.settings() };
    let mut words = text.split(' ');
    let count = number("genfens", words.next().unwrap_or_default())?;
    let mut openings = Openings::default();
    let mut seed = 0;
    openings.random_actions = RANDOM_ACTIONS;
    while let Some(keyword) = words.next() {
        match (keyword, words.next().unwrap_or_default()) {
            ("seed", value) => seed = number(keyword, value)?,
            ("moves", value) => openings.random_actions = (number(keyword, value)? as usize).min(MOST_RANDOM_ACTIONS),
            ("book", path) if path.eq_ignore_ascii_case("None") => {}
            ("book", path) => openings.book = read_book(Path::new(path), &settings, usize::MAX)?.into(),
            _ => bail!("'{keyword}' means nothing in 'genfens': use 'seed', 'book' or 'moves'"),
        }
    }
    let mut judge = Engine::new(settings)?;
    judge.set_option("Threads", "1")?;
    session.print_from(move |stop, print| {
        // OpenBench gives its processes seeds that are `count` apart.
        for index in (0..count).take_while(|_| !stop.load(Relaxed)) {
            match draw(&mut judge, &openings, seed.wrapping_add(index)) {
                Ok(fen) => print(format!("info string genfens {fen}")),
                Err(fault) => return output::error(&fault),
            }
        }
        String::new()
    });
    Ok(())
}

fn number(keyword: &str, word: &str) -> Result<u64> {
    word.parse().ok().with_context(|| format!("'{word}' is no value for '{keyword}': use a whole number"))
}

fn draw(judge: &mut Engine, openings: &Openings, seed: u64) -> Result<String> {
    let mut rng = StdRng::seed_from_u64(seed);
    for _ in 0..ATTEMPTS {
        let opening = openings.draw(judge.settings(), &mut rng)?;
        judge.new_game();
        judge.set_position(opening.fen.as_deref(), &opening.actions)?;
        let result = judge.task(Limits { nodes: Some(NODES), ..Limits::NONE }, Vec::new()).finish();
        if result.prospect.is_none_or(|lead| matches!(lead, Prospect::Centipawns(lead) if lead.abs() <= GREATEST_LEAD))
        {
            break;
        }
    }
    judge.record().fen()
}
