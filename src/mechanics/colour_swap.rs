//! After a move the mover may roll a die, and every piece of the kind that it names changes colour.

use anyhow::{Result, ensure};

use super::faces::Faces;
use super::{Step, Text, Tracker};
use crate::board::{Colour, Kinds, Region, SquareSet};
use crate::game::{Action, Game, Phase, Scene, Sink, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key};

pub const KEYS: &[Key] = &[Key::step(
    "gamble",
    "Unless the mover was in check or the opponent has no move, the mover may roll a die. Every piece of the kind that it names changes colour, if that leaves the roller's king safe.",
)];

/// The choice whether to roll.
struct Gamble {
    was_checked: Cell<bool>,
    die: &'static Die,
}

struct Die {
    faces: Faces,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses_step("gamble") {
        return Ok(());
    }
    game.require_whole_turn(&["move", "gamble"])?;
    for colour in Colour::BOTH {
        let last_rank: Region = game.variant.roles.grid.last_rank(colour);
        let promotion = &game.variant.rules.promotion;
        if !promotion.promoters[colour].is_empty() && promotion.forced_zone[colour].intersects(!last_rank) {
            let region = format!("promotionRegion{colour}");
            let reason = "a pawn could change colour on a square where it would have had to promote";
            return Err(game.contradiction(if game.changed(&region).is_some() { &region } else { "maxRank" }, reason));
        }
    }
    if game.flag("gating") {
        return Err(game.contradiction("gating", "a piece that changes colour would keep its right"));
    }
    let gamble = Gamble { was_checked: game.cell(), die: game.keep(Die { faces: Faces::of(game) }) };
    let gamble = game.keep(gamble);
    game.add_step("gamble", gamble);
    game.add_step("gamble", gamble.die);
    game.exclude(&[Aspect::PawnsOnFirstRank], "a pawn on its first rank could not change colour");
    game.exclude(&[Aspect::KinglessSide], "a king that changes colour must get one back");
    game.exclude(&[Aspect::Fog], "whether the opponent has a move is not seen");
    game.variant.trackers.push(gamble);
    game.variant.texts.push(gamble);
    game.limit_dead_material(DeadMaterial::BareKings);
    game.variant.is_bare_king_harmless = false;
    // A roll can leave half the pieces hanging at once.
    game.variant.params.shorten_quiescence(4);
    game.variant.params.breadth = 8;
    Ok(())
}

fn change_colours<I: Instance>(position: &mut Position<I>, kinds: Kinds) {
    let mut changed = *position;
    for square in position.board.any_of(kinds) {
        let piece = changed.board.take(square);
        changed.board.put(piece.kind.of(!piece.colour), square);
    }
    let roles = position.roles();
    if kinds.intersects(position.rules().castling.rooks.and(roles.king.into_iter().collect())) {
        changed.castling = SquareSet::EMPTY;
    }
    if roles.pawn.is_some_and(|pawn| kinds.contains(pawn)) {
        changed.en_passant = SquareSet::EMPTY;
        changed.skipped = SquareSet::EMPTY;
    }
    if !changed.is_checked(position.side) {
        *position = changed;
    }
}

impl<I: Instance> Tracker<I> for Gamble {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, _: Action) {
        position.set(self.was_checked, before.is_checked(before.side));
    }

    fn after_turn(&self, position: &mut Position<I>) {
        position.set(self.was_checked, false);
    }
}

impl<I: Instance> Step<I> for Gamble {
    fn is_due(&self, position: &Position<I>) -> bool {
        let mut next = *position;
        next.end_turn();
        !position.get(self.was_checked) && next.has_legal_move()
    }

    fn phase(&self, _: &Position<I>) -> Phase {
        Phase::Closing
    }

    fn actions(&self, _: &Position<I>, _: Wanted, list: &mut MoveList) {
        [Action::STOP, Action::ROLL].into_iter().for_each(|choice| list.one(choice));
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        position.go_to_step(self.die);
        if action == Action::STOP {
            position.finish_step();
        }
    }

    fn spell(&self, _: &Position<I>, action: Action) -> String {
        if action == Action::ROLL { "roll" } else { "stop" }.into()
    }

    fn objection(&self, _: &Position<I>, _: &Attempt) -> Option<String> {
        Some("the mover must say stop or roll".into())
    }

    /// Past the horizon only one of the two is searched, and only a stop can be evaluated.
    fn promise(&self, _: &Position<I>, action: Action) -> Option<i32> {
        (action == Action::STOP).then_some(1000)
    }
}

impl<I: Instance> Step<I> for Die {
    /// Only a choice leads here.
    fn is_due(&self, _: &Position<I>) -> bool {
        false
    }

    fn phase(&self, _: &Position<I>) -> Phase {
        Phase::Closing
    }

    fn is_chance(&self, _: &Position<I>) -> bool {
        true
    }

    fn actions(&self, _: &Position<I>, _: Wanted, list: &mut MoveList) {
        self.faces.all().for_each(|face| list.one(Action::choice(face)));
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        change_colours(position, self.faces.kinds(action.detail()));
        position.finish_step();
    }

    fn spell(&self, _: &Position<I>, action: Action) -> String {
        format!("dice:{}", action.detail())
    }

    fn objection(&self, _: &Position<I>, _: &Attempt) -> Option<String> {
        Some("one die is to be thrown".into())
    }
}

impl<I: Instance> Text<I> for Gamble {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        match words.take_one_of("due", &["choice", "dice"])? {
            Some(0) => position.go_to_step(self),
            Some(_) => position.go_to_step(self.die),
            None => {}
        }
        let pawns = position.board.any_of(position.rules().promotion.all_promoters());
        let is_stranded =
            |colour: Colour| (pawns & position.board.side(colour)).intersects(position.forced_promotion_zone(!colour));
        ensure!(!Colour::BOTH.into_iter().any(is_stranded), "a pawn on its first rank could not change colour");
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        words.add_flag("due", "choice", position.is_at_step(self));
        words.add_flag("due", "dice", position.is_at_step(self.die));
    }

    fn narrate(&self, position: &Position<I>, action: Action) -> Option<String> {
        let face = position.is_at_step(self.die).then(|| action.detail())?;
        let (kinds, name) = (self.die.faces.kinds(face), self.die.faces.name(face));
        let ours = |position: &Position<I>, side| position.board.any_of(kinds) & position.board.side(side);
        Some(if position.board.any_of(kinds).is_empty() {
            format!("The die names the {name}, but none is left to change colour")
        } else if ours(&position.after(action), position.side) == ours(position, position.side) {
            format!("The die names the {name}, but nothing changes: it would leave {}'s king in check", position.side)
        } else {
            format!("Every {name} changes colour")
        })
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        scene.notes.extend(position.is_at_step(self).then(|| "The mover must say stop or roll".into()));
        scene.notes.extend(position.is_at_step(self.die).then(|| "One die is to be thrown".into()));
    }

    fn objection(&self, _: &Position<I>, attempt: &Attempt) -> Option<String> {
        ["stop", "roll"].contains(&attempt.text).then(|| "a move comes first".into())
    }
}
