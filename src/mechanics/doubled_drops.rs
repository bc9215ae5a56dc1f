//! A piece may not be dropped on a file that has one of its kind, as with the pawn of shogi.

use super::DropRule;
use crate::board::{Kinds, Piece, SquareSet};
use crate::position::{Instance, Position};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new("dropNoDoubled", Takes::Kinds, "-", "A side may not drop {} on a file where it has one already.")
        .general(),
    Key::new("dropNoDoubledCount", Takes::Number(0, 15), "1", "That holds only once it has {} there.").general(),
];

struct NoDoubling {
    kinds: Kinds,
    most: u32,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("dropNoDoubled") {
        let rule =
            game.keep(NoDoubling { kinds: game.kinds("dropNoDoubled")?, most: game.number("dropNoDoubledCount") });
        game.variant.drop_rules.push(rule);
    }
    Ok(())
}

impl<I: Instance> DropRule<I> for NoDoubling {
    fn squares(&self, position: &Position<I>, piece: Piece, squares: I::Set) -> I::Set {
        if !self.kinds.contains(piece.kind) {
            return squares;
        }
        let pieces = position.board.pieces(piece.colour, piece.kind);
        let files = (0..position.grid().files).map(|file| position.grid().file_set::<I::Set>(file));
        files
            .fold(squares, |squares, file| if (file & pieces).count() >= self.most { squares & !file } else { squares })
    }
}
