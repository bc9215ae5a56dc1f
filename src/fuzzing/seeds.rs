//! Good inputs for a fuzzer to start from, made from random games.

use rand::prelude::*;

use crate::engine::{Colour, Entry, Record, Settings};
use crate::eval::nnue::LANES;
use crate::pgn::Sheet;

const UCI: &str = "go depth 2 searchmoves e2e4\nstop\nd\nstatus\nactions\nundo\ndice roll\ndice 3 5\ncards hand\ncards pay PN
cards stack RRBBRB\ncards reveal\nview white\ngo perft 1\nsetoption name MultiPV value 2\nsetoption name Players value 3
go ponder wtime 9 btime 9 winc 1 binc 1 movestogo 2\nponderhit\nucinewgame\ngo nodes 9 mate 1 movetime 9\ngo infinite\nquit\n";
const XBOARD: &str = "level 40 0:30 1\nst 1\nsd 2\ntime 99\notim 99\npost\nhard\nlift e2\ngo\nusermove @@@@\nanswer 1\nhint\ndraw
undo\nremove\nplayother\ne7e5\nholding [PN] [Q]\npartner a\nptell sit 9\noption Ask\noption WhiteArmy=rookies\nanalyze\n.\nexit
computer\ngo\nusermove a2a3,a3a2\n?\nresult * {x}\nforce\nact e2e4\nping 1\n";
const BETZA: [&str; 6] = ["N", "mfWcfF", "fhNbsR4", "t[FR]mRcpR", "KADHCZGI", "vNNlrB0"];

/// Inputs for the target of this name.
pub fn seeds(name: &str) -> Vec<Vec<u8>> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut seeds = Vec::new();
    for (index, game) in Entry::built_in().iter().enumerate() {
        let settings = Settings::from(game);
        for length in [5, 26, 120] {
            let mut record = settings.open();
            for _ in 0..length {
                record.draw_lot(&mut rng).inspect(|action| record.act(action).expect("it was offered"));
            }
            let texts = texts(name, &settings, &*record, &mut rng);
            seeds.extend(texts.into_iter().map(|text| [&[index as u8], text.as_bytes()].concat()));
        }
    }
    seeds
}

fn texts(name: &str, settings: &Settings, record: &(dyn Record + 'static), rng: &mut StdRng) -> Vec<String> {
    let (fen, game, played) = (record.fen().expect("the list is the true one"), settings.game.name, record.told(None));
    let (list, next) = (played.join(" "), record.actions().into_iter().take(9).collect::<Vec<_>>().join(" "));
    let seen = record.told(Some(Colour::White)).join(" ");
    let pgn = || {
        let actions = played.iter().map(|action| (action.clone(), "a".into())).collect();
        let (round, tags, outcome) = ("1".into(), vec![("Seed", "1".into())], record.status().outcome());
        let sheet =
            Sheet { settings, event: "motley match", round, players: ["a", "b"], tags, fen: None, actions, outcome };
        sheet.write().expect("the game is legal")
    };
    match name {
        "fen" => vec![fen],
        "betza" => BETZA.choose(rng).into_iter().map(|text| text.to_string()).collect(),
        "variants" if played.len() < 6 => vec![settings.game.source()],
        "variants" => Vec::new(),
        "actions" if played.len() > 26 => vec![format!("{fen}\n{next} rule:N+W@3 hold:N O-O")],
        _ if played.len() > 26 => Vec::new(),
        "actions" => vec![seen],
        "uci" => vec![
            format!("position startpos moves {seen}\n{}", some_lines(UCI, rng)),
            format!("position fen {fen} moves\n{}", some_lines(UCI, rng)),
        ],
        "xboard" => {
            let moves: String = played.iter().take(4).map(|action| format!("usermove {action}\n")).collect();
            vec![
                format!("setboard {fen}\n{}", some_lines(XBOARD, rng)),
                format!("force\n{moves}go\n"),
                format!("computer\ngo\n{}", some_lines(XBOARD, rng)),
                moves + &some_lines(XBOARD, rng),
            ]
        }
        "epd" => vec![format!("# a\n{fen} ;D1 2 ;id a\nid b\nepd {fen}\nperft 1 2\n"), format!("{fen} bm e4;\r\n")],
        "pgn" => vec![pgn(), format!("[variant \"{game}\"]\n[FEN \"{fen}\"]\n1... {next} $1 (a (b) {{c}}) ; d\n*")],
        "saved" => {
            let games = format!("motley-games 1 {game} nodes=1 seed=1\n1|0.5||{list};7\n");
            vec![pgn(), diary(game, &played), games, format!("motley-leaves 1 {game} nodes=1\n1|{fen};{next};7|\n")]
        }
        _ => {
            let row = |name| format!("network/{name}{}\n", " 99".repeat(2 * LANES));
            let rows: String =
                ["bias", "head/6", "scale/6", "input/150", "cue/mobility/1/3", "cue/motif/pawns/8", "cue/count/2/9"]
                    .map(row)
                    .concat();
            let policy = ["policy/head", "policy/input/256", "ordering/head", "ordering/input/256"]
                .map(|name| format!("{name}{}\n", " 99".repeat(LANES)))
                .concat();
            let linear = "piece/0/9 64000 -9\ngoal/0 1024 3\nsiege/1/flights/0 1 2\n";
            vec![format!("motley-weights 8\ngame a\n{linear}{rows}{policy}")]
        }
    }
}

/// A whole script would start so many searches that the fuzzer would crawl.
fn some_lines(script: &str, rng: &mut StdRng) -> String {
    script.split_inclusive('\n').sample(rng, 4).concat()
}

fn diary(game: &str, played: &[String]) -> String {
    let has_partners = played.len() < 9;
    let seats = vec![serde_json::json!({ "who": "me" }); if has_partners { 4 } else { 2 }];
    let charter = serde_json::json!({
        "game": game, "options": {}, "fen": null, "actions": [], "seconds": has_partners.then_some(9),
        "invitations": vec!["a"; seats.len()], "seats": seats, "owner": "b", "spectator": "c",
    });
    let lines = [
        serde_json::json!({ "format": 1, "charter": charter }),
        serde_json::json!({ "join": { "seat": 1, "name": "a", "key": "d" } }),
        serde_json::json!({ "act": { "board": 0, "actions": played, "clocks": [1, 2, 3, 4] } }),
        if has_partners { serde_json::json!({ "flag": 2 }) } else { serde_json::json!({ "undo": 3 }) },
        serde_json::json!({ "resign": 1 }),
    ];
    lines.map(|line| format!("{line}\n")).concat()
}
