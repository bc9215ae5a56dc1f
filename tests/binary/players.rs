//! Other programs as players and as peers in perft, and the books that they start from.

use std::fs::read_to_string;

use crate::harness::{BINARY, assert_has, command, failure, output, run, scratch_file, scripted, spy, words};

#[test]
fn an_xboard_engine_plays_both_colours_from_a_position() {
    let (child, log) = spy("xboard-player");
    let (first, fen) = (format!("xboard:{child}"), "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1");
    let report = output(&["match", "chess", "--first", &first, "--depth", "5", "--fen", fen]);
    assert_has(&report, "Endings: checkmate 2");
    assert_has(&read_to_string(log).unwrap(), &format!("setboard {fen}"));
    assert_has(&failure(&["match", "dicechess", "--first", &first]), "more to a turn than one move");
    assert_has(&failure(&["match", "chess", "--first", &first, "--nodes", "9"]), "no limit in nodes");
}

#[test]
fn an_old_xboard_engine_is_set_up_by_edit_and_may_resign() {
    let log = scratch_file("old-engine.log", "");
    let script = format!(
        "while read line; do echo $line >> {log}; case $line in prot*) echo feature done=1;; go) echo resign;; esac; done"
    );
    let first = format!("xboard:sh {}", scratch_file("old-engine.sh", &script));
    let report = output(&["match", "chess", "--first", &first, "--games", "1", "--fen", "4k3/8/8/8/8/8/8/R3K3 w - -"]);
    assert_has(&report, "0-1 resignation after 0 actions");
    assert_has(&read_to_string(log).unwrap(), "edit\n#\nRa1\nKe1\nc\nKe8\n.\n");
    assert_has(&failure(&["match", "atomic", "--first", &first]), "does not offer 'atomic'");
}

#[test]
fn a_pondering_engine_is_told_of_hits_and_misses() {
    let (child, log) = spy("ponderer");
    let flags = words("match chess --ponder --depth 4 --second-limit depth=3 --games 1 --maxmoves 30 --seed 1 --first");
    assert!(!output(&[&flags[..], &[&child]].concat()).contains("failure"));
    let told = read_to_string(log).unwrap();
    let count = |command| told.lines().filter(|line| line.starts_with(command)).count();
    assert!(count("ponderhit") > 0 && count("stop") > 0, "{told}");
    assert!((count("ponderhit") + count("stop")).abs_diff(count("go ponder")) <= 1, "{told}");
}

#[test]
fn an_engine_runs_in_its_folder() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    scripted("in-folder.sh", "echo bestmove e2e4");
    let flags = words("match chess --games 1 --max-actions 1 --random-plies 0 --first");
    assert_has(&output(&[&flags[..], &["sh in-folder.sh", "--first-dir", folder]].concat()), "length after 1");
    assert_has(&failure(&[&flags[..], &[BINARY, "--first-dir", "nowhere"]].concat()), "'nowhere' does not exist");
}

#[test]
fn books_in_polyglots_format_and_in_cutechess_words() {
    let entry = |key: u64, from: u16, to: u16, weight: u16| {
        [&key.to_be_bytes()[..], &(from << 6 | to).to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
    };
    let (start, after_e4) = (0x463b_9618_1691_fc9c, 0x823c_9b50_fd11_4196);
    let bytes = [entry(start, 12, 28, 9), entry(start, 11, 27, 1), entry(start, 8, 16, 0), entry(after_e4, 50, 34, 1)];
    let book = scratch_file("book.bin", "");
    std::fs::write(&book, bytes.concat()).unwrap();
    let flags = "match chess --first random --second random --max-actions 1 --pgnout /dev/stdout";
    let games = command(&format!("{flags} --games 6 --book {book}"));
    assert_has(&games, "1. e4 {book} 1... c5 {book} 1/2");
    assert_has(&games, "1. d4 {book} 1/2");
    assert_has(&games, "Distinct games: 2 of 6");
    std::fs::write(&book, &bytes.concat()[1..]).unwrap();
    assert_has(&failure(&["match", "chess", "--book", &book]), "not in Polyglot's format");

    let book = scratch_file("words.pgn", "1. a3 a6 * 1. b3 b6 * 1. c3 c6 *");
    assert_has(&command(&format!("{flags} --openings file={book} format=pgn plies=1 start=2")), "1. b3 {book} 1/2");
    assert_has(&failure(&words(&format!("{flags} --openings file={book} ordre=random"))), "no 'ordre'");
    assert_has(&command(&format!("match --openings {book} chess --max-actions 1")), "Score: 0-0-2");
}

#[test]
fn perft_finds_the_position_in_which_another_engine_differs() {
    assert_has(&command("perft crazyhouse 3 --against motley"), "Nodes searched: 8902");
    // This peer is told the wrong game.
    let liar = scratch_file("liar.sh", &format!("sed -u s/value.atomic/value\\ chess/ | {BINARY}"));
    let result = run(&["perft", "atomic", "5", "--against", &format!("sh {liar}")]);
    let report = String::from_utf8(result.stdout).unwrap();
    assert_eq!(result.status.code(), Some(1));
    assert_has(&report, "Depth 3: both count 8902\n");
    let moves = report.lines().find_map(|line| line.strip_prefix("Moves: ")).unwrap();
    let [atomic, chess] = ["atomic", "chess"].map(|game| output(&["perft", game, "1", "--divide", "--moves", moves]));
    let named = report.lines().last().unwrap().rsplit(' ').next().unwrap();
    assert!(atomic.contains(named) != chess.contains(named), "{report}");
}
