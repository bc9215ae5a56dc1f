//! A piece that arrives makes enemy pieces its own: those that it encloses, or those that it touches.

use super::{Effect, Judge, Terms};
use crate::board::{Colour, Grid, Square, SquareSet};
use crate::game::{Action, Feature, Form};
use crate::position::{Instance, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Royalty, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "flipEnclosedPieces",
    Takes::OneOf(&["none", "reversi", "ataxx", "quadwrangle"]),
    "none",
    "A piece that arrives wins over the rows of enemy pieces that it encloses (reversi), or those that it touches (ataxx; in quadwrangle a drop must touch a friend too). Here: {}.",
)
.general()];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flips {
    Enclosed,
    Touched,
    TouchedWithFriend,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("flipEnclosedPieces") {
        return Ok(());
    }
    if game.variant.rules.royalty != Royalty::None || !game.variant.rules.castling.rooks.is_empty() {
        return Err(game.contradiction("king", "a piece that is royal or castles cannot change sides"));
    }
    if game.variant.roles.pawn.is_some() {
        return Err(game.contradiction("pawn", "a pawn that changes sides could stand where it should have promoted"));
    }
    let flips = match game.value("flipEnclosedPieces") {
        "reversi" => &Flips::Enclosed,
        "ataxx" => &Flips::Touched,
        _ => &Flips::TouchedWithFriend,
    };
    game.add_effect(flips);
    game.exclude(&[Aspect::Fog], "the pieces that change sides are not seen");
    game.variant.judges.push(flips);
    game.limit_dead_material(DeadMaterial::Never);
    game.judge_by_goals_alone();
    game.variant.params.forgo_exchanges_and_null_move(0);
    Ok(())
}

/// The unbroken rows of `through` that start next to one of `from`, in one direction.
#[inline(always)]
pub(super) fn rows<I: Instance>(
    position: &Position<I>,
    from: I::Set,
    through: I::Set,
    direction: (i32, i32),
) -> I::Set {
    let mut rows = I::Set::EMPTY;
    let mut front = position.grid().stepped(from, direction) & through;
    while front.any() {
        rows |= front;
        front = position.grid().stepped(front, direction) & through;
    }
    rows
}

fn enclosed<I: Instance>(position: &Position<I>, from: Square) -> I::Set {
    let mut enclosed = I::Set::EMPTY;
    for direction in Grid::DIRECTIONS {
        let row = rows(position, I::Set::of(from), position.board.side(!position.side), direction);
        let is_closed = position.grid().stepped(row, direction).intersects(position.board.side(position.side));
        enclosed |= if is_closed { row } else { SquareSet::EMPTY };
    }
    enclosed
}

impl<I: Instance> Effect<I> for Flips {
    fn after(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        let us = position.side;
        let touched = position.neighbours(action.to());
        let is_drop = action.form() == Form::Drop;
        let flipped = match self {
            _ if !is_drop && action.from() == action.to() => return,
            Flips::Enclosed => enclosed(position, action.to()),
            Flips::TouchedWithFriend if is_drop && !touched.intersects(before.board.side(us)) => return,
            _ => touched & position.board.side(!us),
        };
        for square in flipped {
            let kind = position.lift(square).kind;
            position.board.put(kind.of(us), square);
        }
    }
}

impl<I: Instance> Judge<I> for Flips {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        let grid = position.grid();
        let exposed = grid.around(position.vacant());
        let end_files = grid.file_set::<I::Set>(0) | grid.file_set(grid.files - 1);
        let corners = end_files & (grid.first_rank::<I::Set>(Colour::White) | grid.first_rank(Colour::Black));
        for side in Colour::BOTH {
            let count = |squares: I::Set| (position.board.side(side) & squares).count() as i32;
            // In reversi the count says little until the end. A corner is safe for good, and opens the way to its edges.
            let value = match self {
                Flips::Enclosed => {
                    let stone = if position.vacant().count() < 10 { 40 } else { 2 };
                    stone * count(SquareSet::FULL) - 15 * count(exposed) + 300 * count(corners)
                        - 80 * count(grid.around(corners & position.vacant()))
                }
                _ => 50 * count(SquareSet::FULL) - 10 * count(exposed),
            };
            terms.push((side, Feature::Goal(1), value));
        }
    }
}
