//! A piece other than the king changes sides when it has moved, as in Andernach chess.

use super::{Effect, Filter, Judge, Reach};
use crate::board::{Colour, Kinds, Square, SquareSet};
use crate::game::{Action, Form, Stakes, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "changesSideAfter",
    Takes::OneOf(&["none", "capture", "step", "move"]),
    "none",
    "A piece other than the king changes sides after a capture, after a step that captures nothing, or after any move. Here: {}.",
)
.general()];

struct Turncoats {
    after_capture: bool,
    after_step: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("changesSideAfter") {
        return Ok(());
    }
    let when = game.value("changesSideAfter");
    let turncoats = game.keep(Turncoats { after_capture: when != "step", after_step: when != "capture" });
    game.add_effect(turncoats);
    game.add_reach(turncoats);
    game.add_filter(turncoats);
    game.exclude(
        &[Aspect::Effect, Aspect::Turning],
        "they change what becomes of a piece that moves in different ways",
    );
    game.exclude(&[Aspect::PawnsOnFirstRank], "a pawn on its first rank could not change sides");
    game.exclude(&[Aspect::Fog], "a side would not see where its own piece has gone");
    game.variant.judges.push(turncoats);
    game.limit_dead_material(DeadMaterial::BareKings);
    game.variant.params.forgo_exchanges(0);
    Ok(())
}

impl Turncoats {
    fn changes_side<I: Instance>(&self, position: &Position<I>, action: Action) -> bool {
        let travels = action.has_origin() && !matches!(action.form(), Form::Castle | Form::Special);
        travels
            && !position.is_king(position.mover(action).kind)
            && if position.victims(action).any() { self.after_capture } else { self.after_step }
    }
}

impl<I: Instance> Effect<I> for Turncoats {
    fn after(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        // The generator tries a promotion out as a plain step, so the new piece is left to the filter.
        let is_trial = |colour| {
            action.form() == Form::Step
                && (position.pawns(colour) & before.forced_promotion_zone(colour)).contains(action.to())
        };
        if self.changes_side(before, action)
            && !is_trial(before.side)
            && position.board.occupied().contains(action.to())
        {
            let piece = position.board.take(action.to());
            position.board.put(piece.kind.of(!piece.colour), action.to());
            position.en_passant = SquareSet::EMPTY;
        }
    }
}

impl<I: Instance> Reach<I> for Turncoats {
    fn moved_kinds(&self, _: &Position<I>) -> Kinds {
        Kinds::NONE
    }

    /// Any piece may turn on its own king.
    fn king_blockers(&self, _: &Position<I>, _: Square, _: Colour, _: I::Set) -> I::Set {
        SquareSet::FULL
    }
}

impl<I: Instance> Filter<I> for Turncoats {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| !action.promotes() || position.is_safe(action));
    }

    fn reason(&self, position: &Position<I>, _: Action) -> String {
        format!("the new piece would change sides and check {}'s king", position.side)
    }
}

impl<I: Instance> Judge<I> for Turncoats {
    fn changes_stakes(&self) -> bool {
        true
    }

    fn stakes(&self, position: &Position<I>, action: Action, stakes: Stakes) -> Stakes {
        if self.changes_side(position, action) {
            Stakes { gain: stakes.gain - 2 * stakes.risk, risk: 0 }
        } else {
            stakes
        }
    }
}
