//! Dice chess, from Jens Bæk Nielsen's collection: a die names the kind to move, and is thrown until one can.

use anyhow::{Result, ensure};

use crate::board::{Kind, Shape, Standard};
use crate::game::{Action, Habits, Outcome, Phase, Sink, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope, Words, dice};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DiceChess {
    /// The kind that the die shows, once it is thrown.
    die: Option<Kind>,
}

fn can_move(position: &Position<DiceChess>, kind: Kind) -> bool {
    position.has_move(Scope::of(Wanted::All).starting(position.ours(kind)))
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
            Some(kind) => position.moves(Scope::of(wanted).starting(position.ours(kind)), sink),
            None => {
                for kind in Standard::kinds().filter(|&kind| can_move(position, kind)) {
                    sink.one(Action::choice(kind.index()));
                }
            }
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        if position.rules.die.take().is_some() {
            Self::make(position, action);
            position.end_turn();
        } else {
            position.rules.die = Some(action.kind());
        }
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        position.rules.die = words.take("dice", "a face from 1 to 6", |text| dice::kind_of(text.parse().ok()?))?;
        if let Some(kind) = position.rules.die {
            ensure!(can_move(position, kind), "'dice={}' names a kind that cannot move", dice::face(kind));
        }
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        if let Some(kind) = position.rules.die {
            words.add("dice", dice::face(kind));
        }
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        if position.rules.is_chance() {
            format!("dice:{}", dice::face(action.kind()))
        } else {
            position.usual_spelling(action)
        }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let thrown = attempt.text.strip_prefix("dice:").map(|face| face.parse().ok().and_then(dice::kind_of));
        Some(match (position.rules.die, thrown) {
            (Some(kind), _) if thrown.is_some() || attempt.board_move.is_some() => {
                format!("the die shows {}", dice::describe(kind))
            }
            (Some(_), _) => return None,
            (None, Some(Some(kind))) => format!("no {} can move, so throw again", dice::KIND_NAMES[kind.index()]),
            (None, Some(None)) => "this game has one die, with faces 1 to 6".into(),
            (None, None) => "the die must be thrown first".into(),
        })
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        vec![format!("Die: {}", position.rules.die.map_or("to be thrown".into(), dice::describe))]
    }
}
