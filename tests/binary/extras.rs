//! What some games have beyond the board: armies, cards, rules of one's own, and their pictures.

use crate::harness::{Engine, assert_has, output};

#[test]
fn every_pairing_of_armies_has_its_counts() {
    let armies = ["fide", "clobberers", "nutters", "rookies"];
    let mut counts = String::new();
    for (white, black) in armies.iter().flat_map(|white| armies.map(|black| (white, black))) {
        let (first, second) = (format!("WhiteArmy={white}"), format!("blackarmy={}", black.to_uppercase()));
        counts +=
            &format!("{white} {black} {}", output(&["perft", "armies", "4", "--option", &first, "--option", &second]));
    }
    insta::with_settings!({ snapshot_path => "../../perft/snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("armies-pairings", counts);
    });
}

#[test]
fn a_paid_card_changes_hands() {
    let mut engine = Engine::at("cardchess", "startpos moves g1f3");
    assert_has(&engine.refusal("cards pay QK"), "must name one of N");
    engine.obey("cards pay np");
    assert_has(&engine.ask("cards hand", "cards white"), "white PB ");
    assert_has(&engine.until("cards black")[0], "black PN PN PB ");
    assert_has(&Engine::playing("chess").refusal("cards hand"), "nobody holds cards");
}

#[test]
fn a_persons_own_rule_holds_for_both_colours_from_its_line() {
    let mut engine = Engine::at("cheaters", "2b1k3/8/8/8/4b3/4B3/1B6/4K3 b - - 0 1 moves rule:B+W@5");
    assert_eq!(engine.actions(), ["e4e3", "e4d4", "e4f4", "e4e5"]);
    engine.obey("act e4f4");
    assert_has(&engine.fen(), "black-rule=B+W@5");
    assert_has(&engine.refusal("act e3d3"), "cannot move");
    engine.obey("act e3c5 e8f7 c5c6");
}

#[test]
fn the_picture_shows_the_whole_state() {
    for (game, moves, parts) in [
        ("transporter", "e2e4 t:e8e7", ["p_", "K_"]),
        ("coin", "e2e4 coin:e5", [".  $  .", "Coin: e5"]),
        ("cardarmies", "e2e4", ["Black's cards: PN PB", "D moves BD"]),
        ("outlands", "g1f3 a7a6 f3e5 a6a5 e5g6 a5a4 g6h8 a4a3 out:h8", ["White's knight", "return: 3"]),
        ("cheaters", "rule:P+F", ["to be used now: pawns may", "Black may still cheat"]),
    ] {
        let mut engine = Engine::at(game, &format!("startpos moves {moves}"));
        engine.send("d");
        let picture = engine.until("Fen:").join("\n");
        parts.iter().for_each(|part| assert_has(&picture, part));
    }
}
