//! What an inventor is told about a faulty file.

use crate::variant::load_apart;

fn report(text: &str) -> String {
    load_apart(text).faults.iter().map(|fault| fault.report()).collect::<Vec<_>>().join("\n")
}

#[test]
fn an_unknown_key_is_underlined_with_the_nearest_and_costs_only_its_game() {
    let text = "[one:chess]\nmustCaptur = true\n[two:chess]\nmustCapture = true\n[three:one]\n";
    let expected = "\
games.ini:2: there is no key 'mustCaptur': the nearest is 'mustCapture'
     2 | mustCaptur = true
       | ^^^^^^^^^^
games.ini:5: its parent 'one' has a fault, so it is left out too
     5 | [three:one]
       |        ^^^";
    assert_eq!(report(text), expected);
    assert_eq!(load_apart(text).games.iter().map(|game| game.name).collect::<Vec<_>>(), ["two"]);
}

#[test]
fn a_contradiction_shows_both_lines() {
    let expected = "\
games.ini:3: 'checking = false' does not go with 'royalty = none': one needs check, which the other removes
     3 | royalty = none
       | ^^^^^^^^^^^^^^
     2 | checking = false
       | ^^^^^^^^^^^^^^^^";
    assert_eq!(report("[odd:chess]\nchecking = false\nroyalty = none\n"), expected);
}

#[test]
fn each_fault_names_its_line_and_its_cause() {
    for (text, line, cause) in [
        ("king = k", 1, "before any heading"),
        ("[a:chess", 1, "a heading is"),
        ("[my game:chess]", 1, "no name for a game"),
        ("[a:chesss]", 1, "try 'chess'"),
        ("[a:a]", 1, "descend from itself"),
        ("[a:b]\n[b:a]", 1, "must come before"),
        ("[a:chess]\n[a:chess]", 2, "already"),
        ("[a]", 1, "no pieces"),
        ("[a:letitdice]", 1, "no board"),
        ("[a:chess]\ncastling", 2, "key = value"),
        ("[a:chess]\ncastling = no", 2, "true or false"),
        ("[a:chess]\nmaxRank = 16", 2, "from 1 to 15"),
        ("[a:chess]\nmaxFile = p", 2, "1 to 15 files"),
        ("[a:chess]\nmaxRank = 7", 2, "has 8 ranks"),
        ("[a:chess]\ncustomPiece1 = a", 2, "needs its moves"),
        ("[a:chess]\ncustomPiece1 = a:X", 2, "no Betza move"),
        ("[a:chess]\nfers = a\nwazir = a", 3, "two pieces have the letter A"),
        ("[a:chess]\npromotionPieceTypes = x", 2, "no piece 'x'"),
        ("[a:chess]\nflagRegion = e44", 2, "'e44' does not fit"),
        ("[a:chess]\nturn = move mvoe", 2, "the nearest is 'move'"),
        ("[a:chess]\nturn = move roll", 2, "roll and then move"),
        ("[a:chess]\ncapturesToHand = true", 2, "'pieceDrops = false'"),
        ("[a:chess]\nstartFen = 4k3/8/8/8/8/8/8/3XK3 w - - 0 1", 2, "'X' is no piece"),
        ("[a:dicechess+doublemove]", 1, "'turn = move move' does not go with 'turn = roll move'"),
        (&"[a:chess]\n".repeat(501), 501, "at most 500 sections"),
        (&"#".repeat(1 << 21), 1, "at most 1 MB"),
    ] {
        let report = report(text);
        let first = report.lines().next().unwrap_or_default();
        assert!(first.starts_with(&format!("games.ini:{line}: ")) && first.contains(cause), "{cause}: {report}");
    }
}

#[test]
fn a_board_of_another_height_is_told_where_its_pawns_promote() {
    let text = "[low:chess]\nmaxRank = 4\nstartFen = 4k3/pppppppp/PPPPPPPP/4K3 w - - 0 1\n";
    assert!(load_apart(text).notes[0].to_string().starts_with("games.ini:2: note: White still promotes on rank 8"));
    assert!(load_apart(&format!("{text}promotionRegionWhite = *4")).notes.is_empty());
}

#[test]
fn a_file_as_people_type_it_has_the_rules_of_a_clean_one() {
    let fingerprint = |text| load_apart(text).games.first().and_then(|game| game.fingerprint());
    let clean = fingerprint("[mine:chess]\nmustCapture = true\nflagRegion = d4 e4\n");
    assert!(clean.is_some());
    for text in [
        "[mine:chess]\r\nmustCapture = true\r\nflagRegion = d4 e4\r\n",
        "[mine:chess]\rflagRegion=\"d4 e4\"\rmustCapture=true",
        "; mine\n\n  [ Mine : Chess ]  # at last\n\tMUSTCAPTURE\t=\tTrue ; as in draughts\nflagregion =\u{a0}D4   E4 \n",
    ] {
        assert_eq!(fingerprint(text), clean, "{text:?}");
    }
}
