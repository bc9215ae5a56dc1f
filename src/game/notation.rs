//! A game's text, in and out.

use anyhow::Result;

use super::Action;
use crate::board::Colour;

pub trait Notation: Sized {
    /// Reads a FEN of the game that `self` is the start of.
    fn read_fen(&self, fen: &str) -> Result<Self>;

    fn fen(&self) -> String;

    /// The one spelling of a legal action.
    fn spell(&self, action: Action) -> String;

    /// What a side is told of an action, where that is less than its spelling.
    fn disguise(&self, _: Action, _viewer: Colour) -> Option<&'static str> {
        None
    }

    /// The action that `text` names, or the reason why it is not legal.
    fn read_action(&self, text: &str) -> Result<Action>;

    /// The whole state, drawn for a person.
    fn picture(&self) -> String;

    /// The cards that White and Black hold, in a game that has any.
    fn cards(&self) -> Option<[String; 2]> {
        None
    }

    /// The board as one side sees it, like a FEN's first field with `?` for an unseen square.
    fn view(&self, _: Colour) -> Option<String> {
        None
    }

    /// None in a game without a board.
    fn layout(&self) -> Option<Layout> {
        None
    }
}

/// What a GUI needs to set up a game that it does not know.
#[derive(Clone, Debug)]
pub struct Layout {
    pub files: i32,
    pub ranks: i32,
    /// The letter of each kind, the king's last.
    pub letters: String,
    pub has_hands: bool,
    /// Whether captures go to the captor's hand.
    pub refills_hands: bool,
    /// Whether a side may have to make several board moves in a row.
    pub has_long_turns: bool,
    pub castles_by_swapping: bool,
    /// Whether castling is spelt as in Chess960.
    pub is_shuffled: bool,
}
