//! What a person sees and can do in XBoard.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::harness::{BINARY, Engine, answer, assert_has, xboard};

fn playing(game: &str, fen: &str) -> Engine {
    let mut engine = xboard(&format!("option Seed=1\nvariant {game}"));
    answer(&mut engine, &if fen.is_empty() { String::new() } else { format!("setboard {fen}") });
    engine
}

#[test]
fn pieces_get_fitting_pictures_and_their_moves() {
    let lines = answer(&mut xboard(""), "variant armies");
    assert_has(&lines, "setup (PNBRQFWA.....DKpnbrqfwa.....dk) 8x8+0_lion");
    assert_has(&lines, "piece D& BD");
}

#[test]
fn a_lifted_piece_lights_its_squares() {
    let mut engine = playing("draughts", "4k3/8/8/8/8/p7/8/R3K3 w - - 0 1");
    assert_eq!(answer(&mut engine, "lift a1"), "highlight 8/8/8/8/Y7/8/Y7/1YYY4");
}

#[test]
fn a_side_effect_is_redrawn_and_the_game_goes_on() {
    let mut engine = playing("bomb", "4k2r/7p/8/nn6/p7/8/8/R3K3 w - - 0 1");
    let lines = answer(&mut engine, "usermove a1a4");
    assert!(
        lines.starts_with("setboard ")
            && lines.contains("/R7/8/8/4K3 w")
            && !lines.lines().next().unwrap().contains('n')
            && lines.contains("\nsetup "),
        "{lines}"
    );
    assert!(answer(&mut engine, "result * {Engine aborts game}\nforce\nusermove e1d1").starts_with("move "));
}

#[test]
fn in_fog_the_engines_moves_are_never_sent() {
    let mut engine = playing("darkness", "");
    assert_has(&answer(&mut engine, "usermove ?"), "Illegal move");
    let lines = answer(&mut engine, "post\nusermove a2a3");
    assert_has(&lines, "setboard ********/********/********/********/8/P7/1PPPPPPP/RNBQKBNR w");
    assert!(!lines.contains("move") && !lines.contains("tell"), "{lines}");
}

#[test]
fn the_first_piece_is_lifted_without_a_redraw() {
    assert_eq!(answer(&mut playing("darkness", ""), "lift e2"), "highlight 8/8/8/8/4Y3/4Y3/8/8");
}

#[test]
fn a_person_with_black_sees_a_redrawn_game_in_the_mirror() {
    let mut engine = playing("darkness", "");
    assert_has(&answer(&mut engine, "go"), "/PPPPPPPP/RNBQKBNR w");
    assert_eq!(answer(&mut engine, "lift g1"), "highlight 8/8/8/8/8/5Y1Y/8/8");
    assert_has(&answer(&mut engine, "usermove g1f3\nd"), "/5n2/");
}

#[test]
fn what_is_no_move_is_asked_for() {
    let mut engine = playing("cardchess", "");
    assert_has(&answer(&mut engine, "usermove g1f3"), "askuser answer Which card: PN NB");
    assert_has(&answer(&mut engine, "answer qk"), "'qk' is not legal");
    assert_has(&answer(&mut engine, "option Ask"), "Which card");
    let lines = answer(&mut engine, "answer nb");
    assert!(lines.starts_with("move ") && lines.contains("Played: "), "{lines}");
}

#[test]
fn an_illegal_move_is_offered_the_rules_that_allow_it() {
    let mut engine = playing("cheaters", "");
    assert_has(&answer(&mut engine, "lift g1"), "G");
    assert_has(&answer(&mut engine, "usermove g1g3"), "Which rule: N+D");
    answer(&mut engine, "answer N+D");
    assert_has(&answer(&mut engine, "d"), "white-rule=N+D");
}

#[test]
fn an_enemy_piece_is_moved_by_typing() {
    assert_has(&answer(&mut playing("fools", ""), "option Action=a7a5"), "setboard ");
}

#[test]
fn favourites_come_first_after_xboards_own_games() {
    let mut child = Command::new(BINARY)
        .args(["--list-first", "fools,fog"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"xboard\nprotover 2\n").unwrap();
    assert_has(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(), "shogi,fools,darkness,actress,");
}

#[test]
fn a_flip_of_colours_is_announced_once_and_the_game_and_clocks_outlive_redraws() {
    let mut engine = playing("darkness", "");
    assert_has(&answer(&mut engine, "level 0 7 0\noption Move Time=20\ngo"), "the colours have flipped");
    let lines = answer(&mut engine, "result * {Engine aborts game}\nforce\ntime 99900\notim 99900\nusermove g1f3");
    assert!(!lines.contains("flipped"), "{lines}");
    let note = answer(&mut engine, "option Ask");
    assert_has(&note, "The game so far: an unseen move, g1f3, an unseen move");
    assert_has(&note, "Time left: you 6:");
}

#[test]
fn notes_are_in_words_and_new_pieces_are_named() {
    let note = answer(&mut playing("csablind", ""), "usermove e2e4");
    assert!(note.contains(" card: e2e4 is ") && !note.contains("card:B") && !note.contains("card:R"), "{note}");
    assert_has(&answer(&mut xboard("option Legend=1"), "variant actress"), "S is the ship, on a1 l1 a12 l12");
}

#[test]
fn a_small_shogi_is_laid_over_xboards_own_and_its_moves_are_passed_on_as_they_are() {
    assert_has(
        &answer(&mut xboard(""), "variant minishogi"),
        "setup (P.BR.S...G.+.++.+Kp.br.s...g.+.++.+k) 5x5+5_shogi",
    );
    for (moved, shown) in [("e1e5=", "3kR/"), ("e1e5+", "3k+R/")] {
        let mut engine = playing("minishogi", "3k1/5/5/5/K3R[] w - - 0 1");
        assert_has(&answer(&mut engine, &format!("force\nusermove {moved}\nd")), shown);
    }
}

#[test]
fn a_wall_is_asked_for_and_a_pass_is_a_click_on_the_clock() {
    let mut engine = playing("duck", "");
    assert_has(&answer(&mut engine, "usermove e2e4"), "askuser answer Which square do you close");
    assert_has(&answer(&mut engine, "answer d5\noption Ask"), "e2e4 closing d5");
    assert_has(&answer(&mut playing("janggi", ""), "force\nusermove @@@@\nd"), "Black's turn");
}
