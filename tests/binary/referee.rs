//! The numbers that a match reports, the flags that it shares with cutechess-cli, and its PGN file.

use std::fs::{File, read_to_string};
use std::process::{Command, Stdio};

use crate::harness::{
    BINARY, assert_has, command, failure, output, run, scratch_file, scripted, spy, wait_until, words,
};

/// An engine that plays these moves, each with its score, and starts again after the last.
fn reciter(name: &str, moves: &str, score: i32) -> String {
    let next = format!("[ $# = 0 ] && set -- {moves}; echo info depth 1 score cp {score}; echo bestmove $1; shift");
    scripted(name, &next)
}

#[test]
fn every_pair_has_an_opening_of_its_own() {
    // Chess has only 400 openings of two plies, and these games end with their openings.
    assert_has(&command("match chess --first random --second random --games 900 --max-actions 1"), "450 of 900");
    let book = scratch_file("one-line.pgn", "1. e4 e5 *");
    let report = command(&format!("match chess --book {book} --depth 1 --games 20 --maxmoves 6 --seed 1"));
    assert_has(&report, "Distinct games: 10 of 20\nPairs by points, 0 to 2: [0, 0, 10, 0, 0]");
}

#[test]
fn a_book_is_used_up_before_a_line_repeats_and_transpositions_are_one_line() {
    let lines = "1. Nf3 a6 2. e4 * 1. e4 a6 2. Nf3 * 1. a3 * 1. b3 * 1. Ke2 * 1. c3 * 1. d3 * 1. e3 * 1. f3 * 1. g3 *";
    let book = scratch_file("eight-lines.pgn", lines);
    let result = run(&words(&format!("match chess --book {book} --games 16 --max-actions 1 --seed 1")));
    assert_has(&String::from_utf8_lossy(&result.stdout), "Distinct games: 8 of 16");
    assert_has(&String::from_utf8_lossy(&result.stderr), "skipping game 5 at line 1: line 1: 'Ke2'");
}

#[test]
fn copies_of_one_game_are_no_evidence() {
    let book = scratch_file("mate-in-one.epd", "7k/8/6K1/8/8/8/8/R7 w - -");
    let flags = format!("match chess --book {book} --random-plies 0 --depth 2 --option Hash=1");
    for games in [2, 40] {
        let report = command(&format!("{flags} --games {games}"));
        assert_has(&report, &format!("Distinct games: 1 of {games}"));
        assert_has(&report, "Elo +0 +/- 681");
    }
    assert_has(&command(&format!("{flags} --sprt")), "no verdict: the games only repeat");
}

#[test]
fn a_bare_king_draws_on_time() {
    let book = scratch_file("bare-king.epd", "4k3/8/8/8/8/8/PP6/Q3K3 w - -");
    let silent = scripted("sleeper.sh", ":");
    let report = output(&["match", "chess", "--first", &silent, "--book", &book, "--tc", "0.01", "--games", "1"]);
    assert_has(&report, "1/2-1/2 time");
}

