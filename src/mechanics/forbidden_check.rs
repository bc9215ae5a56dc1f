//! No move may give check, or no drop.

use super::Filter;
use crate::game::{Action, Form, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key, Royalty};

pub const KEYS: &[Key] = &[
    Key::when_false("checking", "No move may give check."),
    Key::when_false("dropChecks", "No drop may give check, unless captures explode."),
];

struct NoChecking {
    is_for_drops_only: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("checking") {
        game.require_check();
        game.claim(Aspect::ForbiddenCheck);
        game.add_filter(&NoChecking { is_for_drops_only: false });
    }
    // To Fairy-Stockfish, a king that can be blown up is in danger but never in check.
    if game.uses("dropChecks") && game.variant.rules.royalty == Royalty::Check && !game.flag("blastOnCapture") {
        game.add_filter(&NoChecking { is_for_drops_only: true });
    }
    Ok(())
}

impl<I: Instance> Filter<I> for NoChecking {
    fn is_idle(&self, position: &Position<I>) -> bool {
        self.is_for_drops_only && position.holds_nothing(position.side)
    }

    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if self.is_for_drops_only {
            list.retain(|action| action.form() != Form::Drop || !position.gives_check(action));
        } else {
            let is_plainly_no_check = position.plainly_no_check(I::CHESSMEN && position.variant.has_plain_checks);
            list.retain(|action| is_plainly_no_check(action) || !position.gives_check(action));
        }
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        format!("no {} may give check", if self.is_for_drops_only { "drop" } else { "move" })
    }
}
