//! A check is legal only if it mates.

use super::Filter;
use crate::game::{Action, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true("checksMustMate", "A move may give check only if it mates.")];

/// An answer that checks without mating is no answer. That is followed through so many cross-checks.
const DEEPEST: u32 = 6;

struct OnlyMates;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("checksMustMate") {
        game.require_check();
        game.claim(Aspect::ForbiddenCheck);
        game.add_filter(&OnlyMates);
    }
    Ok(())
}

fn is_allowed<I: Instance>(position: &Position<I>, action: Action, depth: u32) -> bool {
    !position.gives_check(action)
        || depth < DEEPEST && {
            let reply = position.reply_to(action);
            !reply.moves_passing(0).into_iter().any(|answer| is_allowed(&reply, answer, depth + 1))
        }
}

impl<I: Instance> Filter<I> for OnlyMates {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| is_allowed(position, action, 0));
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a move may give check only if it mates".into()
    }
}
