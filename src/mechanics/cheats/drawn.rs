//! Before each move chance turns over a rule of the catalogue, which the mover may use for that move.

use anyhow::Result;

use super::rule::RuleId;
use super::with_added;
use crate::board::{Colour, Kinds, Piece, Square, SquareSet};
use crate::game::{Action, Phase, Scene, Sink, Wanted};
use crate::mechanics::{Reach, Step, Text, Tracker};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Builder, Fault};

struct Drawn {
    card: Cell<Option<RuleId>>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    game.require_script(|script| script == ["draw", "move"], "a rule is drawn as the one step before a move")?;
    let drawn = Drawn { card: game.cell() };
    let drawn = game.keep(drawn);
    game.add_step("draw", drawn);
    game.add_reach(drawn);
    game.variant.trackers.push(drawn);
    game.variant.texts.push(drawn);
    game.variant.params.forgo_pruning(0);
    game.variant.params.has_limiting_throws = true;
    Ok(())
}

impl<I: Instance> Step<I> for Drawn {
    fn phase(&self, position: &Position<I>) -> Phase {
        position.phase_before_move()
    }

    fn is_chance(&self, _: &Position<I>) -> bool {
        true
    }

    fn actions(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if position.has_legal_move() {
            RuleId::catalogue().for_each(|id| list.one(id.action()));
        }
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        position.set(self.card, Some(RuleId::of(action)));
        position.finish_step();
    }

    fn spell(&self, _: &Position<I>, action: Action) -> String {
        RuleId::of(action).spelling()
    }

    fn objection(&self, _: &Position<I>, _: &Attempt) -> Option<String> {
        Some("one of the catalogue's rules must be turned over first, as in rule:N+B".into())
    }
}

impl<I: Instance> Reach<I> for Drawn {
    fn moved_kinds(&self, position: &Position<I>) -> Kinds {
        position.get(self.card).into_iter().map(|id| id.rule().kind).collect()
    }

    fn is_idle(&self, position: &Position<I>) -> bool {
        position.get(self.card).is_none()
    }

    fn targets(&self, position: &Position<I>, piece: Piece, from: Square, targets: I::Set) -> I::Set {
        with_added(position, position.get(self.card).map(RuleId::rule).into_iter(), (piece, from), targets)
    }

    fn promotion_zone(&self, position: &Position<I>, colour: Colour) -> I::Set {
        position.get(self.card).map_or(SquareSet::EMPTY, |id| SquareSet::widen(id.rule().promotion_zone[colour]))
    }
}

impl<I: Instance> Tracker<I> for Drawn {
    fn after_move(&self, _: &Position<I>, position: &mut Position<I>, _: Action) {
        position.set(self.card, None);
    }

    fn after_turn(&self, position: &mut Position<I>) {
        position.set(self.card, None);
    }
}

impl<I: Instance> Text<I> for Drawn {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let read = |text: &str| RuleId::catalogue().find(|id| id.rule().text == text);
        if let Some(id) = words.take("rule", "a rule of the catalogue, as in N+B", read)? {
            position.set(self.card, Some(id));
            position.step = position.variant.turn.move_step;
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        position.get(self.card).into_iter().for_each(|id| words.add("rule", &id.rule().text));
    }

    fn narrate(&self, position: &Position<I>, action: Action) -> Option<String> {
        position.is_at_step(self).then(|| format!("For this move, {}", RuleId::of(action).rule().sentence()))
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        scene.notes.push(format!(
            "Rule for this move: {}",
            position.get(self.card).map_or("to be drawn".into(), |id| id.rule().sentence())
        ));
    }
}
