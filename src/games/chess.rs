//! Chess, by the FIDE laws. Every default of [`Rules`] is a rule of this game.

use rand::prelude::*;

use crate::board::Standard;
use crate::game::Outcome;
use crate::rules::{Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chess;

impl Rules for Chess {
    type Shape = Standard;

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }
}

/// One of the 960 starts: bishops on both shades, and the king between the rooks.
pub fn shuffled_start(rng: &mut StdRng) -> String {
    let mut rank = *b"rnbqkbnr";
    loop {
        rank.shuffle(rng);
        let files = |letter| (0..8).filter(move |&file| rank[file] == letter);
        let rooks_before_king = files(b'r').filter(|&rook| files(b'k').any(|king| rook < king)).count();
        if files(b'b').sum::<usize>() % 2 == 1 && rooks_before_king == 1 {
            let black = String::from_utf8_lossy(&rank);
            return format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", black.to_uppercase());
        }
    }
}
