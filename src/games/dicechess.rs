//! Dice chess, from Jens Bæk Nielsen's collection: a die names the kind to move, and is thrown until one can.

use anyhow::{Result, ensure};

use crate::board::Standard;
use crate::game::{Action, Feature, Habits, Outcome, Phase, Sink, Tally, Wanted};
use crate::rules::dice::{self, Throw};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DiceChess {
    die: Option<Throw>,
}

fn can_move(position: &Position<DiceChess>, die: Throw) -> bool {
    position.has_move(Scope::of(Wanted::All).starting(die.pieces(position)))
}

impl Rules for DiceChess {
    type Shape = Standard;
    const HABITS: Habits = Habits::NONE;

    fn phase(&self) -> Phase {
        if self.is_chance() { Phase::Start } else { Phase::Moving }
    }

    fn is_chance(&self) -> bool {
        self.die.is_none()
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        match position.rules.die {
            Some(die) => position.moves(Scope::of(wanted).starting(die.pieces(position)), sink),
            None => Throw::all(1).filter(|&die| can_move(position, die)).for_each(|die| sink.one(die.action())),
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        if position.rules.die.take().is_some() {
            Self::make(position, action);
            position.end_turn();
        } else {
            position.rules.die = Some(Throw::of(action));
        }
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        position.rules.die = words.take("dice", "a face from 1 to 6", |text| Throw::read(1, text))?;
        if let Some(die) = position.rules.die {
            ensure!(can_move(position, die), "'dice={die}' names a kind that cannot move");
        }
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        position.rules.die.into_iter().for_each(|die| words.add("dice", die));
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        if position.rules.is_chance() { Throw::of(action).spelling() } else { position.usual_spelling(action) }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let thrown = attempt.text.strip_prefix("dice:").map(|face| Throw::read(1, face));
        Some(match (position.rules.die, thrown) {
            (Some(die), _) if thrown.is_some() || attempt.board_move.is_some() => {
                format!("the die shows {}", die.describe())
            }
            (Some(_), _) => return None,
            (None, Some(Some(die))) => {
                format!("no {} can move, so throw again", dice::KIND_NAMES[die.kinds().next()?.index()])
            }
            (None, Some(None)) => "this game has one die, with faces 1 to 6".into(),
            (None, None) => "the die must be thrown first".into(),
        })
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        vec![format!("Die: {}", position.rules.die.map_or("to be thrown".into(), Throw::describe))]
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        tally.add(position.side, Feature::Goal(0), dice::windfalls(position).iter().sum::<i32>() / 5);
    }
}
