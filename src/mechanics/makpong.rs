//! A king in check may not run away.

use super::Filter;
use crate::board::SquareSet;
use crate::game::{Action, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Builder, DeadMaterial, Fault, Key};

pub const KEYS: &[Key] =
    &[Key::when_true("makpongRule", "A king in check may move only to capture the one piece that checks it.")
        .general()];

struct StandingKing;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("makpongRule") {
        game.require_check();
        game.add_filter(&StandingKing);
        game.limit_dead_material(DeadMaterial::BareKings);
        game.raise_king_danger(200);
    }
    Ok(())
}

impl<I: Instance> Filter<I> for StandingKing {
    fn is_idle(&self, position: &Position<I>) -> bool {
        !position.is_checked(position.side)
    }

    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let checkers = position.checkers(position.side);
        let is_king_move = |action: Action| action.has_origin() && position.kings().contains(action.from());
        list.retain(|action| !is_king_move(action) || checkers == SquareSet::of(action.to()));
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a king in check may move only to capture the piece that checks it".into()
    }
}
