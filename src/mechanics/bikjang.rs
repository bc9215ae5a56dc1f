//! Janggi's facing kings: a side that is faced must step aside or block, or else ends the game by passing.

use super::passing::is_pass;
use super::{Ending, Filter};
use crate::board::{Colour, SquareSet, lines};
use crate::game::{Action, Outcome, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "bikjangRule",
    "When the kings face each other on an open line, the side to move must end that, or else pass, which ends the game.",
)
.general()];

struct Bikjang;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("bikjangRule") {
        game.require_check();
        game.add_filter(&Bikjang);
        game.variant.endings.push(&Bikjang);
        game.variant.may_pass_in_check = true;
    }
    Ok(())
}

pub(super) fn do_kings_face<I: Instance>(position: &Position<I>) -> bool {
    position
        .king(Colour::White)
        .is_some_and(|king| lines::rook(king, position.obstacles()).intersects(position.kings()))
}

impl<I: Instance> Filter<I> for Bikjang {
    fn is_idle(&self, position: &Position<I>) -> bool {
        !do_kings_face(position)
    }

    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| is_pass(action) || !do_kings_face(&position.made(action)));
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "the kings face each other, so the move must end that, or be a pass".into()
    }
}

impl<I: Instance> Ending<I> for Bikjang {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        (is_pass(position.recent_move(0)?) && do_kings_face(position)).then_some(Outcome::draw("bikjang"))
    }
}
