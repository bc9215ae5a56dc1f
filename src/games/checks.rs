//! 3check, 1check and 5check: mate wins, and so does giving that many checks.

use anyhow::{Context, Result, ensure};

use crate::board::{Colour, Standard};
use crate::game::{Action, Feature, Habits, Outcome, Tally};
use crate::rules::{Position, Rules, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Checks {
    /// The checks that each side has yet to give.
    needed: [u8; 2],
}

impl Checks {
    pub fn to_win(checks: u8) -> Checks {
        Checks { needed: [checks; 2] }
    }

    /// Reads `3+2`, the checks needed, or `+0+1`, the checks given since `self`.
    fn read(self, text: &str) -> Option<[u8; 2]> {
        let (white, black) = text.strip_prefix('+').unwrap_or(text).split_once('+')?;
        let counts: [u8; 2] = [white.parse().ok()?, black.parse().ok()?];
        let left = |colour: Colour| self.needed[colour].checked_sub(counts[colour]);
        Some(if text.starts_with('+') { [left(Colour::White)?, left(Colour::Black)?] } else { counts })
    }
}

impl Rules for Checks {
    type Shape = Standard;
    const HABITS: Habits = Habits::SHARP;
    const KING_DANGER: i32 = 250;

    fn play(position: &mut Position<Self>, action: Action) {
        Self::make(position, action);
        position.rules.needed[position.side] -= u8::from(position.is_checked(!position.side));
        position.end_turn();
    }

    fn goal(position: &Position<Self>) -> Option<Outcome> {
        let winner = Colour::BOTH.into_iter().find(|&colour| position.rules.needed[colour] == 0)?;
        Some(Outcome::win(winner, "checks"))
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        if let Some(text) = words.checks.take() {
            let expected =
                || format!("'{text}' must be the checks still needed, as in 3+2, or those given, as in +0+1");
            position.rules.needed = position.rules.read(&text).with_context(expected)?;
            ensure!(position.rules.needed != [0, 0], "'{text}' makes both sides winners");
        }
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        words.checks = Some(format!("{}+{}", position.rules.needed[0], position.rules.needed[1]));
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        let [white, black] = position.rules.needed;
        vec![format!("Checks still needed: White {white}, Black {black}")]
    }

    fn menace(position: &Position<Self>, colour: Colour) -> usize {
        match position.rules.needed[colour] {
            ..=1 => 3,
            2 => 2,
            _ => position.usual_menace(colour),
        }
    }

    fn assets(&self, colour: Colour) -> u16 {
        0b1111 >> self.needed[colour].saturating_sub(1).min(4)
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for colour in Colour::BOTH {
            let needed = i32::from(position.rules.needed[colour]).max(1);
            tally.add(colour, Feature::Goal(needed as usize), 1500 / (needed + 1));
        }
    }
}
