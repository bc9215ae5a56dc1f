//! Doublemove, from Jens Bæk Nielsen's collection, and Marseillais chess, in which White starts with a single move.

use anyhow::Result;

use crate::board::{Colour, Standard};
use crate::game::{Action, Habits, Outcome, Phase};
use crate::rules::two_moves::{self, Turn};
use crate::rules::{Position, Rules, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DoubleMove {
    opens_with_one: bool,
    turn: Turn,
}

impl DoubleMove {
    pub fn marseillais() -> DoubleMove {
        DoubleMove { opens_with_one: true, ..DoubleMove::default() }
    }
}

impl Rules for DoubleMove {
    type Shape = Standard;
    const HABITS: Habits = two_moves::HABITS;

    fn phase(&self) -> Phase {
        self.turn.phase()
    }

    fn play(position: &mut Position<Self>, action: Action) {
        // The flag is cleared, so that the opening position differs from a later one with two moves to make.
        let is_single = std::mem::take(&mut position.rules.opens_with_one);
        position.rules.turn = position.rules.turn.play(position, action, is_single);
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        position.rules.turn = Turn::read(position, words)?;
        position.rules.opens_with_one &= position.move_number == 1 && position.side == Colour::White;
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        position.rules.turn.write(words);
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        vec![if position.rules.opens_with_one {
            "This turn is a single move".into()
        } else {
            position.rules.turn.note()
        }]
    }
}
