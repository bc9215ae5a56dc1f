//! `motley match`.

use crate::harness::{BINARY, assert_has, failure, output, scratch_file};

/// The command of a scripted UCI engine that answers `go` with a line of shell.
fn scripted(name: &str, on_go: &str) -> String {
    let script = format!(
        "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done"
    );
    format!("sh {}", scratch_file(name, &script))
}

#[test]
fn the_engine_beats_random_play_in_process_and_as_a_child() {
    for first in ["motley", BINARY] {
        let report = output(&[
            "match", "3check", "--first", first, "--second", "random", "--games", "4", "--depth", "4", "--seed", "1",
        ]);
        assert!(report.lines().last().unwrap().starts_with("Score: 4-0-0"), "{report}");
    }
}

#[test]
fn a_seed_repeats_a_match_that_is_limited_by_nodes() {
    let play = |seed| output(&["match", "dicechess", "--nodes", "300", "--games", "4", "--seed", seed]);
    assert_eq!(play("3"), play("3"));
    assert_ne!(play("3").lines().nth(1), play("4").lines().nth(1));
}

#[test]
fn the_lowest_skill_loses() {
    let report = output(&[
        "match",
        "chess",
        "--second-option",
        "Skill Level=0",
        "--nodes",
        "4000",
        "--games",
        "4",
        "--seed",
        "1",
    ]);
    assert_has(&report, "Score: 4-0-0");
}

#[test]
fn a_faulty_engine_loses_each_game_with_its_reason() {
    for (name, on_go, reason) in [
        ("crash.sh", "exit", "it has exited"),
        ("illegal.sh", "echo bestmove a1h8", "'a1h8' is not legal"),
        ("silent.sh", ":", "its flag fell"),
        ("flood.sh", "exec yes", "its flag fell"),
    ] {
        let clock = if reason.contains("flag") { "0.3" } else { "60" };
        let report =
            output(&["match", "chess", "--first", "random", "--second", &scripted(name, on_go), "--tc", clock]);
        assert_eq!(report.matches(reason).count(), 2, "{report}");
        assert_has(&report, "Score: 2-0-0");
    }
}

#[test]
fn a_book_gives_the_openings() {
    let book = scratch_file("book.epd", "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id \"mate\";\n");
    assert_has(&output(&["match", "chess", "--openings", &book, "--depth", "2"]), "1-0 checkmate after 1 actions");
    assert_has(&failure(&["match", "key111", "--openings", &book]), "line 1");
}

#[test]
fn a_player_that_cannot_play_is_an_error() {
    assert_has(&failure(&["match", "chess", "--second", "no-such-engine"]), "'no-such-engine' cannot play");
    assert_has(&failure(&["match", "actress", "--second", &scripted("plain.sh", ":")]), "does not offer 'actress'");
    assert_has(&failure(&["match", "chess", "--tc", "soon"]), "10+0.1");
}
