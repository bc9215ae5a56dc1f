//! Spells actions, and finds the action that a text names.

use anyhow::{Result, anyhow};

use crate::board::{Colour, Shape, Square};
use crate::game::{Action, Form, Game};
use crate::rules::{Position, Rules};

impl<R: Rules> Position<R> {
    pub fn usual_spelling(&self, action: Action) -> String {
        let (from, to) = (action.from(), action.to());
        let letter = |case: Colour| self.army().letter(action.kind().of(case));
        match action.form() {
            Form::Drop => format!("{}@{}", letter(Colour::White), R::Shape::name(to)),
            _ if action.promotes() => format!("{}{}", Self::squares_text(&[from, to]), letter(Colour::Black)),
            Form::Castle if !self.chess960 => Self::squares_text(&[from, self.castled(from, to).0]),
            _ => Self::squares_text(&[from, to]),
        }
    }

    pub fn squares_text(squares: &[Square]) -> String {
        squares.iter().map(|&square| R::Shape::name(square)).collect()
    }

    pub(super) fn find_action(&self, text: &str) -> Result<Action> {
        let legal = self.action_list();
        let find = |is_named: &dyn Fn(Action) -> bool| legal.iter().copied().find(|&action| is_named(action));
        // Spelling is slow next to generating, and a list may be thousands of moves long.
        let origin = R::Shape::split_square(text).map(|(from, _)| from);
        let may_match = |action: Action| origin.is_none_or(|from| action.from() == from);
        // After a colon, the case of a letter can matter.
        let is_spelt =
            |spelling: String| spelling == text || !text.contains(':') && spelling.eq_ignore_ascii_case(text);
        let listed = find(&|action| may_match(action) && is_spelt(R::spell(self, action)))
            .or_else(|| find(&|action| action.form() == Form::Castle && self.names_castling(text, action)));
        match listed {
            Some(action) => Ok(action),
            None => R::read_unlisted(self, text)?.ok_or_else(|| anyhow!(self.refusal(text))),
        }
    }

    /// Castling arrives as the king's move, as the king taking its rook, or as in a score sheet.
    fn names_castling(&self, text: &str, action: Action) -> bool {
        let (king, rook) = (action.from(), action.to());
        let (king_to, _) = self.castled(king, rook);
        text.replace(['0', 'o'], "O") == if rook < king { "O-O-O" } else { "O-O" }
            || text == Self::squares_text(&[king, rook])
            || text == Self::squares_text(&[king, king_to]) && R::Shape::distance(king, king_to) > 1
    }
}
