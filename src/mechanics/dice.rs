//! Before a move, dice name the kinds that may make it.

use anyhow::{Result, ensure};

use super::faces::Faces;
use super::{ExtraMoves, Filter, Judge, Step, Terms, Text, Tracker};
use crate::board::{Colour, Kind, Kinds, SquareSet};
use crate::game::{Action, Feature, Form, Phase, Scene, Sink, Visitor, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Scope, Words};
use crate::variant::{Aspect, Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::step(
        "roll",
        "A die names the kind that must make the move, and is thrown again until one can. Castling is the king's.",
    ),
    Key::new(
        "dice",
        Takes::Number(1, 2),
        "1",
        "There are {} dice, thrown once. A kind that either shows may move, or any on a double, and the rook may castle. Without such a move the side passes.",
    ),
];

struct Dice {
    faces: Faces,
    are_two: bool,
    /// One face, or two as the digits of a number in rising order. 0 before the throw.
    throw: Cell<u32>,
    follows_pass: Cell<bool>,
    /// With two dice. Unlike a choice it costs the search a ply, since passes can go on for ever.
    pass: Action,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses_step("roll") {
        return if game.uses("dice") { Err(game.contradiction("turn", "no step of the turn is roll")) } else { Ok(()) };
    }
    game.require_order("roll", "move")?;
    let pass = Action::of(Form::Special).tagged(game.next_tag());
    let dice = Dice {
        faces: Faces::of(game),
        are_two: game.number("dice") == 2,
        throw: game.cell(),
        follows_pass: game.cell(),
        pass,
    };
    let dice = game.keep(dice);
    game.add_step("roll", dice);
    game.add_filter(dice);
    game.variant.trackers.push(dice);
    game.variant.texts.push(dice);
    game.variant.judges.push(dice);
    game.variant.params.forgo_pruning(0);
    game.variant.params.has_limiting_throws = true;
    if dice.are_two {
        game.require_script(
            |script| script == ["roll", "move"],
            "with two dice a move may be a pass, so it can have no further step",
        )?;
        game.blame("dice");
        game.exclude(&[Aspect::Check], "a side may have to pass, so it needs a game without check");
        if dice.faces.all().count() > 9 {
            return Err(game
                .contradiction("startFen", "two dice have at most nine faces, and this game needs one for each kind"));
        }
        game.add_moves(dice);
    }
    Ok(())
}

impl Dice {
    fn throws(&self) -> impl Iterator<Item = usize> {
        let seconds = move |first| {
            self.faces
                .all()
                .filter(move |&second| self.are_two && second >= first)
                .map(move |second| 10 * first + second)
        };
        self.faces.all().filter(|_| !self.are_two).chain(self.faces.all().flat_map(seconds))
    }

    /// The same twice for one die.
    #[inline]
    fn shown(&self, throw: usize) -> [usize; 2] {
        if self.are_two { [throw / 10, throw % 10] } else { [throw; 2] }
    }

    fn thrown<I: Instance>(&self, position: &Position<I>) -> Option<usize> {
        Some(position.get(self.throw) as usize).filter(|&throw| throw > 0)
    }

    fn read(&self, text: &str) -> Option<usize> {
        self.throws().find(|throw| throw.to_string() == text)
    }

    /// As in "2 (knight) and 5 (queen)".
    fn describe(&self, throw: usize) -> String {
        let [first, second] = self.shown(throw).map(|face| format!("{face} ({})", self.faces.name(face)));
        if self.are_two { format!("{first} and {second}") } else { first }
    }

    fn showing(&self, throw: usize) -> String {
        format!("the {} {}", if self.are_two { "dice show" } else { "die shows" }, self.describe(throw))
    }

    /// For each face, the most that the mover could win at once if a die showed it.
    /// A capture on a guarded square risks its piece only now and then, since the answer needs a throw too.
    fn windfalls<I: Instance>(&self, position: &Position<I>) -> [i32; Kind::LIMIT] {
        let mut best = [0; Kind::LIMIT];
        let mut note = Visitor(|action: Action| {
            let stakes = position.board_move_stakes(action);
            let risk = if position.is_attacked(action.to(), !position.side) { stakes.risk.min(2000) / 3 } else { 0 };
            let best = &mut best[position.mover(action).kind.index() % Kind::LIMIT];
            *best = (*best).max(stakes.gain.min(2500) - risk);
        });
        position.board_moves(Scope::of(Wanted::Noisy), &mut note);
        best
    }
}

impl<I: Instance> Step<I> for Dice {
    /// Only the start of a turn can be a repetition, so the turn after a pass has none.
    fn phase(&self, position: &Position<I>) -> Phase {
        if position.get(self.follows_pass) { Phase::Moving } else { position.phase_before_move() }
    }

    fn is_chance(&self, _: &Position<I>) -> bool {
        true
    }

    fn actions(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if self.are_two {
            return self.throws().for_each(|throw| list.one(Action::choice(throw)));
        }
        position.legal_moves(Wanted::All, list);
        let movable: Kinds = list.iter().map(|&action| position.mover(action).kind).collect();
        list.clear();
        self.faces
            .all()
            .filter(|&face| self.faces.kinds(face).intersects(movable))
            .for_each(|face| list.one(Action::choice(face)));
    }

    fn conceivable_actions(&self, _: &Position<I>) -> Vec<Action> {
        self.throws().map(Action::choice).collect()
    }

