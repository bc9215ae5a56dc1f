//! A walk through a game's states, for exact searches that are compiled only once.

use anyhow::{Context, Result};

use super::settings::Settings;
use crate::board::Colour;
use crate::game::{Action, Outcome, Searchable, Solved, Wanted};
use crate::variant::Host;

/// A stack of states. Every question is about the top one, and means what it does in [`Searchable`].
pub trait Tree: Send + Sync {
    fn duplicate(&self) -> Box<dyn Tree>;
    fn push(&mut self, action: Action);
    fn push_fen(&mut self, fen: &str) -> Result<()>;
    fn pop(&mut self);

    fn actions(&self) -> Vec<Action>;
    fn count_actions(&self) -> u64;
    fn side(&self) -> Colour;
    fn is_chance(&self) -> bool;
    fn is_in_check(&self) -> bool;
    fn goal(&self) -> Option<Outcome>;
    fn stuck(&self) -> Outcome;
    fn draw(&self) -> Option<Outcome>;
    /// The result if the position of two turns ago came again.
    fn repeated(&self) -> Outcome;
    fn key(&self) -> u64;
    fn reversible_turns(&self) -> usize;
    fn spell(&self, action: Action) -> String;
    fn fen(&self) -> String;
}

/// The game's start is always at the bottom.
struct States<G>(Vec<G>);

impl<G> States<G> {
    fn top(&self) -> &G {
        self.0.last().expect("the start is never popped")
    }
}

impl<G: Searchable> Tree for States<G> {
    fn duplicate(&self) -> Box<dyn Tree> {
        Box::new(States(self.0.clone()))
    }

    fn push(&mut self, action: Action) {
        let top = self.0.len();
        self.0.extend_from_within(top - 1..);
        self.0[top].play(action);
    }

    fn push_fen(&mut self, fen: &str) -> Result<()> {
        self.0[0].read_fen(fen).map(|state| self.0.push(state))
    }

    fn pop(&mut self) {
        self.0.truncate(self.0.len() - 1);
    }

    fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(64);
        self.top().list_actions(Wanted::All, &mut actions);
        actions
    }

    fn count_actions(&self) -> u64 {
        self.top().count_actions()
    }

    fn side(&self) -> Colour {
        self.top().side()
    }

    fn is_chance(&self) -> bool {
        self.top().is_chance()
    }

    fn is_in_check(&self) -> bool {
        self.top().in_check(self.side())
    }

    fn goal(&self) -> Option<Outcome> {
        self.top().goal()
    }

    fn stuck(&self) -> Outcome {
        self.top().stuck()
    }

    fn draw(&self) -> Option<Outcome> {
        self.top().draw()
    }

    fn repeated(&self) -> Outcome {
        self.top().repeated(2)
    }

    fn key(&self) -> u64 {
        self.top().key()
    }

    fn reversible_turns(&self) -> usize {
        self.top().reversible_turns()
    }

    fn spell(&self, action: Action) -> String {
        self.top().spell(action)
    }

    fn fen(&self) -> String {
        self.top().fen()
    }
}

struct Planter;

impl Host for Planter {
    type Output = Option<Box<dyn Tree>>;

    fn open<G: Searchable>(self, start: G) -> Self::Output {
        Some(Box::new(States(vec![start])))
    }

    fn solved<G: Solved>(self, _: G) -> Self::Output {
        None
    }
}

impl Settings {
    /// The chosen game at its start. Only a game in which both sides know all has exact answers.
    pub fn tree(&self) -> Result<Box<dyn Tree>> {
        let start = self.open();
        let tree = self.game.open(&self.setup, Planter).filter(|_| !start.has_secrets() && !start.has_chance());
        tree.with_context(|| format!("{} has chance or secrets, so no result can be forced", self.game.name))
    }
}
