//! Cute Chess's side of a game, in games that both programs know, over both protocols.

use rand::prelude::*;

use crate::harness::{Engine, answer, assert_has, xboard};

/// Its name for each game, and a position as it writes it, with Black to move.
const GAMES: [(&str, &str); 7] = [
    ("standard", "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 0 1"),
    ("fischerandom", "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 b GBgb - 0 1"),
    ("crazyhouse", "r3k2r/pppppppp/8/8/8/Q~7/PPPPPPP1/R3K2R[-] b KQkq - 0 1"),
    ("chessgi", "r3k2r/pppppp2/8/8/8/8/PPPPPP2/R3K2R[PPpp] b KQkq - 0 1"),
    ("pocketknight", "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R[Nn] b KQkq - 0 1"),
    ("3check", "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 3+3 0 1"),
    ("5check", "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 5+5 0 1"),
];

/// Black castles and then moves by lot. `reply` gives the engine's answer to the moves so far, which must be legal.
fn play_out(name: &str, fen: &str, mut reply: impl FnMut(&[String]) -> String) {
    let (mut judge, mut rng) = (Engine::at(name, fen), StdRng::seed_from_u64(1));
    let mut moves = vec![String::from("e8g8")];
    while judge.status().starts_with("turn") {
        if judge.status() == "turn white" {
            moves.push(reply(&moves));
        } else if moves.len() > 1 {
            moves.push(judge.actions().choose(&mut rng).unwrap().clone());
        }
        judge.obey(&format!("act {}", moves[moves.len() - 1]));
    }
    assert_has(&judge.status(), "over 1-0");
}

#[test]
fn over_uci() {
    for (name, fen) in GAMES {
        let mut engine = Engine::start();
        engine.send("uci");
        let variants = engine.until("uciok").into_iter().find(|line| line.contains("name UCI_Variant")).unwrap() + " ";
        if variants.contains(&format!(" var {name} ")) {
            engine.obey(&format!("setoption name UCI_Variant value {}", name.replace("fischerandom", "chess960")));
        } else {
            assert_eq!(name, "fischerandom");
            engine.obey("setoption name UCI_Chess960 value true");
        }
        engine.obey("ucinewgame");
        play_out(name, fen, |moves| {
            engine.obey(&format!("position fen {fen} moves {}", moves.join(" ")));
            engine.best("wtime 60000 btime 60000 movestogo 40 depth 4")
        });
    }
}

#[test]
fn over_xboard() {
    for ((name, fen), opponent) in
        GAMES.into_iter().flat_map(|game| [(game, "computer\nname other"), (game, "name person")])
    {
        let (mut engine, listed) = (Engine::start(), name.replace("standard", "normal"));
        assert!(answer(&mut engine, "xboard\nprotover 2").split(['"', ',']).any(|variant| variant == listed));
        let start = format!(
            "rejected highlight\nnew\nforce\nvariant {listed}\nusermove b2b3\nsetboard {fen}\nlevel 40 1 0\nsd 4"
        );
        assert!(!answer(&mut engine, &format!("{start}\npost\neasy\n{opponent}")).contains("rror"));
        play_out(name, fen, |moves| {
            let last = if moves.len() == 1 && name == "fischerandom" { "O-O" } else { &moves[moves.len() - 1] };
            let lines = answer(
                &mut engine,
                &format!("time 6000\notim 6000\nusermove {last}{}", if moves.len() == 1 { "\ngo" } else { "" }),
            );
            let said: Vec<&str> = lines.lines().filter(|line| !line.starts_with(char::is_numeric)).collect();
            assert!(said.len() == 1 && said[0].starts_with("move "), "{name}: {lines}");
            said[0]["move ".len()..].into()
        });
    }
}

#[test]
fn the_dummy_move_is_not_refused_if_a_position_follows() {
    for (game, fen) in
        [("horde", "4k3/8/8/8/8/8/PPPP4/8 b - - 0 1"), ("racingkings", "8/8/8/8/8/7K/krbnNBR1/qrbnNBRQ b - - 1 1")]
    {
        for dummy in ["b2b3", "usermove b2b3"] {
            let mut engine = xboard(&format!("rejected highlight\nvariant {game}\nforce"));
            let lines = answer(&mut engine, &format!("{dummy}\nsetboard {fen}\ngo"));
            assert!(lines.starts_with("move ") && lines.lines().count() == 1, "{game}: {lines}");
            assert_has(&answer(&mut engine, &format!("new\nvariant {game}\nforce\n{dummy}")), "Illegal move");
        }
    }
}
