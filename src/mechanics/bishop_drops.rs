//! A side that sets up its own pieces must get its bishops on both shades.

use super::DropRule;
use crate::board::{Kind, Piece, Region, SquareSet};
use crate::position::{Instance, Position};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "dropOppositeColoredBishop",
    "Drops must leave a side's bishops, or room for them, on both shades.",
)
.general()];

struct BothShades {
    bishop: Kind,
    shades: [Region; 2],
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if let Some(bishop) = game.keyed("bishop").iter().next().filter(|_| game.uses("dropOppositeColoredBishop")) {
        let shades = [false, true].map(|is_dark| game.grid.region(|square| game.grid.is_dark(square) == is_dark));
        let rule = game.keep(BothShades { bishop, shades });
        game.variant.drop_rules.push(rule);
    }
    Ok(())
}

impl<I: Instance> DropRule<I> for BothShades {
    fn squares(&self, position: &Position<I>, piece: Piece, squares: I::Set) -> I::Set {
        let bishop = self.bishop.of(piece.colour);
        let placed = position.board.pieces(bishop.colour, bishop.kind);
        let all = placed.count() + u32::from(position.in_hand(bishop));
        let room = position.variant.table(bishop).drop_zone & position.vacant();
        let is_open = |shade: &I::Set| match piece == bishop {
            true => (placed & *shade).count() < all.div_ceil(2),
            false => ((placed | room) & *shade).count() > all / 2,
        };
        let open =
            self.shades.iter().map(I::Set::from_region).filter(is_open).fold(I::Set::EMPTY, |all, shade| all | shade);
        squares & if piece == bishop { open } else { open | !room }
    }
}
