//! A position's text: FENs, actions and scenes.

mod read_fen;
mod refusal;
mod scenery;
mod spelling;
mod words;
mod write_fen;

use anyhow::Result;

pub use refusal::Attempt;
pub use words::Words;

use super::{Position, Rules};
use crate::board::Colour;
use crate::game::{Action, Layout, Notation, Scene};

impl<R: Rules> Notation for Position<R> {
    fn read_fen(&self, fen: &str) -> Result<Self> {
        Self::empty(self.rules, self.chess960).filled_from(fen)
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn spell(&self, action: Action) -> String {
        R::spell(self, action)
    }

    fn disguise(&self, action: Action, viewer: Colour) -> Option<&'static str> {
        R::disguise(self, action, viewer)
    }

    fn read_action(&self, text: &str) -> Result<Action> {
        self.find_action(text)
    }

    fn scene(&self, viewer: Option<Colour>) -> Scene {
        self.describe(viewer)
    }

    fn layout(&self) -> Option<Layout> {
        Some(self.lay_out())
    }
}
