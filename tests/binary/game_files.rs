//! Games from users' files, and combinations, wherever a built-in game works.

use crate::harness::{Engine, assert_has, failure, output, run, scratch_file};

const HORSES: &str = "[horses:chess]
description = Knights <b>everywhere</b>.
startFen = nnnnknnn/pppppppp/8/8/8/8/PPPPPPPP/NNNNKNNN w - - 0 1
promotionPieceTypes = n
";

#[test]
fn the_inventor_s_page_works_as_it_is_written() {
    let page = include_str!("../../docs/inventing.md");
    let sections: Vec<&str> = page.split("```ini\n").skip(1).filter_map(|block| block.split("```").next()).collect();
    let report = output(&["check", &scratch_file("inventing.ini", &sections.concat())]);
    assert_eq!(report.matches(": valid; ").count(), sections.concat().matches("\n[").count() + 1, "{report}");
}

#[test]
fn check_reports_each_fault_and_fails() {
    let path = scratch_file("faulty.ini", &format!("[bad:chess]\nmaxRnak = 9\n{HORSES}"));
    let result = run(&["check", &path]);
    let report = String::from_utf8_lossy(&result.stdout);
    assert_has(&report, &format!("{path}:2: there is no key 'maxRnak': the nearest is 'maxRank'"));
    assert_has(&report, "horses: valid");
    assert_eq!(result.status.code(), Some(1));
}

#[test]
fn uci_loads_a_file_by_option_or_by_command() {
    let path = scratch_file("uci games.ini", HORSES);
    let mut by_option = Engine::start();
    by_option.send(format!("setoption name VariantPath value {path}\nisready"));
    assert_eq!(by_option.until("readyok"), ["readyok"]);
    assert_has(&by_option.ask("uci", "option name variant"), " var horses");
    by_option.until("uciok");
    for mut engine in [by_option, Engine::start_in(&std::env::temp_dir(), &["load", &path])] {
        engine.obey("setoption name UCI_Variant value horses+crazyhouse");
        assert_eq!(engine.fen(), "nnnnknnn/pppppppp/8/8/8/8/PPPPPPPP/NNNNKNNN[] w - - 0 1");
        let best = engine.best("nodes 500");
        assert!(engine.actions().contains(&best));
    }
}

#[test]
fn a_section_replaces_a_built_in_game_for_later_sections_only() {
    let path = scratch_file("replacing.ini", "[crazyhouse:crazyhouse]\ndoubleStep = false\n[child:crazyhouse]\n");
    assert_has(&output(&["check", &path]), ":1: note: this replaces the built-in game crazyhouse");
    for (game, count) in [("zh", 12), ("child", 12), ("chessgi", 20)] {
        assert_has(&output(&["perft", game, "1", "--variants", &path]), &format!("Nodes searched: {count}"));
    }
}

#[test]
fn a_page_is_made_from_the_keys() {
    let page = output(&["games", "horses", "--variants", &scratch_file("page.ini", HORSES)]);
    for part in
        ["Knights \\<b\\>everywhere", "- A pawn promotes to knight.", "    nnnnknnn/", "## Combines with", " gun "]
    {
        assert_has(&page, part);
    }
}

#[test]
fn a_saved_game_is_refused_once_its_rules_have_changed() {
    let path = scratch_file("saved.ini", HORSES);
    let pgn = scratch_file("horses.pgn", "");
    let flags = ["match", "horses", "--variants", &path, "--nodes", "50", "--seed", "1", "--second", "random"];
    output(&[&flags[..], &["--pgnout", &pgn]].concat());
    assert_has(&std::fs::read_to_string(&pgn).unwrap(), "[VariantRules \"");
    output(&[&flags[..], &["--book", &pgn]].concat());
    scratch_file("saved.ini", &format!("{HORSES}nMoveRule = 40\n"));
    assert_has(&failure(&["play", "horses", "--variants", &path, "--pgn", &pgn]), "the rules of 'horses' have changed");
}

#[test]
fn another_engine_is_told_of_the_file() {
    let path = scratch_file("child.ini", HORSES);
    let second = env!("CARGO_BIN_EXE_motley");
    for game in ["horses", "doublemove+crazyhouse", "fog+dice", "fog+doublemove", "fog+cards", "fog+drops"] {
        let flags = ["--variants", &path, "--second", second, "--nodes", "100", "--seed", "1", "--max-actions", "80"];
        let report = output(&[&["match", game][..], &flags].concat());
        assert!(!report.contains("illegal") && !report.contains("failure"), "{game}: {report}");
    }
}

#[test]
fn the_list_says_which_games_combine_and_why_not() {
    let verdicts = output(&["games", "darkness", "--combinations"]);
    assert_has(&verdicts, "actress       yes: actress+darkness");
    assert_has(&verdicts, "'checkCounting = true' does not go with 'royalty = capture'");
}

#[test]
fn a_person_s_wider_cheats_are_taken_or_refused_with_their_limit() {
    for (cheat, action) in [("Q+mU", "d1a6"), ("P=3", "e2e4q"), ("R+N@dark", "a1b3"), ("R+N@light", "h1g3")] {
        let mut engine = Engine::at("cheaters", &format!("startpos moves rule:{cheat}"));
        assert!(engine.actions().contains(&action.into()), "{cheat}");
    }
    assert!(!Engine::at("cheaters", "startpos moves rule:R+N@dark").actions().contains(&"h1g3".into()));
    assert_eq!(Engine::at("cheaters", "startpos moves e2e4 e7e5 rule:K+R2").actions(), ["e1e3"]);
    for cheat in ["K+U", "K+R3"] {
        assert_has(
            &Engine::at("cheaters", "startpos moves e2e4 e7e5").refusal(&format!("act rule:{cheat}")),
            "mate impossible",
        );
    }
}

#[test]
fn a_start_as_sites_write_it_loads() {
    let mut engine = Engine::playing("atomic");
    engine.obey("setoption name UCI_Chess960 value true");
    engine.obey("position fen 4k3/8/8/8/8/8/8/1R4K1 w B - 0 1");
    let actions = engine.actions();
    assert!(actions.len() == 18 && actions.contains(&"g1b1".into()), "{actions:?}");
    for (game, fen) in [
        ("giveaway", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
        ("3-check", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 +1+0"),
        ("horde", "4k3/8/8/8/8/P7/8/8 b - a2 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Nn w - - 0 1"),
    ] {
        assert!(!Engine::at(game, fen).actions().is_empty(), "{game}");
    }
}
