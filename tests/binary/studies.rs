//! `motley study`, against what is known.

use serde_json::Value;

use crate::harness::{assert_has, command, failure, scratch_file, words};

const PAWN_GAMES: &str = "\
[three:chess]
maxFile = 3
maxRank = 3
king = -
startFen = ppp/3/PPP w - - 0 1
castling = false
doubleStep = false
promotionRegionWhite = -
promotionRegionBlack = -
flagPiece = p
flagRegionWhite = *3
flagRegionBlack = *1
stalemateValue = loss

[blocked:three]
startFen = p2/3/P2 w - - 0 1
stalemateValue = draw

[walled:3check]
customPiece1 = w:fmW
pieceNames = w:wall
";

fn report(flags: &str) -> Value {
    serde_json::from_str(&command(&format!("study {flags} --json"))).unwrap()
}

fn holds(estimate: &Value, truth: f64) -> bool {
    (estimate["low"].as_f64().unwrap()..=estimate["high"].as_f64().unwrap()).contains(&truth)
}

#[test]
fn small_games_get_their_known_verdicts_and_repeats_count_once() {
    let flags = format!("--variants {} --games 60", scratch_file("pawn-games.ini", PAWN_GAMES));
    let [hexapawn, blocked] =
        serde_json::from_value::<[Value; 2]>(report(&format!("three --compare blocked {flags}"))).unwrap();
    // Gardner's hexapawn is won by the second player, on the third move.
    assert_has(hexapawn["findings"][0].as_str().unwrap(), "Black wins by force, by move 3");
    assert_eq!(hexapawn["start"]["verdict"]["line"].as_array().unwrap().len(), 6);
    assert_eq!(hexapawn["balance"]["whiteScore"]["value"], 0.0);
    assert_has(blocked["findings"][0].as_str().unwrap(), "with best play the game is a draw");
    assert_eq!((&blocked["gamesPlayed"], &blocked["balance"]["games"]), (&60.into(), &1.into()));
    assert!(holds(&blocked["balance"]["whiteScore"], 0.85));
}

#[test]
fn the_chessmen_rank_as_they_are_known_to() {
    let chess = report("chess --games 400 --nodes 120");
    let worth = |letter: &str| {
        let piece = chess["pieces"].as_array().unwrap().iter().find(|piece| piece["letter"] == letter);
        piece.unwrap()["worth"]["value"].as_f64().unwrap()
    };
    let [pawn, knight, bishop, rook, queen] = ["P", "N", "B", "R", "Q"].map(worth);
    assert!(pawn == 1.0 && 1.5 < knight.min(bishop) && knight.max(bishop) < rook && rook * 1.3 < queen, "{chess:#}");
    assert!(chess["doubling"]["score"]["value"].as_f64().unwrap() > 0.5);
    assert!(chess["start"]["verdict"].is_null() && chess["specials"]["castling"]["value"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_resumed_study_on_other_threads_gives_the_same_report() {
    let flags = format!("walled --variants {} --nodes 40", scratch_file("walled.ini", PAWN_GAMES));
    let [kept, page] = ["study.kept", "study.html"].map(|name| scratch_file(name, ""));
    let mut whole = report(&format!("{flags} --games 80 --threads 1"));
    command(&format!("study {flags} --games 25 --resume {kept}"));
    let mut resumed = report(&format!("{flags} --games 80 --threads 2 --resume {kept} --html {page}"));
    // The searches of the start are not made again at the greater length.
    for report in [&mut whole, &mut resumed] {
        (report["seconds"], report["start"]) = (Value::Null, Value::Null);
    }
    assert_eq!(whole, resumed);
    assert_eq!(std::fs::read_to_string(kept).unwrap().lines().count(), 1 + 3 + 80);
    let page = std::fs::read_to_string(page).unwrap();
    assert_has(&page, "Never seen in the engine's play: the wall");
    assert!(page.contains("<circle") && !page.contains("NaN") && !page.contains("http"));
}

#[test]
fn games_with_chance_and_secrets_are_studied_too() {
    for game in ["letitdice", "darkness", "csaduel", "dicechess+crazyhouse", "chess960", "doublemove"] {
        assert_eq!(report(&format!("{game} --games 6 --nodes 8 --max-actions 24"))["gamesPlayed"], 6, "{game}");
    }
    assert_has(&command("study chess --time 0.000001"), "Too few distinct games");
    assert_has(&failure(&words("study chess --html nowhere/page.html")), "cannot write 'nowhere/page.html'");
}

#[test]
fn a_win_by_counting_is_no_draw_and_a_move_with_a_wall_is_counted() {
    let text =
        "[counted:chess]\nstartFen = 4k3/8/8/8/8/8/8/R3K3 w - - 0 1\nnMoveRule = 2\nmaterialCounting = unweighted\n";
    let counted = report(&format!("counted --variants {} --games 20", scratch_file("counted.ini", text)));
    assert_has(counted["findings"][0].as_str().unwrap(), "Solved: White wins");
    let duck = report("duck --games 3 --nodes 8 --max-actions 12 --balance-only");
    assert!(duck["pieces"][0]["moves"]["value"].as_f64() > Some(0.0) && duck["distinctGames"] == 3, "{duck:#}");
}
