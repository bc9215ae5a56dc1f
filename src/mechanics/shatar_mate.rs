//! The mates of Mongolian chess: none by a knight, and none without a strong check in the series that leads to it.

use anyhow::Result;

use super::{Ending, Text, Tracker};
use crate::board::{Colour, Kinds, SquareSet};
use crate::game::{Action, Outcome};
use crate::position::{Cell, Instance, Position, Words};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "shatarMateRule",
    "To mate with a knight loses. Any other mate is a draw unless a knight, rook or bers gave one of the unbroken checks that end in it.",
)
.general()];

/// By the bits of [`ShatarMate::shaks`].
const SIDES: [&str; 4] = ["-", "w", "b", "wb"];

struct ShatarMate {
    knights: Kinds,
    /// A check by one of these is a shak.
    strong: Kinds,
    /// A bit for each side whose present series of checks has one.
    shaks: Cell<u32>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("shatarMateRule") {
        game.require_check();
        let knights = game.keyed("knight");
        let rule = ShatarMate {
            knights,
            strong: knights.and(game.keyed("rook")).and(game.keyed("bers")),
            shaks: game.passing_cell(),
        };
        let rule = game.keep(rule);
        game.variant.trackers.push(rule);
        game.variant.endings.push(rule);
        game.variant.texts.push(rule);
    }
    Ok(())
}

fn bit(colour: Colour) -> u32 {
    1 << colour as u32
}

impl<I: Instance> Tracker<I> for ShatarMate {
    fn after_move(&self, _: &Position<I>, position: &mut Position<I>, _: Action) {
        let checkers = position.checkers(!position.side);
        if checkers.is_empty() {
            position.set(self.shaks, position.get(self.shaks) & !bit(position.side));
        } else if checkers.intersects(position.board.any_of(self.strong)) {
            position.set(self.shaks, position.get(self.shaks) | bit(position.side));
        }
    }
}

impl<I: Instance> Ending<I> for ShatarMate {
    fn overrule(&self, position: &Position<I>, outcome: Outcome) -> Outcome {
        let checkers = position.checkers(position.side);
        let has_shak = position.get(self.shaks) & bit(!position.side) != 0
            || checkers.intersects(position.board.any_of(self.strong));
        match outcome.reason {
            "checkmate" if !checkers.intersects(!position.board.any_of(self.knights)) => {
                Outcome::win(position.side, "knight-mate")
            }
            "checkmate" if !has_shak => Outcome::draw("niol"),
            _ => outcome,
        }
    }
}

impl<I: Instance> Text<I> for ShatarMate {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        position.set(self.shaks, words.take_one_of("shak", &SIDES)?.unwrap_or(0) as u32);
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        let shaks = position.get(self.shaks) as usize;
        words.add_flag("shak", SIDES[shaks], shaks != 0);
    }
}
