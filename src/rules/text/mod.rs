//! A position's text: FENs, actions and pictures.

mod picture;
mod read_fen;
mod refusal;
mod spelling;
mod words;
mod write_fen;

use anyhow::Result;

pub use refusal::Attempt;
pub use words::Words;

use super::{Hands, Position, Rules};
use crate::board::{Colour, KING, Shape, SquareSet};
use crate::game::{Action, Layout, Notation};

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

    fn picture(&self) -> String {
        self.draw_picture()
    }

    fn cards(&self) -> Option<[String; 2]> {
        self.rules.cards()
    }

    fn view(&self, side: Colour) -> Option<String> {
        let seen = R::sight(self, side);
        Some(Self::board_text(|square| if seen.contains(square) { self.piece_text(square) } else { Some("?".into()) }))
    }

    fn layout(&self) -> Option<Layout> {
        let kinds = R::Shape::kinds()
            .filter(|&kind| kind != KING && self.army().piece(self.army()[kind].letter) == Some(kind.of(Colour::White)))
            .chain([KING]);
        let (king, corner) = (R::Shape::square(R::Shape::FILES / 2, 0), R::Shape::square(0, 0));
        Some(Layout {
            files: R::Shape::FILES,
            ranks: R::Shape::RANKS,
            letters: kinds.map(|kind| self.army()[kind].letter).collect(),
            has_hands: R::HANDS != Hands::None,
            refills_hands: R::HANDS == Hands::Refilled,
            has_long_turns: R::LONG_TURNS,
            castles_by_swapping: self.castled(king, corner) == (corner, king),
            is_shuffled: self.chess960,
        })
    }
}
