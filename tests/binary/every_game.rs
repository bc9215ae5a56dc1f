//! What every game in the table must pass, without being named here.

use std::fmt::Write;

use crate::harness::{Engine, assert_has, games, output};

#[test]
fn each_perft_suite_agrees() {
    for game in games() {
        assert_has(&output(&["perft", &game, "--suite", &format!("perft/{game}.epd")]), "0 refused");
    }
}

/// The other games' counts are those of another engine too, so they need no snapshot.
fn has_written_page(game: &str) -> bool {
    std::fs::exists(format!("{}/docs/games/{game}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Actions that start alike share a line, to keep the snapshots short.
#[test]
fn each_divide_matches_its_snapshot() {
    for game in games().into_iter().filter(|game| has_written_page(game)) {
        let suite = std::fs::read_to_string(format!("{}/perft/{game}.epd", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut text = String::new();
        for fen in suite.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split(" ;").next()) {
            let divide = output(&["perft", &game, "2", "--divide", "--fen", fen]).replace(": ", "=");
            let counts: Vec<&str> = divide.lines().collect();
            writeln!(text, "{fen}").unwrap();
            for line in counts.chunk_by(|a, b| a[..2] == b[..2]).flat_map(|alike| alike.chunks(10)) {
                writeln!(text, "  {}", line.join(" ")).unwrap();
            }
        }
        insta::with_settings!({ snapshot_path => "../../perft/snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(game, text);
        });
    }
}

/// The referee checks each action, so this also shows that the search returns legal ones.
#[test]
fn play_ends_by_the_rules() {
    for game in games() {
        for second in ["random", "motley"] {
            let report = output(&[
                "match",
                &game,
                "--second",
                second,
                "--nodes",
                "200",
                "--seed",
                "1",
                "--max-actions",
                "50000",
            ]);
            assert_eq!(report.matches("\nGame ").count(), 2, "{game}: {report}");
            assert!(!["illegal", "failure", "length"].iter().any(|fault| report.contains(fault)), "{game}: {report}");
        }
    }
}

#[test]
fn each_page_shows_the_start_and_the_notation() {
    for game in games() {
        let page = output(&["games", &game]);
        assert_has(&page, "## Start\n");
        assert_has(&page, &format!("\n    {}\n", Engine::playing(&game).fen()));
        assert_has(&page, "## Notation\n");
    }
}