    fn weight(&self, _: &Position<I>, action: Action) -> u32 {
        let [first, second] = self.shown(action.detail());
        1 + u32::from(first != second)
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        position.set(self.throw, action.detail() as u32);
        position.set(self.follows_pass, false);
        position.finish_step();
    }

    fn spell(&self, _: &Position<I>, action: Action) -> String {
        format!("dice:{}", action.detail())
    }

    fn objection(&self, _: &Position<I>, attempt: &Attempt) -> Option<String> {
        Some(match (attempt.text.strip_prefix("dice:").map(|text| self.read(text)), self.are_two) {
            (None, false) => "the die must be thrown first".into(),
            (None, true) => "the dice must be thrown first".into(),
            (Some(_), true) => "this game has two dice, given in rising order as in dice:25".into(),
            (Some(None), false) => format!("this game has one die, with faces 1 to {}", self.faces.all().end()),
            (Some(Some(face)), false) => format!("no {} can move, so throw again", self.faces.name(face)),
        })
    }
}

impl<I: Instance> Filter<I> for Dice {
    fn apply(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        let Some([first, second]) = self.thrown(position).map(|throw| self.shown(throw)) else { return };
        if !self.are_two || first != second {
            let named = self.faces.kinds(first).and(self.faces.kinds(second));
            let is_rook_named = |action: Action| {
                action.form() == Form::Castle && named.contains(position.board.occupant(action.to()).kind)
            };
            list.retain(|action| named.contains(position.mover(action).kind) || self.are_two && is_rook_named(action));
        }
        if self.are_two && wanted == Wanted::All && list.is_empty() {
            list.one(self.pass);
        }
    }

    fn reason(&self, position: &Position<I>, _: Action) -> String {
        self.thrown(position).map(|throw| self.showing(throw)).unwrap_or_default()
    }
}

/// The pass, which the filter adds when it has left nothing else.
impl<I: Instance> ExtraMoves<I> for Dice {
    fn add(&self, _: &Position<I>, _: Wanted, _: &mut MoveList) {}

    fn make(&self, position: &mut Position<I>, _: Action) {
        position.en_passant = SquareSet::EMPTY;
    }

    fn spell(&self, _: &Position<I>, _: Action) -> String {
        "pass".into()
    }

    fn victims(&self, _: &Position<I>, _: Action) -> I::Set {
        SquareSet::EMPTY
    }
}

impl<I: Instance> Tracker<I> for Dice {
    fn after_move(&self, _: &Position<I>, position: &mut Position<I>, action: Action) {
        position.set(self.follows_pass, self.are_two && action == self.pass);
        position.set(self.throw, 0);
    }

    fn after_turn(&self, position: &mut Position<I>) {
        position.set(self.throw, 0);
    }
}

impl<I: Instance> Text<I> for Dice {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let expected = if self.are_two {
            "two faces in rising order, as in 25".into()
        } else {
            format!("a face from 1 to {}", self.faces.all().end())
        };
        if let Some(throw) = words.take("dice", &expected, |text| self.read(text))? {
            ensure!(position.step == 0, "'dice=' comes before the move, and 'due=' after it");
            position.set(self.throw, throw as u32);
            position.step = position.variant.turn.move_step;
        } else if self.are_two {
            position.set(self.follows_pass, words.take_flag("after", "pass")?);
        }
        Ok(())
    }

    fn finish_reading(&self, position: &mut Position<I>, _: &mut Words) -> Result<()> {
        if let Some(throw) = self.thrown(position) {
            ensure!(position.has_legal_move(), "'dice={throw}' names a kind that cannot move");
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        self.thrown(position).into_iter().for_each(|throw| words.add("dice", throw));
        words.add_flag("after", "pass", position.get(self.follows_pass));
    }

    fn narrate(&self, position: &Position<I>, action: Action) -> Option<String> {
        let throw = position.is_at_step(self).then(|| action.detail())?;
        let [first, second] = self.shown(throw).map(|face| self.faces.name(face));
        Some(match (self.are_two, first == second) {
            (false, _) => format!("The die names the {first}"),
            (true, true) => "A double: any piece may move".into(),
            (true, false) => format!("The dice name the {first} and the {second}"),
        })
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let throw = self.thrown(position).map_or("to be thrown".into(), |throw| self.describe(throw));
        scene.notes.push(format!("{}: {throw}", if self.are_two { "Dice" } else { "Die" }));
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        match attempt.text {
            "pass" if self.are_two => Some("only a side with no move for its throw may pass".into()),
            text => self.thrown(position).filter(|_| text.starts_with("dice:")).map(|throw| self.showing(throw)),
        }
    }
}

impl<I: Instance> Judge<I> for Dice {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        if position.has_just_moved() {
            return;
        }
        let mut windfalls = self.windfalls(position);
        let expected = if self.are_two {
            // The best capture is allowed by 16 of the 36 throws, the second best by 8 of the others, and so on.
            let windfalls = &mut windfalls[..position.roles().kinds.into()];
            windfalls.sort_unstable();
            windfalls.iter().rev().zip([16, 8, 6, 4, 2]).map(|(gain, throws)| gain * throws).sum::<i32>() / 36
        } else {
            windfalls.iter().sum::<i32>() / (self.faces.all().count() as i32 - 1).max(1)
        };
        terms.push((position.side, Feature::Goal(0), expected));
    }
}
