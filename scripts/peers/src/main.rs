//! Perft by two Rust libraries, for `perft_bench.py`: `peers cozy-chess|shakmaty GAME DEPTH FEN`.

use std::error::Error;

use shakmaty::fen::Fen;
use shakmaty::variant::Crazyhouse;
use shakmaty::{CastlingMode, Chess};

/// Counts the last moves in bulk, as cozy-chess's own example does.
fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
        } else {
            for step in moves {
                let mut next = board.clone();
                next.play_unchecked(step);
                nodes += cozy_perft(&next, depth - 1);
            }
        }
        false
    });
    nodes
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [library, game, depth, fen] = &arguments[..] else { return Err("usage: peers LIBRARY GAME DEPTH FEN".into()) };
    let (depth, mode) = (depth.parse()?, CastlingMode::Standard);
    let nodes = match (library.as_str(), game.as_str()) {
        ("cozy-chess", "chess") => cozy_perft(&fen.parse().map_err(|fault| format!("{fault}"))?, depth),
        ("shakmaty", "chess") => shakmaty::perft(&fen.parse::<Fen>()?.into_position::<Chess>(mode)?, depth),
        ("shakmaty", "crazyhouse") => shakmaty::perft(&fen.parse::<Fen>()?.into_position::<Crazyhouse>(mode)?, depth),
        _ => return Err(format!("{library} does not play {game}").into()),
    };
    println!("Nodes searched: {nodes}");
    Ok(())
}
