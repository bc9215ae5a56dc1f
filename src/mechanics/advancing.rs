//! Some pieces may only go forward until their side has made a capture.

use anyhow::Result;

use super::{Filter, Text, Tracker};
use crate::board::{Kinds, SquareSet};
use crate::game::{Action, Wanted};
use crate::position::{Cell, Instance, MoveList, Position, Words};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "advanceUntilCapture",
    Takes::Kinds,
    "-",
    "Until its side has captured, {} moves only towards the far side.",
)
.general()];

/// By the bits of [`Advancing::captors`].
const SIDES: [&str; 4] = ["-", "w", "b", "wb"];

struct Advancing {
    kinds: Kinds,
    /// A bit for each side that has captured.
    captors: Cell<u32>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("advanceUntilCapture") {
        let advancing = Advancing { kinds: game.kinds("advanceUntilCapture")?, captors: game.cell() };
        let advancing = game.keep(advancing);
        game.add_filter(advancing);
        game.variant.trackers.push(advancing);
        game.variant.texts.push(advancing);
    }
    Ok(())
}

impl<I: Instance> Filter<I> for Advancing {
    fn is_idle(&self, position: &Position<I>) -> bool {
        position.get(self.captors) >> position.side as u32 & 1 == 1
    }

    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let held = position.board.any_of(self.kinds);
        let advances = |action: Action| position.grid().vector(action.from(), action.to()).1 * position.side.sign() > 0;
        list.retain(|action| !action.has_origin() || !held.contains(action.from()) || advances(action));
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "until its side has captured, that piece moves only towards the far side".into()
    }
}

impl<I: Instance> Tracker<I> for Advancing {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        let has_captured = u32::from(before.victims(action).any());
        position.set(self.captors, position.get(self.captors) | has_captured << position.side as u32);
    }
}

impl<I: Instance> Text<I> for Advancing {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        position.set(self.captors, words.take_one_of("captured", &SIDES)?.unwrap_or(0) as u32);
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        let captors = position.get(self.captors) as usize;
        words.add_flag("captured", SIDES[captors], captors != 0);
    }
}
