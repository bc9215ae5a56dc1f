//! `motley match`.

use std::process::{Command, Stdio};

use crate::harness::{BINARY, assert_has, command, failure, output, scratch_file, scripted, wait_until};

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

#[test]
fn each_player_has_its_own_limits_and_a_sequential_test_ends_the_match() {
    let report =
        command("match 3check --first-limit nodes=3000 --second-limit depth=1 --sprt elo0=0 elo1=100 --seed 1");
    assert_has(&report, "H1 accepted");
    assert!(report.matches("\nGame ").count() < 60, "{report}");
    assert_has(&failure(&["match", "chess", "--sprt", "elo=3"]), "--sprt has no 'elo'");
    assert_has(&failure(&["match", "chess", "--first-limit", "hours=3"]), "'hours' is no limit");
}

#[test]
fn the_summary_describes_the_game() {
    let report = command("match 1check --nodes 30000 --games 4 --random-plies 0");
    for line in ["First mover: 100.0%", "Draws: 0.0%", " actions\nEndings", "Endings: checks 4", "[0, 0, 1, 0, 0]"] {
        assert_has(&report, line);
    }
}

#[test]
fn agreed_results_are_adjudicated() {
    for (name, fen, flags, ending) in [
        ("won.epd", "4k3/8/8/8/8/8/PPP5/QR2K3 w - -", "--resign movecount=2 score=500", "1-0 adjudication after 4"),
        (
            "level.epd",
            "4k3/8/8/p7/P7/8/8/4K3 w - -",
            "--draw movenumber=3 movecount=2 score=90",
            "1/2-1/2 adjudication after 6",
        ),
        ("long.epd", "4k3/8/8/p7/P7/8/8/4K3 w - -", "--maxmoves 2", "1/2-1/2 length after 4"),
    ] {
        assert_has(&command(&format!("match chess --depth 2 --book {} {flags}", scratch_file(name, fen))), ending);
    }
}

#[test]
fn a_player_is_told_only_what_it_may_know() {
    for (game, disguise, secret) in [("darkness", "? see:", "fen"), ("csaduel", "stack:?", "moves stack:R")] {
        let log = scratch_file(&format!("{game}.log"), "");
        let spy = format!("sh {}", scratch_file(&format!("{game}.sh"), &format!("tee -a {log} | {BINARY}")));
        output(&[
            "match",
            game,
            "--first",
            &spy,
            "--games",
            "1",
            "--nodes",
            "200",
            "--random-plies",
            "0",
            "--maxmoves",
            "9",
        ]);
        let heard = std::fs::read_to_string(log).unwrap();
        assert!(heard.contains(disguise) && !heard.contains(secret) && !heard.contains("moves stack:B"), "{heard}");
    }
}

#[test]
fn a_killed_match_goes_on_where_it_was() {
    let path = scratch_file("killed.pgn", "");
    let flags = format!("match crazyhouse --nodes 1500 --games 12 --pgnout {path}");
    let mut child =
        Command::new(BINARY).args(flags.split(' ')).args(["--seed", "5"]).stdout(Stdio::null()).spawn().unwrap();
    let read = || std::fs::read_to_string(&path).unwrap();
    wait_until(|| read().matches("[Event").count() >= 3);
    child.kill().and_then(|()| child.wait()).unwrap();
    std::fs::write(&path, &read()[..read().len() - 30]).unwrap();
    let (kept, resumed) = (read().matches("[Event").count() - 1, command(&format!("{flags} --resume")));
    assert_eq!((resumed.matches("\nGame ").count(), read().matches("[Event").count()), (12 - kept, 12));
    let whole = command("match crazyhouse --nodes 1500 --games 12 --seed 5");
    assert_eq!(resumed.split("First mover").last(), whole.split("First mover").last());
    assert_has(&failure(&["match", "chess", "--pgnout", &path, "--resume"]), "give the same flags");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_match() {
    for signal in ["-INT", "-KILL"] {
        let pid_file = scratch_file(&format!("pid{signal}"), "");
        let hanging = scripted(&format!("hang{signal}.sh"), &format!("echo $$ >{pid_file}; exec sleep 1000"));
        let mut child =
            Command::new(BINARY).args(["match", "chess", "--first", &hanging]).stdout(Stdio::null()).spawn().unwrap();

        wait_until(|| std::fs::read_to_string(&pid_file).unwrap().ends_with('\n'));
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert!(!child.wait().unwrap().success());
        let stat = format!("/proc/{}/stat", std::fs::read_to_string(&pid_file).unwrap().trim());
        wait_until(|| std::fs::read_to_string(&stat).unwrap_or(") Z".into()).contains(") Z"));
    }
}
