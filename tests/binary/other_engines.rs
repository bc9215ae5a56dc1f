//! Rules of Fairy-Stockfish's and Cute Chess's games that perft from the start does not reach.

use crate::harness::{Engine, assert_has, failure};

#[test]
fn a_move_leaves_the_board_as_the_rules_say() {
    for (game, position, board) in [
        ("andernach", "4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1 moves c3d5", "4k3/8/8/3n4/8/8/8/4K3"),
        ("antiandernach", "4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1 moves c3d5", "4k3/8/8/3N4/8/8/8/4K3"),
        ("antiandernach", "4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1 moves c3b5", "4k3/8/8/1n1p4/8/8/8/4K3"),
        ("superandernach", "4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1 moves e1e2", "4k3/8/8/3p4/8/2N5/4K3/8"),
        ("changeover", "4k3/8/8/8/8/8/P7/4K3 w - - 0 1 moves a2a3", "4k3/8/8/8/8/Q7/8/4K3"),
        ("circulargryphon", "4k3/8/8/8/8/8/Q7/4K3 w - - 0 1 moves a2a3", "4k3/8/8/8/8/P7/8/4K3"),
        ("rifle", "4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1 moves c3d5", "4k3/8/8/8/8/2N5/8/4K3"),
        ("berolina", "4k3/8/8/8/1p6/8/P7/4K3 w - - 0 1 moves a2c4 b4b3", "4k3/8/8/8/8/1p6/8/4K3"),
    ] {
        assert_eq!(Engine::at(game, position).fen().split(' ').next(), Some(board), "{game}: {position}");
    }
}

#[test]
fn a_move_is_legal_as_the_rules_say() {
    let relay = "4k3/8/8/8/3p4/2B5/8/1N2K3 w - - 0 1";
    for (game, position, action, is_legal) in [
        ("grid", "startpos", "a2a3", true),
        ("grid", "startpos moves a2a3 a7a6", "a3a4", false),
        ("andernach", "k5n1/7P/8/8/8/6K1/8/8 w - - 0 1", "h7g8r", false),
        ("andernach", "k5n1/7P/8/8/8/6K1/8/8 w - - 0 1", "h7g8b", true),
        ("andernach", "k5n1/5K1P/8/8/8/8/8/8 w - - 0 1", "h7g8r", true),
        ("checkless", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", false),
        ("checkless", "4k3/8/4K3/8/8/8/8/R7 w - - 0 1", "a1a8", true),
        ("knightrelay", relay, "c3d5", true),
        ("knightrelay", "4k3/8/8/8/8/2p5/8/1N2K3 w - - 0 1", "b1c3", false),
        ("shoot", "4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1", "e1e2", false),
        ("twokings", "k6r/8/8/8/8/8/8/1K4K1 w - - 0 1", "g1h1", true),
        ("twokings", "r6k/8/8/8/8/8/8/1K4K1 w - - 0 1", "b1a1", false),
        ("shogi", "k8/9/9/9/9/9/4P4/9/8K[P] w - - 0 1", "P@e5", false),
        ("xiangqi", "4k4/9/9/9/9/9/9/9/9/3K5 w - - 0 1", "d1e1", false),
    ] {
        let actions = Engine::at(game, position).actions();
        assert_eq!(actions.iter().any(|legal| legal == action), is_legal, "{game}: {action} in {position}");
    }
}

#[test]
fn a_game_ends_as_the_rules_say() {
    let five = "startpos moves P@a1 P@a9 P@b1 P@b9 P@c1 P@c9 P@d1 P@o15 P@e1";
    let six = "startpos moves P@a1 P@a9 P@b1 P@b9 P@c1 P@c9 P@d1 P@o15 P@f1 P@n15 P@e1";
    for (game, position, status) in [
        ("shogi", "kl7/1l7/G8/9/9/9/9/9/8K[P] w - - 0 1 moves P@a8", "over 0-1"),
        ("shogi", "k8/1l7/G8/9/9/9/9/9/8K[P] w - - 0 1 moves P@a8", "turn black"),
        ("pawnsideways", &format!("startpos moves a2a4 {}", "g8f6 g1f3 f6g8 f3g1 ".repeat(2)), "over 1/2-1/2"),
        ("gomoku", five, "over 1-0"),
        ("gomoku", six, "turn black"),
        ("gomokufreestyle", six, "over 1-0"),
    ] {
        assert_has(&Engine::at(game, position).status(), status);
    }
}

#[test]
fn a_square_alone_puts_a_stone_down() {
    let mut engine = Engine::playing("gomoku");
    engine.send("act h8\nd");
    assert_has(&engine.until("Fen:").join("\n"), "White's hand: 112 × P");
    assert_has(&failure(&["xboard", "gomoku"]), "wider than XBoard");
}

#[test]
fn the_side_that_checks_for_ever_loses() {
    let checks = "a8a9 e9e8 a9a8 e8e9 ".repeat(3);
    for (game, fen) in
        [("shogi", "4k4/+R8/9/9/9/9/9/9/3K5[] w - - 0 1"), ("xiangqi", "9/4k4/R8/9/9/9/9/9/9/3K5 w - - 0 1")]
    {
        let status = Engine::at(game, &format!("{fen} moves {checks}")).status();
        assert!(status.starts_with("over 0-1"), "{game}: {status}");
    }
}
