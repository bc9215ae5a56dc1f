//! Any capture but en passant may instead be a shot: the victim goes, and the shooter stays.

use super::{ExtraMoves, Text};
use crate::board::SquareSet;
use crate::game::{Action, Form, Sink, Wanted};
use crate::position::{Attempt, Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "shooting",
    "Any capture but en passant may instead be a shot, after which the shooter stays where it was.",
)];

struct Shots {
    tag: usize,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("shooting") {
        return Ok(());
    }
    if game.flag("blastOnCapture") {
        return Err(game.contradiction("blastOnCapture", "a shooter stays, and a captor explodes"));
    }
    let shots = game.keep(Shots { tag: game.next_tag() });
    game.add_moves(shots);
    game.exclude(&[Aspect::CapturesAside], "they change how pieces capture in different ways");
    game.variant.texts.push(shots);
    // Nothing can be taken back on the square of a shot.
    game.variant.params.forgo_exchanges(6);
    Ok(())
}

impl<I: Instance> ExtraMoves<I> for Shots {
    fn add(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        for from in position.board.side(position.side) {
            let shooter = position.board.occupant(from);
            let prey = position.prey(shooter) & !position.uncapturable();
            let shot = Action::of(Form::Special).tagged(self.tag).starting(from);
            list.spread(
                shot,
                (position.targets(shooter, from, prey) & prey).retain(|to| position.is_safe(shot.ending(to))),
            );
        }
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        position.count_move();
        position.capture(action.to());
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        format!("shoot:{}", position.spell_board_move(action))
    }

    fn victims(&self, _: &Position<I>, action: Action) -> I::Set {
        SquareSet::of(action.to())
    }
}

impl<I: Instance> Text<I> for Shots {
    fn objection(&self, _: &Position<I>, attempt: &Attempt) -> Option<String> {
        let reason = "a piece shoots one that it could capture, and must leave its king safe";
        attempt.text.starts_with("shoot:").then(|| reason.into())
    }
}