#[test]
fn an_engine_is_told_which_openings_are_chess960() {
    let book = scratch_file("shredder.epd", "1r4k1/8/8/8/8/8/8/1R4K1 w Bb -\nr3k3/8/8/8/8/8/8/R3K3 w Qq -");
    let (engine, log) = spy("shredder");
    let flags = format!("match chess --book {book} --order sequential --games 4 --depth 1 --maxmoves 1 --second");
    output(&[words(&flags), vec![&engine]].concat());
    let heard = read_to_string(log).unwrap();
    let places =
        ["UCI_Chess960 value true", " w Bb ", "UCI_Chess960 value false", " w Qq "].map(|part| heard.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{heard}");
    assert_has(&failure(&[words(&flags), vec![&scripted("orthodox.sh", ":")]].concat()), "no option 'UCI_Chess960'");
}

#[test]
fn time_controls_are_those_of_cutechess() {
    let (engine, log) = spy("periods");
    let flags =
        "match chess --tc 2/10:00 --depth 1 --games 1 --random-plies 0 --maxmoves 3 --pgnout /dev/stdout --first";
    assert_has(&output(&[words(flags), vec![&engine]].concat()), "[TimeControl \"2/600\"]");
    let heard = read_to_string(log).unwrap();
    let value = |line: &str, key| line.split(' ').skip_while(|&word| word != key).nth(1).unwrap().parse().unwrap();
    let clocks = heard.lines().filter(|line| line.starts_with("go "));
    let clocks: Vec<(u64, u64)> = clocks.map(|line| (value(line, "wtime"), value(line, "movestogo"))).collect();
    assert!(matches!(clocks[..], [(600_000, 2), (..=600_000, 1), (600_001.., 2)]), "{clocks:?}");

    assert_has(&command("match chess --tc inf --depth 1 --maxmoves 2"), "Score: 0-0-2");
    assert_has(&command("match chess --tc 0/600+1 --depth 1 --maxmoves 2"), "Score: 0-0-2");
    assert_has(&failure(&words("match chess --tc inf")), "would never move");
    let silent = scripted("dawdler.sh", ":");
    assert_has(
        &output(&["match", "chess", "--first", &silent, "--second", "random", "--st", "0.01"]),
        "Endings: time 2",
    );
}

#[test]
fn games_and_moves_are_counted_as_in_cutechess() {
    let random = "--first random --second random --random-plies 0 --seed 1";
    for (flags, part) in [
        ("chess --maxmoves 1 --rounds 3", "Score: 0-0-3"),
        ("chess --maxmoves 1 --rounds 3 --games 2", "Score: 0-0-6"),
        ("chess --maxmoves 0 --max-actions 5", "length after 5 actions"),
        // Each turn is a throw and a move.
        ("dicechess --maxmoves 2", "length after 8 actions"),
    ] {
        assert_has(&command(&format!("match {flags} {random}")), part);
    }
}

#[test]
fn adjudication_is_that_of_cutechess() {
    let book = scratch_file("one-move.pgn", "1. e4 e5 *");
    let play = |white: &str, [white_score, black_score]: [i32; 2], flags: &str| {
        let white = reciter("reciter-white.sh", white, white_score);
        let black = reciter("reciter-black.sh", "g8f6 b8c6 f6g8 c6b8", black_score);
        let flags = format!("match chess --book {book} --games 1 --maxmoves 6 {flags}");
        output(&[words(&flags), vec!["--first", &white, "--second", &black]].concat())
    };
    let knights = "g1f3 b1c3 f3g1 c3b1";
    let resign = "--resign movecount=2 score=500";
    assert_has(&play(knights, [-500, 0], resign), "0-1 adjudication after 5");
    assert_has(&play(knights, [-500, 0], &format!("{resign} twosided=true")), "length after 12");
    assert_has(&play(knights, [-500, 500], &format!("{resign} twosided=true")), "0-1 adjudication after 7");
    // The book's move counts, and a pawn's move restarts the streak.
    let draw = "--draw movenumber=4 movecount=2 score=10";
    assert_has(&play(knights, [10, -10], draw), "1/2-1/2 adjudication after 8");
    assert_has(&play("g1f3 b1c3 a2a3 f3g1 c3b1", [10, -10], draw), "1/2-1/2 adjudication after 10");
}

#[test]
fn a_sequential_test_takes_either_model() {
    let flags = "match chess --first random --second random --maxmoves 2 --sprt elo0=0 elo1=100";
    assert_has(&command(&format!("{flags} model=normalized")), "SPRT [0, 100] normalized: LLR -");
    assert_has(&failure(&words(&format!("{flags} model=bayesian"))), "use logistic, normalized");
}

#[test]
fn resuming_needs_the_same_conditions() {
    let (path, book) = (scratch_file("conditions.pgn", ""), scratch_file("conditions-book.pgn", "1. e4 * 1. d4 *"));
    let weights = scratch_file("conditions.weights", include_str!("format-1.weights"));
    let flags = format!(
        "match floridan --depth 1 --max-actions 6 --pgnout {path} --resume --book {book} --first-name A \
         --first-option EvalFile={weights}"
    );
    command(&flags);
    let refuses = |more: &str| assert_has(&failure(&words(format!("{flags} {more}").trim())), "give the same flags");
    for more in ["--maxmoves 2", "--resign", "--draw", "--order sequential", "--random-plies 1", "--first random"] {
        refuses(more);
    }
    for (file, other) in [(&book, "1. e4 * 1. c4 *"), (&weights, include_str!("format-2.weights"))] {
        let text = read_to_string(file).unwrap();
        std::fs::write(file, other).unwrap();
        refuses("");
        std::fs::write(file, text).unwrap();
    }
    assert_eq!(command(&format!("{flags} --games 3 --concurrency 2")).matches("\nGame ").count(), 1);
}

#[test]
fn two_resumes_at_once_save_each_round_once() {
    let path = scratch_file("shared.pgn", "");
    let flags =
        format!("match chess --depth 1 --second random --maxmoves 3 --games 8 --seed 1 --pgnout {path} --resume");
    // Both read the empty file before either can play.
    let gate = scratch_file("shared.gate", "");
    let waiting = format!("echo >>{gate}; until grep -q open {gate}; do sleep 0.01; done; exec {BINARY}");
    let waiting = format!("sh {}", scratch_file("shared.sh", &waiting));
    let start = |_| {
        Command::new(BINARY)
            .args(words(&flags))
            .args(["--first", &waiting])
            .env("RUST_LOG", "off")
            .stdout(Stdio::piped())
            .spawn()
    };
    let children = [(); 2].map(start).map(Result::unwrap);
    wait_until(|| read_to_string(&gate).unwrap().len() == 2);
    std::fs::write(&gate, "open").unwrap();
    for child in children {
        assert_has(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(), " of 8\n");
    }
    let text = read_to_string(&path).unwrap();
    assert!((1..=8).all(|round| text.matches(&format!("[Round \"{round}\"]")).count() == 1), "{text}");
}

#[test]
fn a_match_waits_for_the_lock_and_keeps_what_others_wrote() {
    let path = scratch_file("locked.pgn", "[Event \"motley match\"]\n\n1. e4 {still being writ");
    let file = File::options().append(true).open(&path).unwrap();
    file.lock().unwrap();
    let flags = format!("match chess --depth 1 --maxmoves 2 --pgnout {path}");
    let child = Command::new(BINARY).args(words(&flags)).stdout(Stdio::piped()).spawn().unwrap();
    #[cfg(target_os = "linux")]
    wait_until(|| read_to_string("/proc/locks").unwrap().contains(&format!("WRITE {} ", child.id())));
    std::io::Write::write_all(&mut &file, b"ten} 1-0").unwrap();
    drop(file);
    assert!(child.wait_with_output().unwrap().status.success());
    assert_has(&read_to_string(&path).unwrap(), "written} 1-0\n\n[Event ");
    assert_has(&failure(&words("match chess --pgnout /dev/stdout --resume")), "--resume needs a file");
    let wide = scratch_file("wide.pgn", "1\0.\0");
    assert_has(&failure(&["match", "chess", "--pgnout", &wide]), "UTF-16");
}
