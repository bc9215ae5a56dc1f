//! The XBoard conversation.

use crate::harness::{Engine, answer, assert_has, xboard};

#[test]
fn features_name_the_games_as_xboard_does() {
    let mut engine = Engine::start();
    let features = answer(&mut engine, "xboard\nprotover 2");
    for part in ["setboard=1", "variants=\"normal,fischerandom,crazyhouse,", "option=\"Seed -spin 0 0"] {
        assert_has(&features, part);
    }
    assert_eq!(answer(&mut engine, "new\nvariant 3check"), "");
    assert_has(&answer(&mut engine, "new\nvariant key111"), "setup (PNBRQKpnbrqk) 6x6+0_lion rnqkbr/");
}

#[test]
fn it_plays_black_and_answers_ping_after_its_move() {
    let mut engine = xboard("level 40 0:30 0\ntime 3000\notim 3000");
    assert!(answer(&mut engine, "usermove e2e4").starts_with("move "));
    assert_has(&answer(&mut engine, "post\nd2d4"), "\n3 ");
}

#[test]
fn force_go_and_playother_set_its_side() {
    let mut engine = xboard("force");
    assert_eq!(answer(&mut engine, "usermove f2f3\nusermove e7e5\nplayother"), "");
    assert_eq!(answer(&mut engine, "usermove g2g4"), "move d8h4\n0-1 {Black wins by checkmate}");
    assert_eq!(answer(&mut engine, "force\nundo\ngo"), "move d8h4\n0-1 {Black wins by checkmate}");
    assert_has(&answer(&mut engine, "force\nremove\nd"), "# Fen: rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w");
}

#[test]
fn move_now_and_force_end_a_long_think() {
    let mut engine = xboard("sd 99\nst 99999\ngo");
    assert!(answer(&mut engine, "?").starts_with("move "));
    assert_eq!(answer(&mut engine, "go\nforce"), "");
    assert_eq!(answer(&mut engine, "go\nresult 1-0 {resigns}"), "");
}

#[test]
fn bad_input_is_named() {
    let mut engine = xboard("force");
    assert_eq!(answer(&mut engine, "usermove e2e5"), "Illegal move (the piece on e2 cannot move to e5): e2e5");
    assert_eq!(answer(&mut engine, "frobnicate"), "Error (unknown command): frobnicate");
    for line in
        ["level 40", "st nan", "memory 0", "cores x", "option Seed=-1", "variant nope", "undo", "holding [P] []"]
    {
        assert!(answer(&mut engine, line).starts_with("Error ("), "{line}");
    }
    assert_has(&answer(&mut engine, "setboard 8/8/8/8/8/8/8/8 w - - 0 1\ngo"), "Illegal position: White has no king");
    assert_has(&answer(&mut engine, "usermove e2e4"), "Illegal move");
}

#[test]
fn analysis_follows_the_moves_and_plays_none() {
    let mut engine = xboard("force\nusermove f2f3\nusermove e7e5\nanalyze");
    engine.until("4 ");
    assert!(!answer(&mut engine, ".").contains("move"));
    engine.send("usermove g2g4");
    assert_has(&engine.until("50 ").pop().unwrap(), " 100001 ");
    assert!(!answer(&mut engine, "exit").contains("move"));
}

#[test]
fn pondering_never_delays_an_answer() {
    let mut engine = xboard("hard\nmemory 4\ncores 2");
    for step in ["a2a3", "h2h3", "a1a2"] {
        assert!(answer(&mut engine, &format!("usermove {step}")).starts_with("move "));
    }
    assert!(engine.finish().is_empty());
}

#[test]
fn a_draw_is_accepted_only_when_behind() {
    for (fen, reply) in [("k7/8/8/8/8/8/r7/4K3 w - - 0 1", "offer draw"), ("k7/8/8/8/8/8/7R/4K3 w - - 0 1", "")] {
        let mut engine = xboard(&format!("force\nsetboard {fen}"));
        answer(&mut engine, "go");
        assert_eq!(answer(&mut engine, "draw"), reply);
    }
}

#[test]
fn chess960_castles_as_in_a_score_sheet() {
    let mut engine = xboard("variant fischerandom\nforce\nsetboard 4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1");
    assert_has(&answer(&mut engine, "go"), "move O-O\n1-0");
}

#[test]
fn a_holding_reopens_a_mate() {
    let mut engine = xboard("variant bughouse\nforce\nsetboard R6k/6pp/8/8/8/8/8/K7[] b - - 0 1");
    assert_has(&answer(&mut engine, "holding [] [N] BN\ngo"), "move N@");
    assert_has(&answer(&mut engine, "force\nholding [QP] []\nd"), "[QP] w");
}

#[test]
fn a_long_turn_travels_with_passes() {
    let mut engine = xboard("");
    assert_has(&answer(&mut engine, "variant doublemove"), "_lion");
    assert_eq!(answer(&mut engine, "usermove e2e4"), "move @@@@");
    assert_has(&answer(&mut engine, "usermove d2d4"), "\ntelluser I have more to play");
    assert!(answer(&mut engine, "usermove @@@@").starts_with("move "));
    assert_has(&answer(&mut engine, "usermove @@@@"), "Illegal move");
}

