//! Plays random games beside shakmaty, an independent implementation, and compares moves and positions.

use rand::prelude::*;
use shakmaty::fen::Fen;
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{CastlingMode, EnPassantMode, Position};

use crate::harness::{Engine, assert_has};

fn compare(game: &str, variant: Variant, mode: CastlingMode, starts: &[&str]) {
    let (mut engine, mut rng) = (Engine::playing(game), StdRng::seed_from_u64(7));
    let read =
        |fen: &str| VariantPosition::from_setup(variant, fen.parse::<Fen>().unwrap().into_setup(), mode).unwrap();
    let write = |position: &VariantPosition| Fen::from_position(position, EnPassantMode::Legal).to_string();
    for start in starts.iter().cycle().take(24) {
        let mut position = read(start);
        engine.obey(&format!("position fen {start}"));
        for _ in 0..200 {
            let (fen, moves) = (engine.fen(), position.legal_moves());
            let mut theirs: Vec<String> = moves.iter().map(|step| step.to_uci(mode).to_string()).collect();
            let mut ours = engine.actions();
            theirs.sort();
            ours.sort();
            assert_eq!((ours, write(&read(&fen))), (theirs, write(&position)), "{fen}");
            let Some(&step) = moves.choose(&mut rng) else {
                assert_has(&engine.status(), &format!("over {} ", position.outcome()));
                break;
            };
            engine.send(format!("act {}", step.to_uci(mode)));
            position.play_unchecked(step);
        }
    }
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const OPEN: &str = "r3k2r/1P4p1/2n2n2/p2pP2p/1b3pP1/2N2N2/1pPP1P1P/R3K2R w KQkq d6";

#[test]
fn chess() {
    compare("chess", Variant::Chess, CastlingMode::Standard, &[START, OPEN]);
}

#[test]
fn chess960() {
    let starts = ["1rk3r1/1pp3pp/3q4/8/8/3Q4/1PP3PP/1RK3R1 w GBgb -", "4rkr1/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAge -"];
    compare("chess960", Variant::Chess, CastlingMode::Chess960, &starts);
}

#[test]
fn crazyhouse() {
    compare("crazyhouse", Variant::Crazyhouse, CastlingMode::Standard, &[START, OPEN]);
}

#[test]
fn three_check() {
    compare("3check", Variant::ThreeCheck, CastlingMode::Standard, &[START, OPEN]);
}

#[test]
fn atomic() {
    compare(
        "atomic",
        Variant::Atomic,
        CastlingMode::Standard,
        &[START, OPEN, "r3k2r/8/8/2pP4/8/8/1q6/R3K2R w KQkq c6", "8/8/3kq3/3K4/2R5/8/8/8 w - -"],
    );
}

#[test]
fn antichess() {
    compare(
        "antichess",
        Variant::Antichess,
        CastlingMode::Standard,
        &[&START.replace("KQkq", "-"), &OPEN.replace("KQkq", "-")],
    );
}

#[test]
fn king_of_the_hill() {
    compare("kingofthehill", Variant::KingOfTheHill, CastlingMode::Standard, &[START, OPEN]);
}

#[test]
fn racing_kings() {
    let starts = ["8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - -", "8/k6K/8/8/8/8/1r4R1/8 w - -", "8/1k4K1/8/8/8/8/8/8 w - -"];
    compare("racingkings", Variant::RacingKings, CastlingMode::Standard, &starts);
}

#[test]
fn horde() {
    let starts = [
        "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq -",
        "r3k2r/8/8/8/1p4p1/p2p3p/2P2P2/PP2P1P1 w kq -",
    ];
    compare("horde", Variant::Horde, CastlingMode::Standard, &starts);
}
