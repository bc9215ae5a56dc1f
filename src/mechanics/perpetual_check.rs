//! A side that brings about a repetition by checking with every move loses.

use super::Ending;
use crate::game::Outcome;
use crate::position::{Instance, Past};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "perpetualCheckIllegal",
    "At a repetition, a side loses if it alone has checked with every move.",
)
.general()];

struct PerpetualCheck;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("perpetualCheckIllegal") {
        game.variant.endings.push(&PerpetualCheck);
        game.variant.judges_cycles = true;
    }
    Ok(())
}

impl<I: Instance> Ending<I> for PerpetualCheck {
    fn repetition(&self, past: Past<I>, turns: usize) -> Option<Outcome> {
        let mover = past.now().side;
        match [0, 1].map(|last| (last..turns).step_by(2).all(|ago| past.was_check(ago))) {
            [true, false] => Some(Outcome::win(mover, "repetition")),
            [false, true] => Some(Outcome::win(!mover, "repetition")),
            _ => None,
        }
    }
}
