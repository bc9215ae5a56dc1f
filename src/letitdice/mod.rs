//! Let It Dice, by Vadrya Pokshtya: pairs and triples fill a pot, which a player banks or risks. Nine points win.

mod solver;
mod text;
mod throw;

use crate::board::Colour;
use crate::board::hash::state_key;
use crate::game::{Action, Game, Outcome, Phase, Seat, Sink, Wanted};
use throw::Throw;

pub const MOST_PLAYERS: u8 = 8;
const GOAL: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Due {
    /// Of two dice if there is a Point, and otherwise of three.
    Throw,
    /// One of these three faces becomes the Point.
    Keep(Throw),
    StopOrRoll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LetItDice {
    players: u8,
    banks: [u8; MOST_PLAYERS as usize],
    player: u8,
    pot: u8,
    point: Option<u8>,
    due: Due,
}

/// What a throw does to a turn.
enum Luck {
    /// So much goes into the pot, and the Point stands or not.
    Gain(u8, bool),
    ThreeFaces,
    Bust,
}

fn luck(throw: Throw, point: Option<u8>) -> Luck {
    let on_point = throw.faces().filter(|&face| Some(face) == point).count();
    match (point, throw.different_faces(), on_point) {
        (None, 1, _) | (_, _, 2) => Luck::Gain(3, false),
        (None, 2, _) | (_, _, 1) => Luck::Gain(1, false),
        (None, ..) => Luck::ThreeFaces,
        (_, 1, _) => Luck::Gain(1, true),
        _ => Luck::Bust,
    }
}

impl LetItDice {
    pub fn new(players: u8) -> LetItDice {
        LetItDice { players, banks: Default::default(), player: 0, pot: 0, point: None, due: Due::Throw }
    }

    fn dice(&self) -> usize {
        if self.point.is_some() { 2 } else { 3 }
    }

    fn end_turn(&mut self) {
        *self =
            LetItDice { banks: self.banks, player: (self.player + 1) % self.players, ..LetItDice::new(self.players) };
    }
}

impl Game for LetItDice {
    fn side(&self) -> Colour {
        self.seat().colour()
    }

    fn seat(&self) -> Seat {
        Seat::Player(self.player)
    }

    /// Nothing here counts as a repetition, which only the start of a turn could.
    fn phase(&self) -> Phase {
        Phase::Moving
    }

    fn is_chance(&self) -> bool {
        self.due == Due::Throw
    }

    fn actions(&self, _: Wanted, sink: &mut impl Sink) {
        match self.due {
            _ if self.goal().is_some() => {}
            Due::Throw => Throw::all(self.dice()).for_each(|throw| sink.one(throw.action())),
            Due::Keep(throw) => throw.faces().for_each(|face| sink.one(Action::choice(face.into()))),
            Due::StopOrRoll => [Action::STOP, Action::ROLL].into_iter().for_each(|choice| sink.one(choice)),
        }
    }

    fn weight(&self, action: Action) -> u32 {
        if self.is_chance() { Throw::of(action).ways() } else { 1 }
    }

    fn play(&mut self, action: Action) {
        match self.due {
            Due::Throw => match luck(Throw::of(action), self.point) {
                Luck::Gain(gain, point_stands) => {
                    (self.pot, self.due) = (self.pot + gain, Due::StopOrRoll);
                    self.point = self.point.filter(|_| point_stands);
                }
                Luck::ThreeFaces => self.due = Due::Keep(Throw::of(action)),
                Luck::Bust => self.end_turn(),
            },
            Due::Keep(_) => (self.point, self.due) = (Some(action.detail() as u8), Due::Throw),
            Due::StopOrRoll if action == Action::ROLL => self.due = Due::Throw,
            Due::StopOrRoll => {
                self.banks[usize::from(self.player)] += self.pot;
                self.end_turn();
            }
        }
    }

    fn goal(&self) -> Option<Outcome> {
        (self.banks[usize::from(self.player)] + self.pot >= GOAL).then(|| self.stuck())
    }

    fn stuck(&self) -> Outcome {
        Outcome { winner: Some(self.seat()), reason: "nine" }
    }

    fn draw(&self) -> Option<Outcome> {
        None
    }

    fn repeated(&self, _: usize) -> Outcome {
        unreachable!("no state is the start of a turn")
    }

    fn key(&self) -> u64 {
        state_key(self)
    }
}
