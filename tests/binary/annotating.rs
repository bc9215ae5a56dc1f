//! `motley annotate`, and `eval` and `act` for a person at the engine.

use serde_json::Value;

use crate::harness::{Engine, assert_has, command, run, scratch_file};

fn annotated(name: &str, text: &str, flags: &str) -> String {
    command(format!("annotate {} --nodes 4000 {flags}", scratch_file(name, text)).trim())
}

#[test]
fn a_blunder_is_marked_and_all_that_the_file_said_is_kept() {
    let text = "[White \"Ann\"]\n[Odd \"a \\\"b\\\"\"]\n\n{ A trap. } 1. e4 { [%eval 9.9] [%clk 0:01:00] } e5! ; solid\n\
                2. Qh5 $6 (2. Nf3 {usual} Nc6) Nc6 3. Bc4 Nf6 4. Qxf7# 1-0 {the end}";
    let once = annotated("trap.pgn", text, "");
    let flat = once.replace('\n', " ");
    for part in [
        "[White \"Ann\"] [Odd \"a \\\"b\\\"\"] [Annotator \"motley\"]",
        "{ A trap. } 1. e4 {[%eval 0.",
        "[%clk 0:01:00]} 1... e5! {",
        "{solid} 2. Qh5 $6 {",
        "(2. Nf3 {usual} Nc6) 2... Nc6",
        "3... Nf6?? {Blunder. ",
        "was best.} {[%eval #1]} (3... ",
        "4. Qxf7# {the end} 1-0",
    ] {
        assert_has(&flat, part);
    }
    assert!(!flat.contains("9.9"));
    assert_eq!(annotated("trap-again.pgn", &once, "--threads 1").matches("Blunder").count(), 1);

    let report: Value = serde_json::from_str(&annotated("trap.pgn", text, "--json")).unwrap();
    let [white, black] = ["white", "black"].map(|side| &report["games"][0][side]);
    assert_eq!((&white["blunders"], &black["blunders"]), (&0.into(), &1.into()));
    assert!(white["accuracy"].as_f64() > Some(80.0) && black["accuracy"].as_f64() < Some(60.0), "{report:#}");
}

#[test]
fn a_throw_is_luck_and_never_a_mistake() {
    let luck = |actions: &str| {
        let text = format!("[Variant \"dicechess\"]\n[FEN \"6k1/5ppp/q7/8/8/8/5PPP/1R2K3 w - - 0 1\"]\n{actions} *");
        let report: Value = serde_json::from_str(&annotated("luck.pgn", &text, "--json")).unwrap();
        assert_eq!(report["games"][0]["white"]["blunders"], 0);
        report["games"][0]["white"]["luck"].as_f64().unwrap()
    };
    assert!(luck("dice:4 b1b8") > 10.0 && luck("dice:1") < -5.0);
}

#[test]
fn a_game_that_cannot_be_judged_is_passed_on_unchanged() {
    let bad = "[Event \"a\"]\n\n1. e4 {kept} e4 *";
    let result =
        run(&["annotate", &scratch_file("mixed.pgn", &format!("{bad}\n\n[Event \"b\"]\n\n1. d4 *")), "--depth", "1"]);
    assert_eq!(result.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&result.stdout), &format!("{bad}\n\n[Event \"b\"]\n[Annotator"));
    assert_has(&String::from_utf8_lossy(&result.stderr), "game 1 at line 1 is left as it was");
}

#[test]
fn act_takes_san_and_the_terms_of_eval_add_up() {
    for game in ["chess", "crazyhouse"] {
        let mut engine = Engine::playing(game);
        engine.obey("act e4 d7d5 exd5 Nf6 Bb5+");
        assert_has(&engine.refusal("act c6 Nf4"), "'Nf4' (action 2) is not legal: no knight can move to f4");
        assert_has(&engine.fen(), "rnbqkb1r/ppp1pppp/5n2/1B1P4/");
        engine.send("eval");
        let mut lines = engine.until("Final evaluation");
        let total: f64 = lines.pop().unwrap().split(' ').nth(2).unwrap().parse().unwrap();
        let sum: f64 = lines[1..].iter().map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap()).sum();
        assert!(lines.len() > 4 && (sum - total).abs() < 0.1, "{lines:?} {total}");
    }
    assert_has(&Engine::playing("letitdice").refusal("eval"), "has no evaluation");
}
