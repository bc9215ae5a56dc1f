//! Where a stone may be put down depends on the stones that are there.

use super::{DropRule, flips};
use crate::board::{Colour, Grid, Piece, Region, SquareSet};
use crate::position::{Instance, Position};
use crate::variant::{Aspect, Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new(
        "enclosingDrop",
        Takes::OneOf(&["none", "reversi", "ataxx", "quadwrangle", "snort", "anyside", "top"]),
        "none",
        "A drop must enclose a row of enemy pieces (reversi), touch a piece of its own (ataxx, quadwrangle), have no enemy beside it (snort), or slide in from any edge (anyside) or from above (top) until it is stopped. Here: {}.",
    )
    .general(),
    Key::new("enclosingDropStart", Takes::Squares, "-", "Before that, {} must be filled.").general(),
    Key::when_true("dropOnTop", "A drop falls down its file.").general(),
];

#[derive(Clone, Copy)]
enum Place {
    Enclosing,
    NextToOwn,
    AwayFromEnemy,
    /// It slides in, in one of these directions.
    Sliding(&'static [(i32, i32)]),
}

struct EnclosingDrops {
    place: Place,
    start: Region,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("enclosingDrop") && !game.uses("dropOnTop") {
        return Ok(());
    }
    let place = match game.value("enclosingDrop") {
        "reversi" => Place::Enclosing,
        "ataxx" | "quadwrangle" => Place::NextToOwn,
        "snort" => Place::AwayFromEnemy,
        "anyside" => Place::Sliding(&[(0, -1), (0, 1), (-1, 0), (1, 0)]),
        _ => Place::Sliding(&[(0, -1)]),
    };
    let rule = game.keep(EnclosingDrops { place, start: game.region("enclosingDropStart")? });
    game.variant.drop_rules.push(rule);
    game.exclude(&[Aspect::Fog], "where a piece may be dropped is not seen");
    Ok(())
}

/// The empty squares from which a row of enemy pieces leads to one of this colour.
#[inline(always)]
fn enclosing<I: Instance>(position: &Position<I>, colour: Colour) -> I::Set {
    let mut ends = I::Set::EMPTY;
    for direction in Grid::DIRECTIONS {
        let rows = flips::rows(position, position.board.side(colour), position.board.side(!colour), direction);
        ends |= position.grid().stepped(rows, direction);
    }
    ends
}

/// Where pieces come to rest that slide in from the edge in one direction.
fn resting<I: Instance>(position: &Position<I>, (files, ranks): (i32, i32)) -> I::Set {
    let grid = position.grid();
    let vacant = position.vacant();
    let edge = vacant & !grid.stepped(grid.area::<I::Set>(), (files, ranks));
    let reached = edge | flips::rows(position, edge, vacant, (files, ranks));
    reached & !grid.stepped(vacant, (-files, -ranks))
}

impl<I: Instance> DropRule<I> for EnclosingDrops {
    fn squares(&self, position: &Position<I>, piece: Piece, squares: I::Set) -> I::Set {
        let grid = position.grid();
        let start = I::Set::from_region(&self.start);
        squares
            & match self.place {
                _ if start.intersects(position.vacant()) => start,
                Place::Enclosing => enclosing(position, piece.colour),
                Place::NextToOwn => grid.around(position.board.side(piece.colour)),
                Place::AwayFromEnemy => !grid.bordering(position.board.side(!piece.colour)),
                Place::Sliding(directions) => {
                    directions.iter().fold(I::Set::EMPTY, |all, &direction| all | resting(position, direction))
                }
            }
    }
}
