//! No piece may go where it could never move again.

use crate::board::{Movement, Recipe, SquareSet};
use crate::position::Instance;
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] =
    &[Key::when_true("immobilityIllegal", "Unless it promotes, a piece may not go where it could never move again.")
        .general()];

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("immobilityIllegal") {
        return Ok(());
    }
    for piece in game.both_sides(game.all_kinds()) {
        // A hopper can move again if there is room for a screen, so only the directions count.
        let routes = game.pieces[piece.kind.index()].recipe.all_routes().map(|route| route.unhindered()).collect();
        let movement = Movement::<I::Set>::shared(&Recipe::everywhere(game.grid, routes));
        let can_move = |from| movement.steps(piece.colour, from, SquareSet::EMPTY).any();
        game.table_mut(piece).mobile = game.grid.area::<I::Set>().retain(can_move);
    }
    Ok(())
}
