//! No move may give check.

use super::Filter;
use crate::game::{Action, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_false("checking", "No move may give check.")];

struct NoChecking;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("checking") {
        game.require_check();
        game.claim(Aspect::ForbiddenCheck);
        game.add_filter(&NoChecking);
    }
    Ok(())
}

impl<I: Instance> Filter<I> for NoChecking {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| !position.gives_check(action));
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "no move may give check".into()
    }
}
