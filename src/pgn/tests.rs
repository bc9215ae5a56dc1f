use super::{Sheet, games, read};
use crate::engine::Settings;

/// Each game's actions, or its fault.
fn lines(text: &str) -> Vec<String> {
    let replays = games(text).into_iter().map(|game| game.replay(&Settings::default(), usize::MAX));
    replays
        .map(|replay| replay.map_or_else(|fault| format!("{fault:#}"), |it| it.record.told(None).join(" ")))
        .collect()
}

#[test]
fn the_import_format_and_annotators_marks_are_read() {
    for text in [
        "1.e4 e5 2.Nf3*",
        "1 e4 1 ... e5 2 . Nf3 1/2-1/2",
        "1. e4 N e5N 2. Nf3!N TN",
        "1. e4 <a (remark> e5 2. Nf3<>",
        "1.e4$1e5$14 2.Nf3 $2",
        "1. e4± e5+/- 2. ♘f3= +- ∞ (=) 1–0",
        "1. e4 (1. d4\n% ) [\nd5) 1… e5 2. Ng1–f3",
        "1. e4\n1. ... e5\n2. Nf3",
        "[\nEvent\n\"a\"\n] [Site \"C:\\\"]\n[Site \"b\"][FEN \"\"] 1. e4 {\n[%clk 1]} e5 2. Nf3",
    ] {
        assert_eq!(lines(text), ["e2e4 e7e5 g1f3"], "{text}");
    }
}

#[test]
fn promotions_and_en_passant_are_read_in_each_spelling() {
    for moves in ["exd6 Kf7 a8=N", "exd6ep Kf7 a8N", "e:d6 e.p. Kf7 a8(N)", "ed6e.p. Kf7 a8/N", "e5×d6 ep Kf7 a8=NN"] {
        let text = format!("[FEN \"6k1/P7/8/3pP3/8/8/8/K7 w - d6 0 1\"] {moves} *");
        assert_eq!(lines(&text), ["e5d6 g8f7 a7a8n"], "{moves}");
    }
}

#[test]
fn a_fen_tag_may_hold_epd() {
    for end in ["7 9;", "hmvc 7; fmvn 9; id \\\"a\\\";"] {
        let game = &read(&format!("[FEN \"7k/8/8/8/8/8/8/KR6 w - - {end}\"] *")).unwrap()[0];
        assert_eq!(game.replay(&Settings::default(), 0).unwrap().fen.unwrap(), "7k/8/8/8/8/8/8/KR6 w - - 7 9");
    }
}

#[test]
fn games_are_told_apart_without_results() {
    assert_eq!(lines("1. e4 e5\n1. d4 d5\n1.c4"), ["e2e4 e7e5", "d2d4 d7d5", "c2c4"]);
    assert_eq!(lines("[Event \"a\"]\n[Event \"b\"] 1. e4 [Event \"c\"] 1. d4"), ["", "e2e4", "d2d4"]);
}

#[test]
fn a_fault_stays_in_its_game() {
    let next = "\n[Event \"b\"]\n1. d4 {x} d5 *";
    assert_eq!(lines(&format!("1. e4 {{open{next}")), ["line 1: the comment lacks its '}'", "d2d4 d7d5"]);
    assert_eq!(
        lines(&format!("[A \"\"][FEN \"a\"][FEN \"b\"] *{next}")),
        ["line 1: the game has two different FEN tags", "d2d4 d7d5"]
    );
}

#[test]
fn games_are_written_in_the_export_format() {
    let long = "word ".repeat(30);
    let actions = [("e2e4", "a}b"), ("e7e5", ""), ("g1f3", ""), ("b8c6", long.trim()), ("f1b5", &"x".repeat(76))];
    let sheet = Sheet {
        settings: &Settings::default(),
        event: "a \"b\"",
        round: "1".into(),
        players: ["", "Bo"],
        tags: vec![("TimeControl", "-".into()), ("Date", "2020.01.02".into()), ("Board", "1".into())],
        fen: Some("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 12"),
        actions: actions.map(|(action, comment)| (action.into(), comment.into())).into(),
        outcome: None,
    };
    let expected = r#"[Event "a \"b\""]
[Site "?"]
[Date "2020.01.02"]
[Round "1"]
[White "?"]
[Black "Bo"]
[Result "*"]
[Board "1"]
[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 12"]
[Motley "1"]
[SetUp "1"]
[TimeControl "-"]

12. e4 {a b} 12... e5 13. Nf3 Nc6 {word word word word word word word word word
word word word word word word word word word word word word word word word word
word word word word word} 14. Bb5
{xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx}
*

"#;
    assert_eq!(sheet.write().unwrap(), expected);
}
