//! `motley play`.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::harness::{BINARY, assert_has, failure, games, scratch_file};

fn play(game: &str, path: &str, flags: &[&str], input: &str) -> String {
    let mut command = Command::new(BINARY);
    command.args(["play", game, "--pgn", path, "--movetime", "5"]).args(flags).env_remove("CLICOLOR_FORCE");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let result = child.wait_with_output().unwrap();
    assert!(result.status.success(), "{game}: {result:?}");
    String::from_utf8(result.stdout).unwrap()
}

#[test]
fn a_game_is_played_saved_and_resumed() {
    let path = scratch_file("resumed.pgn", "");
    let text = play("chess", &path, &["--friend"], "f3\ne7e5\nNf4\nhlep\nhelp\na3\nundo\nhint\nrules\ng4\n");
    for part in ["Did you mean f4?", "Did you mean help?", "take back", "motley would play ", "## Start", "--pgn"] {
        assert_has(&text, part);
    }
    assert!(!text.contains('\x1b'));
    assert_has(&play("chess", &path, &[], "Qh4#\n"), "The game is over: 0-1 (checkmate)");
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.matches("[Event").count() == 1 && saved.contains("1. f3 e5 2. g4 Qh4# 0-1"), "{saved}");
    assert_has(
        &failure(&["play", "bomb", "--pgn", &scratch_file("other.pgn", "[Variant \"coin\"]\n*")]),
        "is coin, not bomb",
    );
}

#[test]
fn a_game_from_elsewhere_is_kept_as_it_was() {
    let (original, path) = ("1. e4 {mine} e5 *", scratch_file("foreign.pgn", "1. e4 {mine} e5 *"));
    play("chess", &path, &[], "Nf3\n");
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.starts_with(original) && saved.contains("1. e4 e5 2. Nf3 "), "{saved}");
}

#[test]
fn every_game_starts_and_secrets_stay_hidden() {
    for game in games() {
        assert_has(
            &play(&game, &scratch_file(&format!("{game}-play.pgn"), ""), &["--black"], "actions\nquit\n"),
            "turn",
        );
    }
    assert_has(&play("darkness", &scratch_file("fog.pgn", ""), &[], "e4\n"), "Played: e2e4 ?\n\n 8  ?  ?  ?");
    assert_has(&play("csaduel", &scratch_file("duel.pgn", ""), &[], "e4\n"), "Played: stack:?\n");
}
