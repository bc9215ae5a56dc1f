//! A position's text: FENs, actions and scenes.

mod layout;
mod placement;
mod read_fen;
mod read_pieces;
mod refusal;
mod scene;
mod spelling;
mod words;
mod write_fen;

use anyhow::Result;

pub use placement::{Placed, WALL, read_placement};
pub use refusal::Attempt;
pub use words::Words;

use super::{Instance, Position};
use crate::board::Colour;
use crate::game::{Action, Commas, Layout, Notation, Scene};

impl<I: Instance> Notation for Position<I> {
    fn read_fen(&self, fen: &str) -> Result<Self> {
        Self::empty(self.variant, self.chess960).filled_from(fen)
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn spell(&self, action: Action) -> String {
        match self.current_step() {
            _ if action.is_arrival() => format!("hold:{}", self.variant.letter(action.arrival())),
            Some(step) => step.spell(self, action),
            None => self.spell_move(action),
        }
    }

    fn commas(&self) -> Commas {
        self.variant.commas
    }

    fn has_secrets(&self) -> bool {
        self.variant.secrets.exist()
    }

    fn disguise(&self, action: Action, viewer: Colour) -> Option<&'static str> {
        self.variant.texts.iter().find_map(|text| text.disguise(self, action, viewer))
    }

    fn narrate(&self, action: Action) -> Option<String> {
        self.variant.texts.iter().filter(|_| !action.is_arrival()).find_map(|text| text.narrate(self, action))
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
