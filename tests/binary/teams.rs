//! Four players on two boards.

use crate::harness::{answer, assert_has, command, failure, output, scratch_file, xboard};

/// The command of a scripted XBoard engine that answers `go` with a line of shell.
fn seat(name: &str, on_go: &str) -> String {
    let script = format!("while read word rest; do case $word in ping) echo pong $rest;; go) {on_go};; esac; done");
    format!("sh {}", scratch_file(name, &script))
}

#[test]
fn a_team_beats_random_play_and_passes_its_captures() {
    // White's only move is a capture, so there is one however the clocks fall.
    let book = scratch_file("capture.epd", "rnb1kbnr/pppp1ppp/8/4p3/8/8/PPPPPqPP/RNBQKBNR[] w KQkq -");
    for game in ["bughouse", "doubleblitz"] {
        let path = scratch_file(&format!("{game}-teams.pgn"), "");
        let flags = format!("--boards 2 --second random --tc 8 --games 1 --seed 2 --book {book} --pgnout {path}");
        assert_has(&command(&format!("match {game} {flags}")), "1-0 checkmate");
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.contains("[Board \"1\"]") && text.contains("[Board \"2\"]") && text.contains("hold:"), "{text}");
    }
    assert_has(&failure(&["match", "chess", "--boards", "2"]), "not played on two boards");
}

#[test]
fn a_mate_ends_bughouse_but_only_starts_a_clock_in_doubleblitz() {
    let book = scratch_file("mate.epd", "6rk/6pp/8/6N1/8/8/8/K7[] w - -");
    let (mates, sits) = (seat("mates.sh", "echo move g5f7"), seat("sits.sh", ":"));
    for (game, other_white, ending) in [
        ("bughouse", &sits, "1-0 checkmate"),
        // The mated player's partner sits, and its clock has run for longer.
        ("doubleblitz", &sits, "1-0 time"),
        ("doubleblitz", &mates, "1/2-1/2 both-mated"),
    ] {
        let players = ["--first", &mates, "--first-partner", &sits, "--second", &sits, "--second-partner", other_white];
        let report = output(
            &[&["match", game, "--boards", "2", "--tc", "2", "--games", "1", "--book", &book][..], &players].concat(),
        );
        assert_has(&report, ending);
    }
}

#[test]
fn a_faulty_seat_loses_for_its_team() {
    for (name, on_go, reason) in
        [("leaves.sh", "exit", "it has exited"), ("cheats.sh", "echo move hold:Q", "not among its actions")]
    {
        let report = output(&[
            "match",
            "bughouse",
            "--boards",
            "2",
            "--second",
            "random",
            "--first-partner",
            &seat(name, on_go),
            "--games",
            "1",
        ]);
        assert!(report.contains(reason) && report.contains("Score: 0-1-0"), "{report}");
    }
}

#[test]
fn it_sits_only_while_that_wins() {
    let mut engine = xboard("variant doubleblitz\npartner pal\nforce\ntime 6000");
    answer(&mut engine, "");
    assert_eq!(answer(&mut engine, "ptell sit 5000\ngo"), "");
    assert_has(&answer(&mut engine, "ptell go"), "move ");
    assert_has(&answer(&mut engine, "force\ntime 6000\nptell sit 7000\ngo"), "move ");
}

#[test]
fn it_tells_its_partner_of_a_mate_and_claims_nothing() {
    let mut engine =
        xboard("variant bughouse\npartner pal\nforce\nsetboard 7k/6pp/8/8/8/8/8/KR6[] w - - 0 1\notim 4200");
    answer(&mut engine, "");
    assert_eq!(answer(&mut engine, "go"), "tellics ptell sit 4200\nmove b1b8");
    assert_eq!(answer(&mut engine, "holding [] [N] BN"), "tellics ptell go");
}

#[test]
fn it_waits_for_a_piece_where_any_move_is_answered_by_mate() {
    let mut engine = xboard("variant bughouse\npartner pal\nforce\nsd 4");
    answer(&mut engine, "setboard 7k/p4K2/8/8/8/8/8/1R6[Q] b - - 0 1");
    assert_eq!(answer(&mut engine, "go"), "");
    assert_has(&answer(&mut engine, "holding [Q] [QRN] BQ"), "move ");
}
