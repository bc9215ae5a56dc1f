//! A game's text, in and out.

use anyhow::Result;

use super::{Action, Commas, Layout, Scene};
use crate::board::Colour;

pub trait Notation: Sized {
    /// Reads a FEN of the game that `self` is the start of.
    fn read_fen(&self, fen: &str) -> Result<Self>;

    fn fen(&self) -> String;

    /// The one spelling of a legal action.
    fn spell(&self, action: Action) -> String;

    fn commas(&self) -> Commas {
        Commas::Part
    }

    /// Whether the sides are ever told different things.
    fn has_secrets(&self) -> bool {
        false
    }

    /// What a side is told of an action, where that is less than its spelling.
    fn disguise(&self, _: Action, _viewer: Colour) -> Option<&'static str> {
        None
    }

    /// What a legal action does that its spelling does not say, as a sentence.
    fn narrate(&self, _: Action) -> Option<String> {
        None
    }

    /// The action that `text` names, or the reason why it is not legal.
    fn read_action(&self, text: &str) -> Result<Action>;

    /// What one side sees, or else the whole state but for the order of any cards.
    fn scene(&self, viewer: Option<Colour>) -> Scene;

    /// None in a game without a board.
    fn layout(&self) -> Option<Layout> {
        None
    }
}
