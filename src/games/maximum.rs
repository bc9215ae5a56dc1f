//! Maximum, from Jens Bæk Nielsen's collection: two moves a turn, one of which must be a longest legal move.

use anyhow::Result;

use crate::board::{Shape, Standard};
use crate::game::{Action, Form, Habits, Outcome, Phase, Sink, Wanted};
use crate::rules::two_moves::{self, Turn};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Maximum {
    turn: Turn,
    /// Whether the first move was not a longest, so that the second must be.
    owes_longest: bool,
}

/// The square of a move's length. Castling counts 4 on the king's side and 5 on the queen's.
fn length(action: Action) -> i32 {
    let (files, ranks) = Standard::vector(action.from(), action.to());
    match action.form() {
        Form::Castle if files > 0 => 16,
        Form::Castle => 25,
        _ => files * files + ranks * ranks,
    }
}

fn longest(position: &Position<Maximum>) -> i32 {
    let mut longest = 0;
    position.each_move(Scope::of(Wanted::All), &mut |action| longest = longest.max(length(action)));
    longest
}

impl Rules for Maximum {
    type Shape = Standard;
    const HABITS: Habits = two_moves::HABITS;

    fn phase(&self) -> Phase {
        self.turn.phase()
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        let Maximum { turn, owes_longest } = position.rules;
        if turn.is_half_done && !owes_longest {
            return position.moves(Scope::of(wanted), sink);
        }
        let longest = longest(position);
        position.moves_where(Scope::of(wanted), sink, |action| {
            length(action) == longest || !owes_longest && !position.gives_check(action)
        });
    }

    fn play(position: &mut Position<Self>, action: Action) {
        let owes_longest = !position.rules.turn.is_half_done && length(action) < longest(position);
        position.rules = Maximum { turn: position.rules.turn.play(position, action, false), owes_longest };
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        let turn = Turn::read(position, words)?;
        position.rules = Maximum { turn, owes_longest: turn.is_half_done && words.take_flag("owes", "longest")? };
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        position.rules.turn.write(words);
        words.add_flag("owes", "longest", position.rules.owes_longest);
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        attempt.board_move?;
        let rule = if position.rules.owes_longest {
            "this move must be a longest"
        } else {
            "a first move may only check if it is a longest"
        };
        Some(format!("{rule}, which here is {:.2} squares", f64::from(longest(position)).sqrt()))
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        vec![position.rules.turn.note() + if position.rules.owes_longest { ", which must be a longest" } else { "" }]
    }
}
