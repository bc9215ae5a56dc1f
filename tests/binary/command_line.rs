//! `motley games`, `perft` and `bench`.

use crate::harness::{assert_has, failure, output, scratch_file};

#[test]
fn games_finds_aliases_and_suggests_names() {
    assert!(output(&["games", "ZH"]).starts_with("# Crazyhouse"));
    assert_has(&failure(&["games", "actres"]), "try 'actress'");
}

#[test]
fn perft_takes_a_position_moves_and_threads() {
    assert_eq!(output(&["perft", "chess", "0"]), "Nodes searched: 1\n");
    assert_eq!(output(&["perft", "chess", "4", "--threads", "3"]), "Nodes searched: 197281\n");
    let divide = output(&["perft", "chess", "1", "--divide", "--fen", "7k/8/8/8/8/8/8/KR6 w", "--moves", "b1g1"]);
    assert_eq!(divide, "h8h7: 1\nNodes searched: 1\n");
    assert_has(&failure(&["perft", "chess", "1", "--moves", "e2e5"]), "'e2e5'");
    assert_has(&failure(&["perft", "chess", "1", "--option", "Colour=red"]), "no option 'Colour'");
}

#[test]
fn a_suite_passes_only_if_every_count_is_checked_and_right() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let records = scratch_file(
        "records.perft",
        &format!("# a comment\r\nid start\r\nepd {start}\r\nperft 1 20\r\nperft 2 400\r\n"),
    );
    assert_has(&output(&["perft", "chess", "--suite", &records]), "2 counts, 0 different");
    assert_has(&output(&["perft", "chess", "1", "--suite", &records]), "1 counts, 0 different");
    assert_has(&failure(&["perft", "chess", "--suite", &records, "--max-nodes", "5"]), "no count");
    for (text, reason) in [
        (format!("{start} ;D1 20 ;D2 401"), "1 of 2 counts differ"),
        (format!("{start} ;D1 twenty"), "line 1: '1 twenty'"),
        (format!("\n{start}"), "line 2: the position has no count"),
        ("8/8/8/8/8/8/8/8 w - - ;D1 0".into(), "refused"),
        (String::new(), "no position"),
    ] {
        assert_has(&failure(&["perft", "chess", "--suite", &scratch_file("faulty.epd", &text)]), reason);
    }
    assert_has(&failure(&["perft", "chess", "--suite", "missing.epd"]), "'missing.epd'");
}

#[test]
fn bench_counts_the_same_nodes_every_time() {
    let nodes = || {
        let line = output(&["bench", "key111"]);
        let [nodes, "nodes", _, "nps"] = line.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{line}") };
        nodes.parse::<u64>().unwrap()
    };
    assert_eq!(nodes(), nodes());
}

#[test]
fn there_are_examples_completions_and_a_manual() {
    assert_has(&output(&["--help"]), "motley play darkness");
    assert_has(&output(&["completions", "bash"]), "--pgnout");
    assert_has(&output(&["man"]), ".TH motley 1");
}
