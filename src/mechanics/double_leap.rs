//! Once a game, each side may move a piece of some kind twice as one action.

use anyhow::Result;

use super::{ExtraMoves, Judge, Terms, Text};
use crate::board::{Colour, Kinds, Square, SquareSet};
use crate::game::{Action, Feature, Form, Game, Scene, Sink, Stakes, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Scope, Words};
use crate::variant::{Aspect, Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "doubleMoveTypes",
    Takes::Kinds,
    "-",
    "Once a game, each side may move one of these twice as one action, if the first leg is legal and gives no check: {}.",
)];

/// About what a well-timed double move wins.
const RIGHT_WORTH: i32 = 330;

struct DoubleLeap {
    kinds: Kinds,
    tag: usize,
    /// A bit for each side that has used its right.
    used: Cell<u32>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("doubleMoveTypes") {
        return Ok(());
    }
    let kinds = game.kinds("doubleMoveTypes")?;
    if kinds.intersects(game.variant.rules.promotion.all_promoters().and(game.variant.roles.pawn.into_iter().collect()))
    {
        return Err(game.contradiction("pawnTypes", "a double move has no room for a promotion"));
    }
    if kinds.iter().any(|kind| game.variant.turning.into[kind.index()].is_some()) {
        return Err(game.contradiction("promotedPieceType", "a double move has no room for a promotion"));
    }
    if kinds.intersects(game.kinds("jumpCaptureTypes")?) {
        return Err(game.contradiction("jumpCaptureTypes", "a double move captures only where its legs end"));
    }
    let leap = DoubleLeap { kinds, tag: game.next_tag(), used: game.cell() };
    let leap = game.keep(leap);
    game.add_moves(leap);
    game.exclude(&[Aspect::Effect], "the first leg of a double move can only capture");
    game.exclude(&[Aspect::Fog], "where the second leg leads is not seen");
    game.variant.texts.push(leap);
    game.variant.judges.push(leap);
    Ok(())
}

/// The square between the two legs.
fn stopover(action: Action) -> Square {
    Square(action.detail() as u8)
}

impl DoubleLeap {
    fn is_used<I: Instance>(&self, position: &Position<I>, side: Colour) -> bool {
        position.get(self.used) >> side as u32 & 1 == 1
    }
}

impl<I: Instance> ExtraMoves<I> for DoubleLeap {
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        let leapers = position.board.any_of(self.kinds) & position.board.side(position.side);
        if self.is_used(position, position.side) || leapers.is_empty() {
            return;
        }
        let mut seconds = Vec::with_capacity(32);
        for first in position.board_move_list(Scope::of(Wanted::All).starting(leapers)) {
            let halfway = position.made(first);
            if first.form() == Form::Step && !halfway.is_checked(!position.side) {
                let wanted = if position.board.occupied().contains(first.to()) { Wanted::All } else { wanted };
                halfway.board_moves(Scope::of(wanted).starting(SquareSet::of(first.to())), &mut seconds);
                let double = Action::new(Form::Special, first.to().index()).tagged(self.tag).starting(first.from());
                seconds.drain(..).for_each(|second| list.one(double.ending(second.to())));
            }
        }
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        position.set(self.used, position.get(self.used) | 1 << position.side as u32);
        position.make_board_move(Action::step(action.from()).ending(stopover(action)));
        // The two legs count as one move towards the fifty.
        let clock = position.clock;
        position.make_board_move(Action::step(stopover(action)).ending(action.to()));
        position.clock = position.clock.min(clock);
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        position.grid().names(&[action.from(), stopover(action), action.to()])
    }

    fn victims(&self, position: &Position<I>, action: Action) -> I::Set {
        (I::Set::of(stopover(action)) | SquareSet::of(action.to())) & position.board.occupied().without(action.from())
    }

    /// The right that is spent makes small captures not worth a look.
    fn stakes(&self, position: &Position<I>, action: Action) -> Stakes {
        let gain = position.capture_values(self.victims(position, action)) - RIGHT_WORTH / 2;
        Stakes { gain, risk: position.see_value(position.mover(action).kind) }
    }
}

impl<I: Instance> Text<I> for DoubleLeap {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        position.set(self.used, words.take_one_of("used", &["-", "w", "b", "wb"])?.unwrap_or(0) as u32);
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        let used = position.get(self.used) as usize;
        words.add_flag("used", ["-", "w", "b", "wb"][used], used != 0);
    }

    fn narrate(&self, position: &Position<I>, action: Action) -> Option<String> {
        let spends = !self.is_used(position, position.side) && self.is_used(&position.after(action), position.side);
        spends.then(|| format!("{} has used the double move", position.side))
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let note =
            |side| format!("{side}'s double move: {}", if self.is_used(position, side) { "used" } else { "unused" });
        scene.notes.extend(Colour::BOTH.map(note));
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let first_leg = position.grid().names(&[attempt.from?, attempt.to?]);
        position.grid().parse_square(attempt.text.strip_prefix(&first_leg)?)?;
        let titles: Vec<String> = self.kinds.iter().map(|kind| position.variant.piece_type(kind).title()).collect();
        Some(match self.is_used(position, position.side) {
            true => format!("{} has used its double move", position.side),
            false => {
                format!("a double move is two legal moves of one {}, and the first may not check", titles.join(" or "))
            }
        })
    }
}

impl<I: Instance> Judge<I> for DoubleLeap {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            let can_use = !self.is_used(position, side)
                && position.board.any_of(self.kinds).intersects(position.board.side(side));
            terms.push((side, Feature::Goal(0), RIGHT_WORTH * i32::from(can_use)));
        }
    }
}
