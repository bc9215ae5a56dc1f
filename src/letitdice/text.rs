//! The state line, as in `3/5 p2 pot=2 point=4 due=choice`, and the actions.

use anyhow::{Context, Result, bail, ensure};

use super::throw::Throw;
use super::{Due, GOAL, LetItDice, Luck, MOST_PLAYERS, luck};
use crate::board::Colour;
use crate::game::{Action, Game, Notation, Scene, Seat, Standing};
use crate::position::Words;

fn number(text: &str, range: std::ops::Range<u8>) -> Option<u8> {
    text.parse().ok().filter(|number| range.contains(number))
}

impl LetItDice {
    fn prompt(&self) -> String {
        match self.due {
            Due::Throw => format!("{} dice are to be thrown", if self.dice() == 2 { "two" } else { "three" }),
            Due::Keep(throw) => format!("one face of {throw} is to be kept as the Point"),
            Due::StopOrRoll => "the choice is stop or roll".into(),
        }
    }
}

impl Notation for LetItDice {
    fn read_fen(&self, line: &str) -> Result<Self> {
        let (fields, mut words) = Words::split(line)?;
        let [banks, player] = fields[..] else {
            bail!("'{line}' must start with the banks and the player, as in 0/0 p1")
        };
        let read_bank = |text| number(text, 0..GOAL).with_context(|| format!("'{text}' is no bank: use 0 to 8"));
        let banks: Vec<u8> = banks.split('/').map(read_bank).collect::<Result<_>>()?;
        ensure!((2..=MOST_PLAYERS.into()).contains(&banks.len()), "there must be 2 to {MOST_PLAYERS} banks");
        let mut state = LetItDice::new(banks.len() as u8);
        state.banks[..banks.len()].copy_from_slice(&banks);
        let seat = player.strip_prefix('p').and_then(|text| number(text, 1..state.players + 1));
        state.player = seat.with_context(|| format!("'{player}' is no player: use p1 to p{}", state.players))? - 1;
        state.pot = words.take("pot", "a number from 0 to 11", |text| number(text, 0..GOAL + 3))?.unwrap_or(0);
        state.point = words.take("point", "a face from 1 to 6", |text| number(text, 1..7))?;
        let three_faces = |text: &str| Throw::read(3, text).filter(|throw| throw.different_faces() == 3);
        if let Some(throw) = words.take("dice", "three different faces in rising order", three_faces)? {
            ensure!(state.point.is_none(), "'dice=' holds the faces to choose the Point from, so there is none yet");
            state.due = Due::Keep(throw);
        } else if words.take_flag("due", "choice")? {
            ensure!(state.pot > 0, "'due=choice' needs a pot");
            state.due = Due::StopOrRoll;
        }
        words.finish().map(|()| state)
    }

    fn fen(&self) -> String {
        let mut words = Words::default();
        words.add_flag("pot", &self.pot.to_string(), self.pot > 0);
        self.point.into_iter().for_each(|face| words.add("point", face));
        match self.due {
            Due::Throw => {}
            Due::Keep(throw) => words.add("dice", throw),
            Due::StopOrRoll => words.add("due", "choice"),
        }
        let banks: Vec<String> = self.banks[..self.players.into()].iter().map(u8::to_string).collect();
        [banks.join("/"), self.seat().to_string()].into_iter().chain(words.pairs()).collect::<Vec<_>>().join(" ")
    }

    fn spell(&self, action: Action) -> String {
        match self.due {
            Due::Throw => Throw::of(action).spelling(),
            Due::Keep(_) => format!("keep:{}", action.detail()),
            Due::StopOrRoll => if action == Action::ROLL { "roll" } else { "stop" }.into(),
        }
    }

    fn narrate(&self, action: Action) -> Option<String> {
        let pot = self.pot;
        let throw = match self.due {
            Due::Throw => Throw::of(action),
            Due::Keep(_) => return None,
            Due::StopOrRoll => return (action == Action::STOP).then(|| format!("The pot of {pot} is banked")),
        };
        Some(match (luck(throw, self.point), self.point) {
            (Luck::Gain(gain, point_stands), point) => {
                let what = match (point.filter(|_| !point_stands), gain) {
                    (None, 3) => "A triple".into(),
                    (None, _) => "A pair".into(),
                    (Some(point), 3) => format!("Both on the Point {point}"),
                    (Some(point), _) => format!("One on the Point {point}"),
                };
                format!("{what}: {gain} into the pot, which makes {}", pot + gain)
            }
            (Luck::ThreeFaces, _) => "Three different faces: one is to be kept as the Point".into(),
            (Luck::Bust, point) => {
                let loss = if pot > 0 { format!("the pot of {pot} is lost") } else { "the turn is over".into() };
                format!("No pair and no {}: {loss}", point?)
            }
        })
    }

    fn read_action(&self, text: &str) -> Result<Action> {
        ensure!(self.goal().is_none(), "the game is over ({} has won)", self.seat());
        self.action_list().into_iter().find(|&action| self.spell(action) == text).with_context(|| self.prompt())
    }

    fn scene(&self, _: Option<Colour>) -> Scene {
        let standing = |player| Standing {
            seat: Seat::Player(player),
            banked: self.banks[usize::from(player)],
            at_stake: if player == self.player { self.pot } else { 0 },
            goal: GOAL,
        };
        Scene {
            standings: (0..self.players).map(standing).collect(),
            notes: [format!("Pot: {}", self.pot)]
                .into_iter()
                .chain(self.point.map(|face| format!("Point: {face}")))
                .collect(),
            turn: match self.goal() {
                Some(_) => format!("{} has won", self.seat()),
                None => format!("{}'s turn: {}", self.seat(), self.prompt()),
            },
            ..Scene::default()
        }
    }
}
