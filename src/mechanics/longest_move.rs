//! At least one move of each turn must be a longest legal move, as in the problemists' maximummer.

use anyhow::Result;

use super::{Filter, Text, Tracker};
use crate::board::Colour;
use crate::game::{Action, Form, Scene, Wanted};
use crate::position::{Cell, Instance, MoveList, Position, Words};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "longestMove",
    "One move of each turn must be a longest legal move, between square centres, and until then no other may check.",
)];

struct LongestMove {
    /// Whether moves of this turn are made, and none was a longest.
    owed: Cell<bool>,
    /// How many filters come before this one.
    earlier_filters: usize,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("longestMove") {
        return Ok(());
    }
    let longest = LongestMove { owed: game.cell(), earlier_filters: game.variant.filters.len() };
    let longest = game.keep(longest);
    game.add_filter(longest);
    game.variant.filters_compare_moves = true;
    game.variant.trackers.push(longest);
    game.variant.texts.push(longest);
    game.variant.params.forgo_exchanges_and_null_move(4);
    Ok(())
}

/// The square of a move's length. Castling counts 4 on the king's side and 5 on the queen's, and a drop nothing.
#[inline]
fn length<I: Instance>(position: &Position<I>, action: Action) -> i32 {
    let (files, ranks) = position.grid().vector(action.from(), action.to());
    match action.form() {
        Form::Castle if files > 0 => 16,
        Form::Castle => 25,
        Form::Drop => 0,
        _ => files * files + ranks * ranks,
    }
}

fn longest<I: Instance>(position: &Position<I>, moves: &[Action]) -> i32 {
    moves.iter().map(|&action| length(position, action)).max().unwrap_or(0)
}

impl LongestMove {
    fn is_paid<I: Instance>(&self, position: &Position<I>) -> bool {
        position.moves_made > 0 && !position.get(self.owed)
    }

    fn is_last_move<I: Instance>(position: &Position<I>) -> bool {
        position.moves_made + 1 >= position.moves_this_turn()
    }
}

impl<I: Instance> Filter<I> for LongestMove {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if !self.is_paid(position) {
            let longest = longest(position, list);
            let may_wait = !Self::is_last_move(position);
            list.retain(|action| length(position, action) == longest || may_wait && !position.gives_check(action));
        }
    }

    fn reason(&self, position: &Position<I>, _: Action) -> String {
        let rule = match Self::is_last_move(position) {
            true => "this move must be a longest",
            false => "a first move may only check if it is a longest",
        };
        let longest = longest(position, &position.moves_passing(self.earlier_filters));
        format!("{rule}, which here is {:.2} squares", f64::from(longest).sqrt())
    }
}

impl<I: Instance> Tracker<I> for LongestMove {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        let is_short = || length(before, action) < longest(before, &before.moves_passing(self.earlier_filters));
        position.set(self.owed, !self.is_paid(before) && !Self::is_last_move(before) && is_short());
    }

    fn after_turn(&self, position: &mut Position<I>) {
        position.set(self.owed, false);
    }
}

impl<I: Instance> Text<I> for LongestMove {
    fn finish_reading(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let has_moved = position.moves_made > 0 || position.has_just_moved();
        position.set(self.owed, has_moved && words.take_flag("owes", "longest")?);
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        words.add_flag("owes", "longest", position.get(self.owed));
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        if position.get(self.owed) {
            scene.notes.push("A longest move is still owed".into());
        }
    }
}
