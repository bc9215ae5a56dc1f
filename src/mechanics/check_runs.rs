//! Limits on checking again and again: a longest run, and a perpetual check that loses.

use anyhow::Result;

use super::{Ending, Filter, Text, Tracker};
use crate::board::Colour;
use crate::game::{Action, Outcome, Scene, Wanted};
use crate::position::{Cell, Instance, MoveList, Position, Words};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new(
        "maxChecksInARow",
        Takes::Number(0, 200),
        "0",
        "After {} checking moves in a row, a side's next may not check.",
    ),
    Key::when_true("perpetualCheckIllegal", "At a repetition, a side loses if it alone has checked with every move."),
];

struct CheckRuns {
    longest: u8,
    /// White's and Black's checking moves in a row.
    runs: Cell<[u8; 4]>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    let is_limited = game.uses("maxChecksInARow") && game.number("maxChecksInARow") > 0;
    if !is_limited && !game.uses("perpetualCheckIllegal") {
        return Ok(());
    }
    let longest = if is_limited { game.number("maxChecksInARow") as u8 } else { u8::MAX };
    let runs = CheckRuns { longest, runs: game.passing_cell() };
    let runs = game.keep(runs);
    game.variant.trackers.push(runs);
    game.variant.texts.push(runs);
    if is_limited {
        game.add_filter(runs);
    }
    if game.flag("perpetualCheckIllegal") {
        game.variant.endings.push(runs);
    }
    Ok(())
}

impl CheckRuns {
    fn of<I: Instance>(&self, position: &Position<I>, colour: Colour) -> u8 {
        position.get(self.runs)[colour as usize]
    }
}

impl<I: Instance> Tracker<I> for CheckRuns {
    fn after_move(&self, _: &Position<I>, position: &mut Position<I>, _: Action) {
        let mut runs = position.get(self.runs);
        let run = &mut runs[position.side as usize];
        *run = if position.is_checked(!position.side) { run.saturating_add(1).min(self.longest) } else { 0 };
        position.set(self.runs, runs);
    }
}

impl<I: Instance> Filter<I> for CheckRuns {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if self.of(position, position.side) >= self.longest {
            list.retain(|action| !position.gives_check(action));
        }
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        format!("after {} checks in a row the next move may not check", self.longest)
    }
}

impl<I: Instance> Ending<I> for CheckRuns {
    fn repetition(&self, position: &Position<I>, turns: usize) -> Option<Outcome> {
        let always_checked = |colour| usize::from(self.of(position, colour)) >= turns / 2;
        let loser = Colour::BOTH.into_iter().find(|&colour| always_checked(colour) && !always_checked(!colour))?;
        Some(Outcome::win(!loser, "repetition"))
    }
}

impl<I: Instance> Text<I> for CheckRuns {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let run = |text: &str| text.parse().ok().filter(|&run| run <= self.longest);
        let runs = |text: &str| text.split_once(',').and_then(|(white, black)| Some([run(white)?, run(black)?, 0, 0]));
        let expected = format!("two counts up to {}, as in 2,0", self.longest);
        position.set(self.runs, words.take("checks", &expected, runs)?.unwrap_or_default());
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        let [white, black, ..] = position.get(self.runs);
        words.add_flag("checks", &format!("{white},{black}"), [white, black] != [0, 0]);
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let [white, black, ..] = position.get(self.runs);
        scene.notes.push(format!("Checks in a row: White {white}, Black {black}"));
    }
}
