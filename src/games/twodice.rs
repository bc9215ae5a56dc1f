//! Two dice, from Jens Bæk Nielsen's collection: move a kind that either die shows, or anything on a double.
//! There is no check, and taking the king wins.

use anyhow::Result;

use crate::board::{KING, Narrow, ROOK, SquareSet, Standard};
use crate::game::{Action, Feature, Form, Habits, Phase, Sink, Tally, Wanted};
use crate::rules::dice::{self, Throw};
use crate::rules::{Attempt, King, Position, Rules, Scope, Words};

/// Unlike a choice it costs the search a ply, since passes can go on for ever.
const PASS: Action = Action::of(Form::Special);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TwoDice {
    dice: Option<Throw>,
    follows_pass: bool,
}

fn named(position: &Position<TwoDice>, dice: Throw) -> Narrow {
    if dice.different_faces() == 1 { Narrow::FULL } else { dice.pieces(position) }
}

impl Rules for TwoDice {
    type Shape = Standard;
    const KING: King = King::Prize;
    const HABITS: Habits = Habits::NONE;

    /// Only the start of a turn can be a repetition, so the turn after a pass has none.
    fn phase(&self) -> Phase {
        if self.is_chance() && !self.follows_pass { Phase::Start } else { Phase::Moving }
    }

    fn is_chance(&self) -> bool {
        self.dice.is_none()
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        let Some(dice) = position.rules.dice else { return Throw::all(2).for_each(|dice| sink.one(dice.action())) };
        let movers = named(position, dice);
        position.moves(Scope::of(wanted).starting(movers), sink);
        if wanted == Wanted::All {
            if dice.kinds().any(|kind| kind == ROOK) && !movers.intersects(position.ours(KING)) {
                position.general_castlings(Scope::of(wanted), sink);
            }
            if !position.has_move(Scope::of(wanted).starting(movers)) {
                sink.one(PASS);
            }
        }
    }

    fn weight(_: &Position<Self>, action: Action) -> u32 {
        if action.form() == Form::Choice { Throw::of(action).ways() } else { 1 }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        if position.rules.is_chance() {
            return position.rules = TwoDice { dice: Some(Throw::of(action)), follows_pass: false };
        }
        position.rules = TwoDice { dice: None, follows_pass: action == PASS };
        if action == PASS {
            position.en_passant = Narrow::EMPTY;
        } else {
            Self::make(position, action);
        }
        position.end_turn();
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        let dice = words.take("dice", "two faces in rising order, as in 25", |text| Throw::read(2, text))?;
        position.rules = TwoDice { dice, follows_pass: dice.is_none() && words.take_flag("after", "pass")? };
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        position.rules.dice.into_iter().for_each(|dice| words.add("dice", dice));
        words.add_flag("after", "pass", position.rules.follows_pass);
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        match action.form() {
            Form::Choice => Throw::of(action).spelling(),
            Form::Special => "pass".into(),
            _ => position.usual_spelling(action),
        }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let is_throw = attempt.text.starts_with("dice:");
        Some(match position.rules.dice {
            None if is_throw => "this game has two dice, given in rising order as in dice:25".into(),
            None => "the dice must be thrown first".into(),
            Some(_) if attempt.text == "pass" => "only a side with no move for its throw may pass".into(),
            Some(dice) if is_throw || attempt.board_move.is_some() => format!("the dice show {}", dice.describe()),
            Some(_) => return None,
        })
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        vec![format!("Dice: {}", position.rules.dice.map_or("to be thrown".into(), Throw::describe))]
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        // The best capture is allowed by 16 of the 36 throws, the second best by 8 of the others, and so on.
        let mut windfalls = dice::windfalls(position);
        windfalls.sort_unstable();
        let expected: i32 = windfalls.iter().zip([0, 2, 4, 6, 8, 16]).map(|(gain, throws)| gain * throws).sum();
        tally.add(position.side, Feature::Goal(0), expected / 36);
    }
}
