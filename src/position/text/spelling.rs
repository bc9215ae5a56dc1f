//! Spells moves, and finds the action that a text names.

use anyhow::{Context, Result, anyhow};

use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form, Game, Notation};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    pub fn spell_move(&self, action: Action) -> String {
        self.owner(action).map_or_else(|| self.spell_board_move(action), |owner| owner.spell(self, action))
    }

    pub fn spell_board_move(&self, action: Action) -> String {
        let letter = |case: Colour| self.variant.letter(action.kind().of(case));
        let squares = || self.grid().names(&[action.from(), self.written_target(action)]);
        match action.form() {
            Form::Drop if action.turns_over() => {
                format!("+{}@{}", letter(Colour::White), self.grid().name(action.to()))
            }
            Form::Promotion if action.turns_over() => {
                squares() + if self.unpromoted(action.from()).is_some() { "-" } else { "+" }
            }
            Form::Drop => format!("{}@{}", letter(Colour::White), self.grid().name(action.to())),
            _ if action.promotes() => format!("{}{}", squares(), letter(Colour::Black)),
            _ => squares(),
        }
    }

    /// Castling is written as the king's move, unless that could be a plain move or none: then as taking the rook.
    pub fn written_target(&self, action: Action) -> Square {
        if action.form() != Form::Castle || self.chess960 {
            return action.to();
        }
        let king = action.from();
        let (king_to, _) = self.castled(king, action.to());
        let steps = self.table_targets(self.board.occupant(king), king, SquareSet::EMPTY);
        if king_to == king || steps.contains(king_to) { action.to() } else { king_to }
    }

    pub(super) fn find_action(&self, text: &str) -> Result<Action> {
        let legal = self.action_list();
        let find = |is_named: &dyn Fn(Action) -> bool| legal.iter().copied().find(|&action| is_named(action));
        // Spelling is slow next to generating, and a list may be thousands of moves long.
        let origin = self.grid().split_square(text).map(|(from, _)| from);
        let may_match =
            |action: Action| origin.is_none_or(|from| action.from() == from) || action.form() == Form::Castle;
        // After a colon, the case of a letter can matter.
        let is_spelt =
            |spelling: String| spelling == text || !text.contains(':') && spelling.eq_ignore_ascii_case(text);
        let listed = find(&|action| may_match(action) && is_spelt(self.spell(action))).or_else(|| {
            find(&|action| action.form() == Form::Castle && action.tag() == 0 && self.names_castling(text, action))
        });
        match listed {
            Some(action) => Ok(action),
            None => self.read_unlisted(text)?.ok_or_else(|| anyhow!(self.refusal(text))),
        }
    }

    /// An input that the game accepts although it is not among the legal actions.
    fn read_unlisted(&self, text: &str) -> Result<Option<Action>> {
        let Some(letter) = text.strip_prefix("hold:").filter(|_| self.variant.hands.partnership.is_some()) else {
            return self.current_step().map_or(Ok(None), |step| step.read_unlisted(self, text));
        };
        let piece =
            self.variant.read_piece(letter.parse().ok().context("one piece arrives at a time, as in hold:N")?)?;
        { *self }.add_to_hand(piece)?;
        Ok(Some(Action::arrival_of(piece)))
    }

    /// Castling arrives as the king's move, as the king taking its rook, or as in a score sheet.
    fn names_castling(&self, text: &str, action: Action) -> bool {
        let king = action.from();
        let rook = action.to();
        let (king_to, _) = self.castled(king, rook);
        text.replace(['0', 'o'], "O") == if rook < king { "O-O-O" } else { "O-O" }
            || text == self.grid().names(&[king, rook])
            || text == self.grid().names(&[king, king_to]) && self.grid().distance(king, king_to) > 1
    }
}
