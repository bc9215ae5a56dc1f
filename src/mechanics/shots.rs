//! A capture may be a shot, or must be: the victim goes, and the shooter stays.

use super::{ExtraMoves, Filter, Text};
use crate::board::{Square, SquareSet};
use crate::game::{Action, Form, Sink, Visitor, Wanted};
use crate::position::{Attempt, Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[
    Key::when_true(
        "shooting",
        "Any capture but en passant may instead be a shot, after which the shooter stays where it was.",
    ),
    Key::when_true(
        "shotsOnly",
        "Every capture is a shot, and is written as the move. A piece that has shot may not castle.",
    ),
];

/// In a shot's detail: it is aimed at a square that its victim has skipped.
const IN_PASSING: usize = 1;

struct Shots {
    tag: usize,
    are_all_captures: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("shotsOnly") && !game.uses("shooting") {
        return Ok(());
    }
    if game.flag("blastOnCapture") {
        return Err(game.contradiction("blastOnCapture", "a shooter stays, and a captor explodes"));
    }
    if game.flag("shotsOnly") && game.flag("gating") {
        return Err(
            game.contradiction("gating", "a shot ends the right to castle, which a FEN cannot tell from a gate")
        );
    }
    let shots = game.keep(Shots { tag: game.next_tag(), are_all_captures: game.flag("shotsOnly") });
    game.add_moves(shots);
    if shots.are_all_captures {
        game.add_filter(shots);
    }
    game.exclude(&[Aspect::CapturesAside], "they change how pieces capture in different ways");
    game.variant.texts.push(shots);
    // A shot risks nothing, so no exchange rules one out.
    game.variant.params.shorten_quiescence(6);
    Ok(())
}

fn victim<I: Instance>(position: &Position<I>, shot: Action) -> Square {
    if shot.detail() & IN_PASSING == 0 { shot.to() } else { position.passer(shot.to()) }
}

impl<I: Instance> ExtraMoves<I> for Shots {
    fn add(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let shot = |detail, from| Action::new(Form::Special, detail).tagged(self.tag).starting(from);
        for from in position.board.side(position.side) {
            let shooter = position.board.occupant(from);
            let prey = position.prey(shooter) & !position.uncapturable();
            let is_safe = |to| position.is_safe(shot(0, from).ending(to));
            list.spread(shot(0, from), (position.targets(shooter, from, prey) & prey).retain(is_safe));
        }
        if self.are_all_captures {
            let mut aim = Visitor(|capture: Action| {
                let shot = shot(IN_PASSING, capture.from()).ending(capture.to());
                if !capture.promotes() && position.is_safe(shot) {
                    list.one(shot);
                }
            });
            position.en_passant_captures(SquareSet::FULL, &mut aim);
        }
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        let victim = victim(position, action);
        position.count_move();
        position.capture(victim);
        if self.are_all_captures {
            position.relocate(action.from(), action.from());
        }
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        format!("{}{}", if self.are_all_captures { "" } else { "shoot:" }, position.spell_board_move(action))
    }

    fn victims(&self, position: &Position<I>, action: Action) -> I::Set {
        SquareSet::of(victim(position, action))
    }
}

impl<I: Instance> Filter<I> for Shots {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| action.tag() == self.tag || position.victims(action).is_empty());
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "every capture is a shot".into()
    }
}

impl<I: Instance> Text<I> for Shots {
    fn objection(&self, _: &Position<I>, attempt: &Attempt) -> Option<String> {
        let reason = "a piece shoots one that it could capture, and must leave its king safe";
        attempt.text.starts_with("shoot:").then(|| reason.into())
    }
}
