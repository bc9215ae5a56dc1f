//! The counts of makruk and its relatives: in an ending, the stronger side must mate within so many moves.

use anyhow::Result;

use super::{Ending, Text, Tracker};
use crate::board::{Colour, Kinds, SquareSet};
use crate::game::{Action, Scene};
use crate::position::{Cell, Instance, Position, Words};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "countingRule",
    Takes::OneOf(&["none", "makruk", "cambodian", "asean"]),
    "none",
    "In an ending a count begins, as the rules of {} have it, and the game is drawn if it runs out before a mate.",
)
.general()];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Custom {
    Makruk,
    Cambodian,
    Asean,
}

/// Against a bare king, the first of these that the stronger side has sets the limit: a key, how many, and the moves.
const THAI_LIMITS: &[(&str, u32, u16)] =
    &[("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22), ("knight", 2, 32), ("silver", 1, 44)];
const ASEAN_LIMITS: &[(&str, u32, u16)] = &[("rook", 1, 16), ("silver", 1, 44), ("knight", 1, 64)];
const LONGEST: u16 = 64;

struct HonourCount {
    custom: Custom,
    limits: Vec<(Kinds, u32, u16)>,
    /// The limit and the count, in moves of either side. Both are 0 until it begins.
    count: Cell<[u16; 2]>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("countingRule") {
        return Ok(());
    }
    let (custom, limits) = match game.value("countingRule") {
        "makruk" => (Custom::Makruk, THAI_LIMITS),
        "cambodian" => (Custom::Cambodian, THAI_LIMITS),
        _ => (Custom::Asean, ASEAN_LIMITS),
    };
    let limits = limits.iter().map(|&(key, least, moves)| (game.keyed(key), least, moves)).collect();
    let count = HonourCount { custom, limits, count: game.passing_cell() };
    let count = game.keep(count);
    game.variant.trackers.push(count);
    game.variant.endings.push(count);
    game.variant.texts.push(count);
    Ok(())
}

fn has_pawns<I: Instance>(position: &Position<I>) -> bool {
    (position.pawns(Colour::White) | position.pawns(Colour::Black)).any()
}

impl HonourCount {
    /// The moves of either side within which this one must be mated, if it may count.
    fn limit<I: Instance>(&self, position: &Position<I>, weaker: Colour) -> Option<u16> {
        let stronger = position.board.side(!weaker);
        let men = position.board.side(weaker).count();
        let may_count = match self.custom {
            Custom::Makruk => !has_pawns(position) && stronger.count() > 1,
            Custom::Cambodian => men <= 3 && stronger.count() > 1 && (men > 1 || !has_pawns(position)),
            Custom::Asean => !has_pawns(position) && men <= 1,
        };
        if !may_count {
            return None;
        }
        let has = |&&(kinds, least, _): &&(Kinds, u32, u16)| (position.board.any_of(kinds) & stronger).count() >= least;
        let moves = self.limits.iter().find(has).map(|&(.., moves)| moves).filter(|_| men <= 1);
        let moves = if self.custom == Custom::Asean { moves? } else { moves.unwrap_or(LONGEST) };
        Some(2 * (moves - u16::from(self.custom == Custom::Cambodian)))
    }
}

impl<I: Instance> Tracker<I> for HonourCount {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        let [limit, done] = position.get(self.count);
        if limit == 0 && has_pawns(position) && self.custom != Custom::Cambodian {
            return;
        }
        let mover = position.side;
        let is_bare = |side| position.board.side(side).count() == 1;
        // A bare king starts its count from the number of pieces on the board.
        let men = 2 * position.board.occupied().count() as u16;
        let victims = before.victims(action);
        let mut count = [limit, done.saturating_add((limit > 0).into())];
        let takes_last_pawn = victims.intersects(before.pawns(!mover)) && !has_pawns(position);
        if let Some(limit) =
            self.limit(position, mover).filter(|_| self.custom != Custom::Asean && takes_last_pawn && is_bare(mover))
        {
            count = [limit, men - 1];
        }
        let starts_anew = count[0] == 0 || (victims.any() || action.promotes()) && is_bare(!mover);
        if let Some(limit) = self.limit(position, !mover).filter(|_| starts_anew) {
            count = [limit, if self.custom != Custom::Asean && is_bare(!mover) { men } else { 0 }];
        }
        position.set(self.count, count);
    }
}

impl<I: Instance> Ending<I> for HonourCount {
    fn draw(&self, position: &Position<I>) -> Option<&'static str> {
        let [limit, done] = position.get(self.count);
        (done > limit).then_some("count")
    }
}

impl<I: Instance> Text<I> for HonourCount {
    /// The count has taken the place of the clock, which a word then tells.
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        if let Some(count) = words.count.take().filter(|&[limit, _]| limit > 0) {
            position.set(self.count, count);
            position.clock = words.take("clock", "a count of moves", |text| text.parse().ok())?.unwrap_or(0);
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        words.count = Some(position.get(self.count)).filter(|&[limit, _]| limit > 0);
        words.add_flag("clock", &position.clock.to_string(), words.count.is_some() && position.clock > 0);
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let [limit, done] = position.get(self.count);
        scene.notes.extend((limit > 0).then(|| format!("Count: {} of {}", done / 2, limit / 2)));
    }
}
