//! Early in the game, pieces of some kinds cannot capture each other.

use anyhow::Result;

use super::{Filter, Text, Tracker};
use crate::board::{Colour, Kinds, SquareSet};
use crate::game::{Action, Scene, Wanted};
use crate::position::{Cell, Instance, MoveList, Position, Words};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new(
        "truceTypes",
        Takes::Kinds,
        "-",
        "At first these cannot capture each other, until there is a check or one of them captures: {}.",
    ),
    Key::new("truceEndsAtMove", Takes::Number(1, 9999), "10", "The truce ends by itself at move {}."),
];

struct Truce {
    kinds: Kinds,
    ends_at_move: u32,
    holds: Cell<bool>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("truceTypes") {
        return Ok(());
    }
    let truce =
        Truce { kinds: game.kinds("truceTypes")?, ends_at_move: game.number("truceEndsAtMove"), holds: game.cell() };
    let truce = game.keep(truce);
    game.add_filter(truce);
    game.variant.trackers.push(truce);
    game.variant.texts.push(truce);
    Ok(())
}

impl Truce {
    fn victims<I: Instance>(&self, position: &Position<I>, action: Action) -> I::Set {
        let is_party = action.has_origin() && self.kinds.contains(position.mover(action).kind);
        if is_party { position.victims(action) } else { SquareSet::EMPTY }
    }

    fn parties<I: Instance>(&self, position: &Position<I>) -> String {
        let titles = self.kinds.iter().map(|kind| position.variant.piece_type(kind).title());
        titles.collect::<Vec<_>>().join(" or ")
    }
}

impl<I: Instance> Filter<I> for Truce {
    fn is_idle(&self, position: &Position<I>) -> bool {
        !position.get(self.holds)
    }

    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let spared = position.board.any_of(self.kinds);
        list.retain(|action| !spared.contains(action.from()) || !self.victims(position, action).intersects(spared));
    }

    fn reason(&self, position: &Position<I>, _: Action) -> String {
        format!("one {} cannot capture another yet", self.parties(position))
    }
}

impl<I: Instance> Tracker<I> for Truce {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        if position.get(self.holds) && (self.victims(before, action).any() || position.is_checked(!position.side)) {
            position.set(self.holds, false);
        }
    }

    fn after_turn(&self, position: &mut Position<I>) {
        if position.side == Colour::Black && position.move_number >= self.ends_at_move - 1 {
            position.set(self.holds, false);
        }
    }
}

impl<I: Instance> Text<I> for Truce {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let is_broken = words.take_one_of("truce", &["on", "off"])? == Some(1);
        position.set(self.holds, !is_broken && position.move_number < self.ends_at_move);
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        words.add_flag("truce", "off", !position.get(self.holds) && position.move_number < self.ends_at_move);
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let may = if position.get(self.holds) { "cannot yet" } else { "may" };
        scene.notes.push(format!("One {} {may} capture another", self.parties(position)));
    }
}
