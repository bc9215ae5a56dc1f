//! The many ways in which GUIs write positions and moves.

use crate::harness::{Engine, assert_has};

#[test]
fn castling_has_three_spellings() {
    for spelling in ["e1g1", "e1h1", "O-O", "0-0"] {
        let mut engine = Engine::at("chess", &format!("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 moves {spelling} O-O-O"));
        assert_eq!(engine.fen(), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    }
}

#[test]
fn chess960_castles_by_taking_the_rook() {
    let mut engine = Engine::playing("chess");
    assert_has(&engine.refusal("position fen 1k6/8/8/8/8/8/8/5KR1 w K - 0 1"), "UCI_Chess960 is off");
    engine.obey("setoption name UCI_Chess960 value true\nposition fen 1k6/8/8/8/8/8/8/5KR1 w K - 0 1 moves f1g1");
    assert_eq!(engine.fen(), "1k6/8/8/8/8/8/8/5RK1 b - - 1 1");
}

#[test]
fn hands_have_five_spellings() {
    for (written, read) in [("[Pn]", "[Pn]"), ("[]", "[]"), ("[-]", "[]"), ("/Pn", "[Pn]"), ("", "[]")] {
        let mut engine = Engine::at("zh", &format!("4k3/8/8/8/8/8/8/4K3{written} w - - 0 1"));
        assert_eq!(engine.fen(), format!("4k3/8/8/8/8/8/8/4K3{read} w - - 0 1"));
    }
}

#[test]
fn check_counters_come_before_or_after_the_move_counters() {
    for (written, read) in
        [("1+3 4 9", "1+3 4 9"), ("4 9 +2+0", "1+3 4 9"), ("4 9", "3+3 4 9"), ("2+2", "2+2 0 1"), ("", "3+3 0 1")]
    {
        let mut engine = Engine::at("threecheck", &format!("4k3/8/8/8/8/8/8/R3K3 w - - {written}"));
        assert_eq!(engine.fen(), format!("4k3/8/8/8/8/8/8/R3K3 w - - {read}"));
    }
}

#[test]
fn odd_white_space_and_letter_case_do_no_harm() {
    let mut engine = Engine::start();
    engine.obey("\u{feff}setoption  name\tuci_variant value ZH\r\n\r\n  position\tstartpos  moves e2e4,d7d5 , e4d5\r");
    assert_eq!(engine.fen(), "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[P] b KQkq - 0 2");
}

#[test]
fn an_en_passant_square_without_a_legal_capture_makes_no_new_position() {
    let shuffle = "h8g8 h1g1 g8h8 g1h1";
    let mut pinned = Engine::at("chess", &format!("7k/8/8/8/3pP3/8/1B6/7K b - e3 0 1 moves {shuffle} {shuffle}"));
    assert_eq!(pinned.status(), "over 1/2-1/2 repetition");
    let mut free =
        Engine::at("chess", &format!("7k/8/8/8/3pP3/8/B7/7K b - e3 0 1 moves {0} {0}", shuffle.replace("g8", "h7")));
    assert_eq!(free.status(), "turn black");
}

#[test]
fn full_hands_overflow_nothing() {
    assert_eq!(Engine::at("zh", "2k5/8/8/8/8/8/8/4K3[QRBNPqrbnp] w - - 0 1").actions().len(), 301);
    let mut engine = Engine::at("zh", &format!("2k5/8/8/8/8/8/8/4K3[{}] w - - 0 1", "QRBNPqrbnp".repeat(25)));
    let best = engine.best("nodes 30000");
    assert!(engine.actions().contains(&best));
    assert_has(&engine.refusal(&format!("position fen 2k5/8/8/8/8/8/8/4K3[{}] w", "P".repeat(300))), "255 pieces");
}

#[test]
fn an_odd_position_is_searched() {
    for fen in [
        "QQQQQQnk/QQQQQQpp/QQQQQQQQ/8/8/qqqqqqqq/PPqqqqqq/KNqqqqqq w",
        "4k3/8/8/8/8/8/8/P3K3 w",
        "4k3/2N3N1/8/1B6/8/8/8/4R1K1 b",
    ] {
        let mut engine = Engine::at("chess", fen);
        let best = engine.best("nodes 5000");
        assert!(engine.actions().contains(&best), "{fen}");
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_reason() {
    let mut engine = Engine::playing("chess");
    for (fen, reason) in [
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w - - 0 1", "White has 2 kings"),
        ("4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "'h8' would have promoted"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 w K - 0 1", "'K' is impossible: there is no rook"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "'e6' is impossible"),
        ("4k3/8/8/8/8/8/8/4K4 w - - 0 1", "'4K4' does not have 8 squares"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "has 7 ranks"),
        ("4k3/8/8/8/8/8/8/4K2X w - - 0 1", "'X' is no piece"),
        ("4k3/8/8/8/8/8/8/4K3[N] w - - 0 1", "this game has none"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", "counts no checks"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 dice=3", "'dice=3' means nothing"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "'-1' is no count"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "'e2e4' comes after"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "'x' is no side"),
    ] {
        assert_has(&engine.refusal(&format!("position fen {fen}")), reason);
    }
}
