//! The game ends when a side has no pieces left, or none of some kind.

use super::{Ending, Judge, Terms};
use crate::board::{Colour, Kinds, SquareSet};
use crate::game::{Feature, Outcome};
use crate::position::{Instance, Position};
use crate::variant::{Builder, DeadMaterial, Fault, Key, Takes, Value};

pub const KEYS: &[Key] = &[
    Key::new(
        "extinctionValue",
        Takes::OneOf(&["none", "win", "loss", "draw"]),
        "none",
        "Extinction is a {} for the side that it befalls.",
    ),
    Key::new(
        "extinctionPieceTypes",
        Takes::Kinds,
        "-",
        "A side is extinct when it has lost all of any one of these kinds, or with * all its pieces: {}.",
    ),
    Key::new("extinctionPieceCount", Takes::Number(0, 200), "0", "It is extinct already with {} left."),
    Key::new(
        "extinctionOpponentPieceCount",
        Takes::Number(0, 200),
        "0",
        "That counts only if the other side has {} of them.",
    ),
    Key::when_true(
        "extinctionClaim",
        "A side that is to move needs one more of them against it, so that it may yet draw level.",
    ),
];

struct Extinction {
    /// A side is extinct when any one of these groups is.
    groups: Vec<Kinds>,
    is_of_all: bool,
    left: u32,
    /// How many of that group the other side must have.
    rivals: u32,
    allows_reply: bool,
    value: Value,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    let Some(value) = game.result("extinctionValue").filter(|_| game.uses("extinctionValue")) else { return Ok(()) };
    let kinds = game.kinds("extinctionPieceTypes")?;
    if game.line("extinctionPieceTypes").is_none() {
        return Err(game.contradiction("extinctionPieceTypes", "it must say which pieces can die out"));
    }
    // Only an explosion can take a piece that is royal.
    if kinds.is_empty() || game.flag("extinctionPseudoRoyal") && !game.flag("blastOnCapture") {
        return Ok(());
    }
    let is_of_all = game.value("extinctionPieceTypes") == "*";
    let groups = if is_of_all { vec![kinds] } else { kinds.iter().map(Kinds::of).collect() };
    let extinction = game.keep(Extinction {
        groups,
        is_of_all,
        left: game.number("extinctionPieceCount"),
        rivals: game.number("extinctionOpponentPieceCount"),
        allows_reply: game.flag("extinctionClaim"),
        value,
    });
    game.variant.endings.push(extinction);
    game.limit_dead_material(DeadMaterial::Never);
    let is_giveaway = game.flag("mustCapture") && game.variant.values.stalemate == Value::Win;
    if value == Value::Win && !is_giveaway {
        game.variant.traits.has_material = false;
        game.variant.params.forgo_pruning(0);
    }
    if value == Value::Win && !is_giveaway || value == Value::Loss && !is_of_all {
        game.variant.judges.push(extinction);
    }
    Ok(())
}

impl Extinction {
    /// On the board and in hand.
    #[inline(always)]
    fn count<I: Instance>(&self, position: &Position<I>, colour: Colour, kinds: Kinds) -> u32 {
        let ours = position.board.side(colour);
        let on_board = if self.is_of_all { ours } else { ours & position.board.any_of(kinds) }.count();
        let held = kinds.iter().map(|kind| u32::from(position.in_hand(kind.of(colour))));
        on_board + if position.has_hands() { held.sum() } else { 0 }
    }

    /// How many a side can lose of its scarcest group before it is extinct, the last included.
    fn lives<I: Instance>(&self, position: &Position<I>, colour: Colour) -> u32 {
        let counts = self.groups.iter().map(|&kinds| self.count(position, colour, kinds));
        counts.min().unwrap_or(0).saturating_sub(self.left)
    }
}

impl<I: Instance> Ending<I> for Extinction {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        let reason = match (self.is_of_all, self.value) {
            (true, Value::Win) => "all-lost",
            (true, _) => "all-captured",
            (false, _) => "extinction",
        };
        // A move that wipes out both sides befalls the side that made it.
        let mover = position.latest_mover();
        let is_extinct = |&side: &Colour| {
            let rivals = self.rivals + u32::from(self.allows_reply && side != mover);
            let is_gone = |&kinds: &Kinds| {
                self.count(position, side, kinds) <= self.left && self.count(position, !side, kinds) >= rivals
            };
            self.groups.iter().any(is_gone)
        };
        [mover, !mover].into_iter().find(is_extinct).map(|side| self.value.for_side(side, reason))
    }
}

impl<I: Instance> Judge<I> for Extinction {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            let lives = self.lives(position, side).max(1) as i32;
            terms.push((side, Feature::Goal(0), if self.value == Value::Win { -100 * lives } else { -300 / lives }));
        }
    }
}
