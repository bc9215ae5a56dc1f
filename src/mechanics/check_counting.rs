//! Giving so many checks wins. The count itself is in every position, so that the fast instances can keep it.

use anyhow::{Context, Result, ensure};

use super::{Judge, Terms, Text};
use crate::board::Colour;
use crate::game::{Feature, Scene};
use crate::position::{Instance, Position, Words};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "checkCounting",
    "Giving as many checks as the start's FEN counts, as in 3+3, wins. If it counts none, one does.",
)
.fast()];

struct CheckCounting {
    to_win: [u8; 2],
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("checkCounting") {
        return Ok(());
    }
    game.require_check();
    game.exclude(&[Aspect::ForbiddenCheck], "one needs checks, which the other forbids");
    let counts = game.start.fen.split(' ').skip(1).find_map(read_pair).or(Some([1, 1]));
    let counts = counts.filter(|counts| !counts.contains(&0));
    let advice = "each side must need a check, as in 'w KQkq - 3+3 0 1'";
    let counting = game.keep(CheckCounting { to_win: counts.ok_or_else(|| game.contradiction("startFen", advice))? });
    game.variant.texts.push(counting);
    game.variant.judges.push(counting);
    game.limit_dead_material(DeadMaterial::BareKings);
    // A late quiet move may prepare a check.
    game.variant.params.raise_patience(5);
    game.variant.params.sharpen(90);
    game.variant.params.has_sudden_wins = true;
    game.variant.params.hasten(4 * u32::from(counting.to_win[0].min(counting.to_win[1]).max(2)));
    game.raise_king_danger(250);
    Ok(())
}

fn read_pair(text: &str) -> Option<[u8; 2]> {
    let (white, black) = text.split_once('+')?;
    Some([white.parse().ok()?, black.parse().ok()?])
}

impl CheckCounting {
    /// Reads `3+2`, the checks needed, or `+0+1`, the checks given.
    fn read(&self, text: &str) -> Option<[u8; 2]> {
        let Some(given) = text.strip_prefix('+') else { return read_pair(text) };
        let [white, black] = read_pair(given)?;
        Some([self.to_win[0].checked_sub(white)?, self.to_win[1].checked_sub(black)?])
    }
}

impl<I: Instance> Text<I> for CheckCounting {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        position.checks_needed = self.to_win;
        if let Some(text) = words.checks.take() {
            let expected =
                || format!("'{text}' must be the checks still needed, as in 3+2, or those given, as in +0+1");
            position.checks_needed = self.read(&text).with_context(expected)?;
            ensure!(position.checks_needed != [0, 0], "'{text}' makes both sides winners");
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        words.checks = Some(format!("{}+{}", position.checks_needed[0], position.checks_needed[1]));
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let [white, black] = position.checks_needed;
        scene.notes.push(format!("Checks still needed: White {white}, Black {black}"));
    }
}

impl<I: Instance> Judge<I> for CheckCounting {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for colour in Colour::BOTH {
            let needed = i32::from(position.checks_needed[colour]).max(1);
            terms.push((colour, Feature::Goal(needed as usize), 1500 / (needed + 1)));
        }
    }
}