/// What the engine sends when it has to play `action`, after `moves` in force mode.
fn sent(start: &str, moves: &str, action: &str) -> String {
    let mut engine = xboard(&format!("{start}\nforce"));
    answer(&mut engine, "");
    answer(&mut engine, &format!("{}\nexclude all\ninclude {action}\ngo", moves.replace(' ', "\n")))
}

#[test]
fn special_moves_go_out_as_one_plain_move() {
    for gui in ["", "computer", "rejected highlight"] {
        for game in ["antichess", "kingofthehill", "5check", "chessgi", "pocketknight", "crazyhouse", "atomic"] {
            let start = format!("{gui}\nvariant {game}");
            for (moves, action) in [
                ("a2a4 h7h6 a4a5 b7b5", "a5b6"),
                ("h2h3 a7a5 h3h4 a5a4 b2b4", "a4b3"),
                ("a2a4 h7h6 a4a5 b7b5 a5b6 undo", "a5b6"),
            ] {
                assert_eq!(sent(&start, moves, action), format!("move {action}"), "{start}");
            }
        }
        for (game, fen, moves, action) in [
            ("horde", "4k3/1p6/8/P7/8/8/8/8 b - - 0 1", "b7b5", "a5b6"),
            ("kingofthehill", "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", "e1g1", "e8c8"),
            ("antichess", "8/P7/8/8/8/8/7p/8 w - - 0 1", "a7a8k", "h2h1n"),
            ("chessgi", "4k3/8/8/8/8/8/8/4K3[Pp] w - - 0 1", "P@a1", "P@h8"),
        ] {
            let start = format!("{gui}\nvariant {game}\nsetboard {fen}");
            assert_eq!(sent(&start, moves, action), format!("move {action}"), "{start}");
        }
    }
}

#[test]
fn a_position_is_taken_at_its_word_though_the_pieces_stand_as_at_the_start() {
    let mut engine = xboard("variant kingofthehill\nforce");
    for fields in ["w - - 0 1", "w Kq - 0 1", "w KQkq - 8 5"] {
        let fen = format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {fields}");
        assert_has(&answer(&mut engine, &format!("setboard {fen}\nd")), &format!("Fen: {fen}"));
    }
}

#[test]
fn an_army_without_rooks_keeps_the_castling_that_xboard_drops() {
    let mut engine = xboard("variant armies\nforce");
    let lines = answer(&mut engine, "setboard dwfakfwd/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1\nd");
    assert_has(lines.lines().last().unwrap(), " w KQkq - 0 1");
}

#[test]
fn no_move_is_played_in_a_game_or_position_that_was_refused() {
    for line in ["variant nonesuch", "edit"] {
        let mut engine = xboard("");
        assert!(answer(&mut engine, line).starts_with("Error ("));
        assert!(answer(&mut engine, "usermove e2e4").starts_with("Illegal move"));
        assert!(answer(&mut engine, "new\nsd 1\nusermove e2e4").starts_with("move "));
    }
}

#[test]
fn an_exclusion_lasts_until_the_position_changes() {
    let mut engine = xboard("force\nf2f3\ne7e5\ng2g4");
    assert!(!answer(&mut engine, "exclude d8h4\ngo").contains("d8h4"));
    assert_has(&answer(&mut engine, "force\nundo\ngo"), "move d8h4");
    assert_has(&answer(&mut engine, "force\nundo\nexclude d8h5"), "Error (");
}

#[test]
fn a_hint_is_for_the_present_position() {
    let mut engine = xboard("");
    answer(&mut engine, "usermove f2f3");
    assert!(answer(&mut engine, "hint").starts_with("Hint: "));
    assert_eq!(answer(&mut engine, "force\nundo\nhint"), "");
    engine.send("e7e5\ng2g4\nanalyze");
    engine.until("3 ");
    assert_has(&answer(&mut engine, "hint"), "Hint: d8h4");
}

#[test]
fn the_book_is_said_to_be_empty() {
    assert_eq!(answer(&mut xboard(""), "bk"), " motley has no opening book.\n");
}

#[test]
fn a_pawn_that_crosses_the_board_is_not_sent_as_xboards_en_passant() {
    // XBoard would remove the knight behind g7.
    let mut engine = xboard("computer\nvariant gradual\nforce\nsetboard 6N1/8/k7/8/8/8/7K/p7 b - - 0 1");
    answer(&mut engine, "");
    let mut steps = vec![answer(&mut engine, "exclude all\ninclude a1g7\ngo")];
    assert!(steps[0].starts_with("move ") && steps[0] != "move a1g7", "{steps:?}");
    while !steps[steps.len() - 1].ends_with("g7") {
        steps.push(answer(&mut engine, "usermove @@@@"));
        assert!(steps.len() <= 3 && steps[steps.len() - 1].starts_with("move "), "{steps:?}");
    }
}

#[test]
fn a_game_that_xboard_does_not_know_can_start_elsewhere() {
    let (mut engine, fen) = (xboard("force"), "4k2d/pp6/8/8/8/8/PP6/R3K3 b - - 0 1");
    assert_has(&answer(&mut engine, &format!("option Start FEN={fen}\nvariant armies\nforce")), fen);
    assert_eq!(answer(&mut engine, "usermove h8h6"), "");
}
