//! A limit on how often a side may check in a row.

use anyhow::Result;

use super::{Filter, Text, Tracker};
use crate::board::Colour;
use crate::game::{Action, Scene, Wanted};
use crate::position::{Cell, Instance, MoveList, Position, Words};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "maxChecksInARow",
    Takes::Number(0, 200),
    "0",
    "After {} checking moves in a row, a side's next may not check.",
)];

struct CheckRuns {
    longest: u8,
    /// White's and Black's checking moves in a row.
    runs: Cell<[u8; 4]>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("maxChecksInARow") {
        return Ok(());
    }
    let runs = CheckRuns { longest: game.number("maxChecksInARow") as u8, runs: game.passing_cell() };
    let runs = game.keep(runs);
    game.variant.trackers.push(runs);
    game.variant.texts.push(runs);
    game.add_filter(runs);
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
    fn is_idle(&self, position: &Position<I>) -> bool {
        self.of(position, position.side) < self.longest
    }

    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| !position.gives_check(action));
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        format!("after {} checks in a row the next move may not check", self.longest)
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
