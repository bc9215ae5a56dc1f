//! Replays `positions.txt`, whose first lines explain it.

use motley::Game;

use super::lines_of;
use crate::harness::{Engine, assert_has, games};

/// Each game's name and options, with its lines.
fn sections() -> Vec<(Vec<&'static str>, Vec<&'static str>)> {
    let lines: Vec<&str> = lines_of(include_str!("positions.txt")).collect();
    let sections = lines.chunk_by(|_, next| !next.starts_with("game "));
    sections.map(|section| (section[0].split(' ').skip(1).collect(), section[1..].to_vec())).collect()
}

fn status(game: &Game) -> String {
    match game.result() {
        Some((result, reason)) => format!("over {result} {reason}"),
        None => format!("turn {}", game.actor().unwrap()),
    }
}

fn fnv1a(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[test]
fn every_released_position_loads_and_plays_as_it_did() {
    let mut differences = Vec::new();
    for (heading, lines) in sections() {
        let mut game = Game::new(heading[0]).unwrap();
        for (name, value) in heading[1..].iter().filter_map(|option| option.split_once('=')) {
            game.set_option(name, value).unwrap();
        }
        let mut reached = game.position();
        for line in lines {
            if let Err(difference) = check(&mut game, line, &mut reached) {
                differences.push(format!("{}: {line}\n    {difference}", heading[0]));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// `reached` is the FEN that the last line's action led to, and becomes the one that this line's leads to.
fn check(game: &mut Game, line: &str, reached: &mut Option<String>) -> Result<(), Box<dyn std::error::Error>> {
    let fields: Vec<&str> = line.split(" | ").collect();
    let misplayed = reached.take().filter(|fen| fen != fields[0]);
    game.set_position(fields[0])?;
    let mut actions = game.actions();
    actions.sort();
    let actions = actions.join(" ");
    let found =
        format!("{} | {} | {} | {:08x}", game.position().unwrap(), status(game), game.perft(2)?, fnv1a(&actions));
    if found != fields[..4].join(" | ") {
        return Err(format!("is now {found}, with the actions {actions}").into());
    }
    if let Some(action) = fields.get(4) {
        game.play(action)?;
        *reached = game.position();
    }
    misplayed.map_or(Ok(()), |fen| Err(format!("was reached as {fen}").into()))
}

#[test]
fn every_released_game_is_listed() {
    let listed = games();
    let combo = Engine::start().ask("uci", "option name UCI_Variant") + " ";
    for (heading, _) in sections() {
        assert!(Game::names().any(|name: &'static str| name == heading[0]), "{heading:?}");
        assert!(listed.iter().any(|name| name == heading[0]), "{heading:?}");
        assert_has(&combo, &format!(" var {} ", heading[0]));
    }
}
