//! Says why an action is not legal.

use crate::board::{Square, SquareSet};
use crate::game::{Action, Game, Notation, Wanted};
use crate::position::{Instance, MoveList, Position};

/// As much as can be made of a text that names no legal action.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    pub text: &'a str,
    pub from: Option<Square>,
    pub to: Option<Square>,
    /// Whether it names a move that the pieces could make.
    pub is_move: bool,
}

impl<I: Instance> Position<I> {
    #[cold]
    pub(super) fn refusal(&self, text: &str) -> String {
        let Some(&example) = self.action_list().first() else {
            let outcome = self.goal().unwrap_or_else(|| self.stuck());
            return format!("the game is over ({} {})", outcome.result(), outcome.reason);
        };
        let squares = text.rsplit([':', '@']).next().unwrap_or(text);
        let (from, to) = match self.grid().split_square(squares) {
            Some((first, "")) => (None, Some(first)),
            Some((first, rest)) => (Some(first), self.grid().split_square(rest).map(|(second, _)| second)),
            None => (None, None),
        };
        // Once the move is made, the en passant square is the opponent's.
        let mover = if self.has_just_moved() { self.for_side(self.side) } else { *self };
        let named = mover.moves_passing(0).into_iter().find(|&action| self.spell_move(action) == text);
        let attempt = Attempt { text, from, to, is_move: named.is_some() };
        (self.current_step().and_then(|step| step.objection(self, &attempt)))
            .or_else(|| named.and_then(|action| mover.objection_of_filter(action)))
            .or_else(|| self.variant.texts.iter().find_map(|text| text.objection(self, &attempt)))
            .or_else(|| self.plain_objection(&attempt))
            .unwrap_or_else(|| format!("the legal actions, which 'actions' lists, look like {}", self.spell(example)))
    }

    /// The reason of the first filter that takes a move away.
    pub fn objection_of_filter(&self, action: Action) -> Option<String> {
        let mut moves = self.moves_passing(0);
        let list = &mut MoveList::whole(&mut moves);
        let culprit = self.variant.filters.iter().filter(|filter| !filter.is_idle(self)).find(|filter| {
            filter.apply(self, Wanted::All, list);
            !list.contains(&action)
        });
        culprit.map(|filter| filter.reason(self, action))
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
        let origin = self.grid().name(from);
        let target = self.grid().name(to);
        let Some(piece) = self.board.piece_at(from) else { return Some(format!("there is no piece on {origin}")) };
        let suffix = text.get(origin.len() + target.len()..)?;
        let double_steps = self.double_step_ends(piece.colour, self.pawns(piece.colour) & SquareSet::of(from));
        let reaches = (self.targets(piece, from, self.prey(piece)) | double_steps & self.vacant()).contains(to);
        let may_castle = self.is_king(piece.kind) && !self.rules().castling.rooks.is_empty();
        let promotes = self.variant.table(piece).promotes;
        Some(if piece.colour != self.side {
            format!("the piece on {origin} is {}'s, and it is {}'s turn", piece.colour, self.side)
        } else if self.board.side(!self.side).contains(to) && !self.prey(piece).contains(to) {
            format!("in this game a {} cannot capture a {}", self.name_at(from), self.name_at(to))
        } else if !reaches && may_castle && self.grid().rank(from) == self.grid().rank(to) {
            format!("the king can neither move nor castle to {target}")
        } else if !reaches
            && self.vacant().contains(to)
            && self.variant.piece_type(piece.kind).recipe.all_routes().all(|route| !route.steps)
        {
            format!("the piece on {origin} cannot move to {target}, since it only captures")
        } else if !reaches {
            format!("the piece on {origin} cannot move to {target}")
        } else if !self.is_safe(Action::step(from).ending(to)) {
            format!("{}'s king would be in check", self.side)
        } else if promotes && self.forced_promotion_zone(piece.colour).contains(to) {
            let letter = |kind: &_| self.variant.piece_type(*kind).letter.to_ascii_lowercase();
            let letters: String = self.promotions(piece.colour, true).iter().map(letter).collect();
            format!("a promotion ends in one of the letters {letters}")
        } else if suffix.is_empty() && self.is_legal_spelling(&format!("{text}+")) {
            format!("that piece must promote, as in {text}+")
        } else if suffix.is_empty() && self.is_legal_spelling(&format!("{text}-")) {
            format!("that piece must be turned back, as in {text}-")
        } else if !suffix.is_empty() {
            format!("'{suffix}' does not belong after that move")
        } else {
            return None;
        })
    }

    fn is_legal_spelling(&self, text: &str) -> bool {
        self.action_list().into_iter().any(|action| self.spell(action) == text)
    }

    fn name_at(&self, square: Square) -> String {
        self.variant.piece_type(self.board.occupant(square).kind).title()
    }

    fn objection_to_drop(&self, letter: char, to: Square) -> Option<String> {
        let piece = self.variant.read_piece(letter).ok()?.kind.of(self.side);
        let target = self.grid().name(to);
        Some(if self.in_hand(piece) == 0 {
            format!("{} has no {letter} in hand", self.side)
        } else if !self.vacant().contains(to) {
            format!("{target} is not empty")
        } else if !self.drop_squares(piece, self.vacant()).contains(to) {
            format!("a {letter} may not be dropped on {target}")
        } else if !self.is_safe(Action::drop(piece.kind).ending(to)) {
            format!("{}'s king would be in check", self.side)
        } else {
            return None;
        })
    }
}
