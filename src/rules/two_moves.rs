//! Turns of two moves, by the Marseillais custom: each move is legal by itself, and a check ends the turn.

use anyhow::{Result, ensure};

use super::{Position, Rules, Words};
use crate::board::{Narrow, Shape, SquareSet, Standard};
use crate::game::{Action, Form, Habits, Phase};

/// A piece can capture and run away in one turn, so trading blows on one square says nothing.
pub const HABITS: Habits = Habits { null_move: false, exchanges: false, quiescence: 4, ..Habits::CHESS };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    pub is_half_done: bool,
    /// The square that the first move skipped, which the opponent may capture on later.
    skipped: Narrow,
}

impl Turn {
    pub fn phase(self) -> Phase {
        if self.is_half_done { Phase::Moving } else { Phase::Start }
    }

    /// Plays a move of this turn, and returns the turn as it is afterwards.
    #[inline(always)]
    pub fn play<R: Rules<Shape = Standard>>(self, position: &mut Position<R>, action: Action, is_last: bool) -> Turn {
        let (side, still_open) = (position.side, position.en_passant.without(action.to()));
        R::make(position, action);
        if self.is_half_done || is_last || position.is_checked(!side) {
            let stayed = self.skipped & !Standard::ahead(!side, Narrow::of(action.from()));
            position.en_passant |= stayed & position.board.vacant();
            position.end_turn();
            return Turn::default();
        }
        let still_open = if action.form() == Form::EnPassant { still_open } else { Narrow::EMPTY };
        let skipped = std::mem::replace(&mut position.en_passant, still_open);
        position.forget_idle_en_passant();
        Turn { is_half_done: true, skipped }
    }

    pub fn read<R: Rules<Shape = Standard>>(position: &Position<R>, words: &mut Words) -> Result<Turn> {
        let is_half_done = words.take_one_of("move", &["1", "2"])? == Some(1);
        let skipped = read_skipped(position, words)?;
        ensure!(skipped.count() <= u32::from(is_half_done), "'skipped=' names one square, and goes with 'move=2'");
        ensure!(!is_half_done || !position.is_checked(!position.side), "'move=2' cannot follow a check");
        Ok(Turn { is_half_done, skipped })
    }

    pub fn write(self, words: &mut Words) {
        words.add_flag("move", "2", self.is_half_done);
        write_skipped(self.skipped, words);
    }

    pub fn note(self) -> String {
        format!("Move {} of the turn", 1 + u8::from(self.is_half_done))
    }
}

/// The squares that the mover's pawns have skipped earlier in a turn of several moves.
pub fn read_skipped<R: Rules<Shape = Standard>>(position: &Position<R>, words: &mut Words) -> Result<Narrow> {
    let expected = "the square that a pawn of the mover has just skipped";
    Ok(words.take_squares::<Standard>("skipped", expected, position.skippable(position.side))?.unwrap_or_default())
}

pub fn write_skipped(skipped: Narrow, words: &mut Words) {
    if skipped.any() {
        words.add_squares::<Standard>("skipped", skipped);
    }
}
