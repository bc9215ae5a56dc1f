//! A capture also removes every piece next to its victim, but for the captor.

use super::{Effect, Judge, Reach};
use crate::board::{Colour, Kinds, Square, SquareSet};
use crate::game::{Action, Stakes};
use crate::position::{Instance, Position};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "blastAroundVictim",
    "A capture also removes every piece next to its victim, but for the captor.",
)];

struct VictimBlast;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("blastAroundVictim") {
        game.require_no_check();
        game.add_effect(&VictimBlast);
        game.add_reach(&VictimBlast);
        game.variant.judges.push(&VictimBlast);
        game.variant.params.sharpen(130);
        game.variant.params.hasten(8);
        game.variant.params.forgo_exchanges(6);
    }
    Ok(())
}

/// The pieces that a move blows up besides those it captures, where they stand before it.
#[inline]
fn bystanders<I: Instance>(position: &Position<I>, action: Action) -> I::Set {
    let victims = position.victims(action);
    let near = victims.into_iter().fold(I::Set::EMPTY, |near, victim| near | position.neighbours(victim));
    let others = near & position.board.occupied() & !victims;
    if action.has_origin() { others.without(action.from()) } else { others }
}

impl<I: Instance> Effect<I> for VictimBlast {
    fn after(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        for square in bystanders(before, action) & position.board.occupied() {
            position.lift(square);
        }
    }
}

impl<I: Instance> Reach<I> for VictimBlast {
    fn moved_kinds(&self, _: &Position<I>) -> Kinds {
        Kinds::NONE
    }

    /// A piece is attacked through its neighbours too.
    fn attackers(
        &self,
        position: &Position<I>,
        target: Square,
        by: Colour,
        occupied: I::Set,
        direct: I::Set,
    ) -> I::Set {
        let fuses = position.neighbours(target) & position.board.side(!by);
        fuses.into_iter().fold(direct, |all, fuse| all | position.table_attackers(fuse, by, occupied))
    }
}

impl<I: Instance> Judge<I> for VictimBlast {
    fn changes_stakes(&self) -> bool {
        true
    }

    fn stakes(&self, position: &Position<I>, action: Action, direct: Stakes) -> Stakes {
        Stakes { gain: direct.gain + position.capture_values(bystanders(position, action)), ..direct }
    }
}
