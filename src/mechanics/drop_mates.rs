//! A drop may not give mate.

use super::Filter;
use crate::game::{Action, Form, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_false("dropMates", "A drop may not give mate.")];

/// An answer that is itself a drop with mate is no answer. That is followed this deep, and real games need one level.
const DEEPEST: u32 = 4;

struct NoDropMates;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("dropMates") {
        game.require_check();
        game.add_filter(&NoDropMates);
    }
    Ok(())
}

fn is_drop_mate<I: Instance>(position: &Position<I>, action: Action, depth: u32) -> bool {
    action.form() == Form::Drop && depth < DEEPEST && position.gives_check(action) && {
        let reply = position.reply_to(action);
        reply.moves_passing(0).into_iter().all(|answer| is_drop_mate(&reply, answer, depth + 1))
    }
}

impl<I: Instance> Filter<I> for NoDropMates {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if list.iter().any(|action| action.form() == Form::Drop) {
            list.retain(|action| !is_drop_mate(position, action, 0));
        }
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a drop may not give mate".into()
    }
}
