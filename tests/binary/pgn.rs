//! Games as they are written, and as they read back.

use crate::harness::{assert_has, command, failure, games, run, scratch_file};

/// The first game of a book, as a match writes it again.
fn rewritten(name: &str, game: &str, book: &[u8]) -> String {
    let (input, path) = (scratch_file(&format!("{name}.pgn"), ""), scratch_file(&format!("{name}-out.pgn"), ""));
    std::fs::write(&input, book).unwrap();
    command(&format!(
        "match {game} --book {input} --order sequential --games 1 --max-actions 1 --nodes 1 --pgnout {path}"
    ));
    moves_of(&std::fs::read_to_string(path).unwrap())
}

fn moves_of(text: &str) -> String {
    let moves = text.split("\n\n").nth(1).unwrap().split(['{', '}']).step_by(2).collect::<String>();
    let words: Vec<&str> = moves.split_whitespace().filter(|word| !word.ends_with("...")).collect();
    words[..words.len() - 1].join(" ")
}

#[test]
fn every_game_reads_back_as_a_book() {
    for game in games() {
        let path = scratch_file(&format!("{game}-played.pgn"), "");
        command(&format!(
            "match {game} --first random --second random --games 1 --seed 3 --maxmoves 60 --random-plies 0 --pgnout {path}"
        ));
        let written = std::fs::read_to_string(&path).unwrap();
        let (played, again) = (moves_of(&written), rewritten(&game, &game, written.as_bytes()));
        // A book's last move is left out if it ends the game, and in fog only its position is kept.
        let is_same = played.starts_with(&again) && again.len() + 40 > played.len();
        assert!(is_same || game.starts_with("darkness"), "{game}: {again} is not {played}");
    }
}

#[test]
fn a_game_has_its_tags_scores_and_clocks() {
    let (book, path) = (scratch_file("tagged.epd", "7k/8/6K1/8/8/8/8/R7[] w - - 0 7"), scratch_file("tagged.pgn", ""));
    command(&format!("match zh --book {book} --games 1 --tc 1:00+1 --depth 3 --first-name a\"b --pgnout {path}"));
    let text = std::fs::read_to_string(path).unwrap();
    for part in [
        "[White \"a\\\"b\"]",
        "[Variant \"crazyhouse\"]",
        "[Result \"1-0\"]",
        "[TimeControl \"60+1\"]",
        "7. Ra8# {[%eval #1,3] [%clk 0:01:0",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn a_book_reads_the_same_however_it_was_saved() {
    let clean = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 Nbd7 5. bxa8=N e6 6. Nf3 Bb4 7. Be2 O-O";
    let messy = "[event \"Café \"X\"\"]\r\n\r\n% note\r\n1.e4! {a (b} 1...d5 $2 (1...e5 (1...c5 {)}) 2.f4) 2.ed5?! c6 ; x\r\n\r\n\
                 3.d5c6 Ng8-f6 4.cxb7 Nbd7 5.bxa8N e6 6.Nf3 Bb4 7.Be2 0-0 *";
    let latin: Vec<u8> = messy.chars().map(|sign| sign as u8).collect();
    let wide: Vec<u8> = format!("\u{feff}{messy}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian: Vec<u8> = format!("\u{feff}{messy}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let marked = format!("\u{feff}{messy}");
    for bytes in [clean.as_bytes(), marked.as_bytes(), &latin, &wide, &wide[2..], &big_endian, &big_endian[2..]] {
        assert_eq!(rewritten("saved", "chess", bytes), clean);
    }
}

#[test]
fn a_null_move_cuts_a_line_with_a_warning() {
    assert_eq!(rewritten("null", "chess", b"1. e4 e5 2. -- Nc6 *"), "1. e4 e5");
    let result = run(&["match", "chess", "--depth", "1", "--book", &scratch_file("warn.pgn", "\n1. e4 Z0 *")]);
    assert_has(&String::from_utf8_lossy(&result.stderr), "line 2: the game is cut at the null move 'Z0'");
}

#[test]
fn a_bad_book_is_refused_with_its_line() {
    for (text, reason) in [
        ("1. e4 e5\n2. Ke3 *", "line 2: 'Ke3' is not legal"),
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", "it could be"),
        ("\n\n1. e4 {oops", "line 3: the comment lacks"),
        ("1. e4 (1. d4", "line 1: the variation lacks"),
        ("[Event oops]", "line 1: a tag must"),
        ("[Variant \"bomb\"]\n1. e2e4 *", "a game of bomb"),
        ("[Motley \"2\"]\n1. e4 *", "a later motley"),
    ] {
        assert_has(&failure(&["match", "chess", "--book", &scratch_file("bad.pgn", text)]), reason);
    }
}

#[test]
fn a_book_that_is_not_text_is_refused() {
    assert_has(&failure(&["match", "chess", "--book", &scratch_file("binary.book", "F;\0\0\0\0")]), "not text");
}

#[test]
fn a_bad_game_is_skipped_and_named() {
    let bad = ["1. e4 e5 2. Ke3 *", "1. e4 {oops *", "1. e4 (1. d4 *", "1. e4 ) *", "[Round 1]\n\n1. e4 *", "1. e4 <"];
    let game = |moves: &str| format!("[Event \"?\"]\n[White \"Al\"]\n[Black \"Bo\"]\n{moves}\n\n");
    let book = scratch_file("mixed.pgn", &(bad.map(game).concat() + &game("1. b3 {<fine>} g6 *")));
    let path = scratch_file("mixed-out.pgn", "");
    let line = format!("match chess --book {book} --games 1 --max-actions 1 --nodes 1 --pgnout {path}");
    let warnings = String::from_utf8(run(&line.split(' ').collect::<Vec<_>>()).stderr).unwrap();
    for (number, line) in (1..).zip([1, 6, 11, 16, 21, 28]) {
        assert_has(&warnings, &format!("game {number} at line {line} (Al - Bo)"));
    }
    assert_has(&warnings, "line 4: 'Ke3' is not legal in chess: the piece on e1 cannot move to e3");
    assert_eq!(moves_of(&std::fs::read_to_string(path).unwrap()), "1. b3 g6");
}
