//! The problemists' reflex rule: a side that can mate in one must.

use super::Filter;
use crate::game::{Action, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true("mustMate", "A side that can mate in one must.")];

struct MustMate;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("mustMate") {
        game.require_check();
        game.exclude(&[Aspect::ForbiddenCheck], "one needs checks, which the other forbids");
        game.add_filter(&MustMate);
        game.variant.filters_compare_moves = true;
    }
    Ok(())
}

impl<I: Instance> Filter<I> for MustMate {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.prefer(|action| position.gives_mate(action));
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a side that can mate in one must".into()
    }
}
