//! Says why an action is not legal.

use crate::board::{KING, PAWN, Shape, Square, SquareSet};
use crate::game::{Action, Game, Wanted};
use crate::rules::{Position, Rules, Scope};

/// As much as can be made of a text that names no legal action.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    pub text: &'a str,
    pub from: Option<Square>,
    pub to: Option<Square>,
    /// The board move that it names, if only the game's own rule can have forbidden that.
    pub board_move: Option<Action>,
}

impl<R: Rules> Position<R> {
    #[cold]
    pub(super) fn refusal(&self, text: &str) -> String {
        if self.count_actions() == 0 {
            let outcome = self.goal().unwrap_or_else(|| self.stuck());
            return format!("the game is over ({} {})", outcome.result(), outcome.reason);
        }
        let squares = text.rsplit([':', '@']).next().unwrap_or(text);
        let (from, to) = match R::Shape::split_square(squares) {
            Some((first, "")) => (None, Some(first)),
            Some((first, rest)) => (Some(first), R::Shape::split_square(rest).map(|(second, _)| second)),
            None => (None, None),
        };
        let mut board_moves = Vec::new();
        // Once the move is made, the en passant square is the opponent's.
        let mut mover = *self;
        mover.en_passant &= self.skippable(!self.side);
        mover.general_moves(self.side, Scope::of(Wanted::All), &mut board_moves);
        let board_move = board_moves.into_iter().find(|&action| self.usual_spelling(action) == text);
        let attempt = Attempt { text, from, to, board_move };
        R::objection(self, &attempt).or_else(|| self.plain_objection(&attempt)).unwrap_or_else(|| {
            format!("the legal actions, which 'actions' lists, look like {}", R::spell(self, self.action_list()[0]))
        })
    }

    fn plain_objection(&self, attempt: &Attempt) -> Option<String> {
        let to = attempt.to?;
        match (attempt.from, attempt.text.split_once('@')) {
            _ if attempt.text.contains(':') => None,
            (Some(from), None) => self.objection_to_move(attempt.text, from, to),
            (None, Some((letter, _))) => self.objection_to_drop(letter.parse().ok()?, to),
            _ => None,
        }
    }

    fn objection_to_move(&self, text: &str, from: Square, to: Square) -> Option<String> {
        let (origin, target) = (R::Shape::name(from), R::Shape::name(to));
        let Some(piece) = self.board.piece_at(from) else { return Some(format!("there is no piece on {origin}")) };
        let suffix = text.get(origin.len() + target.len()..)?;
        let double_steps = self.double_step_ends(piece.colour, self.board.all(PAWN) & SquareSet::of(from));
        let reaches = (R::targets(self, piece, from) | double_steps & self.board.vacant()).contains(to);
        Some(if piece.colour != self.side {
            format!("the piece on {origin} is {}'s, and it is {}'s turn", piece.colour, self.side)
        } else if !reaches && piece.kind == KING && R::Shape::rank(from) == R::Shape::rank(to) && R::CASTLING {
            format!("the king can neither move nor castle to {target}")
        } else if !reaches {
            format!("the piece on {origin} cannot move to {target}")
        } else if !self.is_safe(Action::step(from).ending(to)) {
            format!("{}'s king would be in check", self.side)
        } else if piece.kind == PAWN && R::promotion_zone(piece.colour).contains(to) {
            let letters = self.rules.promotions().iter().map(|&kind| self.army()[kind].letter.to_ascii_lowercase());
            format!("a promotion ends in one of the letters {}", letters.collect::<String>())
        } else if !suffix.is_empty() {
            format!("'{suffix}' does not belong after that move")
        } else {
            return None;
        })
    }

    fn objection_to_drop(&self, letter: char, to: Square) -> Option<String> {
        let (piece, target) = (self.army().piece(letter)?.kind.of(self.side), R::Shape::name(to));
        Some(if self.in_hand(piece) == 0 {
            format!("{} has no {letter} in hand", self.side)
        } else if self.board.occupied().contains(to) {
            format!("{target} is not empty")
        } else if !R::drop_zone(piece).contains(to) {
            format!("a {letter} may not be dropped on {target}")
        } else if !self.is_safe(Action::drop(piece.kind).ending(to)) {
            format!("{}'s king would be in check", self.side)
        } else {
            return None;
        })
    }
}
