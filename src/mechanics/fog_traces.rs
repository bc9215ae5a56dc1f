//! What the moves so far have left in the players' minds, as far as a few bits can hold it.

use super::fog::sight;
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form};
use crate::position::{Instance, Position};

/// How well a side knows where an enemy piece stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Seen,
    /// It has not moved since it was seen, or since it captured.
    Remembered,
    /// It was seen to leave its last square.
    Slipped,
    /// It has made one move, of which nothing was seen.
    Hidden,
    /// It has made more, or was dropped.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traces<I: Instance> {
    /// The pieces of both sides that have slipped or are lost, and those that are hidden or lost.
    slipped: I::Set,
    hidden: I::Set,
    /// Each side's last move.
    pub last: [Option<Action>; 2],
}

impl<I: Instance> Default for Traces<I> {
    fn default() -> Self {
        Traces { slipped: I::Set::EMPTY, hidden: I::Set::EMPTY, last: [None; 2] }
    }
}

impl<I: Instance> Traces<I> {
    /// The pieces that are not where the other side last knew them to be.
    pub fn strays(&self) -> I::Set {
        self.slipped | self.hidden
    }

    /// `seen` is the sight of the side that the piece hides from.
    pub fn cover(&self, square: Square, seen: I::Set) -> Cover {
        match (self.slipped.contains(square), self.hidden.contains(square)) {
            _ if seen.contains(square) => Cover::Seen,
            (false, false) => Cover::Remembered,
            (true, false) => Cover::Slipped,
            (false, true) => Cover::Hidden,
            (true, true) => Cover::Lost,
        }
    }

    pub fn after(mut self, position: &Position<I>, action: Action, next: &Position<I>) -> Self {
        if action.form() == Form::Choice {
            return self;
        }
        let us = position.side;
        let left = position.board.side(us) & !next.board.side(us);
        let came = next.board.side(us) & !position.board.side(us) & !position.board.side(!us);
        let is_missed = left.intersects(sight(position, !us));
        let has_strayed = left.is_empty() || left.intersects(self.strays());
        let marked = |is_marked: bool| if is_marked { came } else { I::Set::EMPTY };
        let unseen = |side: Colour| next.board.side(side) & !sight(next, !side);
        let unseen = unseen(us) | unseen(!us);
        let stayed = position.board.side(us) & !left | next.board.side(!us);
        self.slipped = (self.slipped & stayed | marked(is_missed || has_strayed)) & unseen;
        self.hidden = (self.hidden & stayed | marked(!is_missed)) & unseen;
        self.last[us] = Some(action);
        self
    }
}

#[cfg(test)]
mod tests {
    use std::any::Any;

    use super::*;
    use crate::game::{Game, Notation, Searchable, Solved};
    use crate::position::Chessmen;
    use crate::variant::{Entry, Host, Setup};

    struct Start;

    impl Host for Start {
        type Output = Option<Position<Chessmen>>;

        fn open<G: Searchable>(self, start: G) -> Self::Output {
            (&start as &dyn Any).downcast_ref().copied()
        }

        fn solved<G: Solved>(self, _: G) -> Self::Output {
            None
        }
    }

    /// How well Black knows of White's piece on a square after these moves.
    fn cover(moves: &str, square: &str) -> Cover {
        let mut position = Entry::find("darkness").unwrap().open(&Setup::default(), Start).unwrap();
        let mut traces = Traces::default();
        for text in moves.split(' ') {
            let action = position.read_action(text).unwrap();
            let next = position.after(action);
            (traces, position) = (traces.after(&position, action, &next), next);
        }
        traces.cover(position.grid().parse_square(square).unwrap(), sight(&position, Colour::Black))
    }

    #[test]
    fn a_piece_is_covered_by_how_it_came_to_its_square() {
        for (moves, square, expected) in [
            ("g1f3", "b1", Cover::Remembered),
            ("g1f3", "f3", Cover::Hidden),
            ("g1f3 a7a6 f3d4", "d4", Cover::Lost),
            ("g1f3 a7a6 f3e5", "e5", Cover::Seen),
            ("g1f3 a7a6 f3e5 a6a5 e5d3", "d3", Cover::Slipped),
            ("a2a3 e7e6 b2b3 f8e7 c2c3 e7f6", "a3", Cover::Remembered),
            ("g1f3 e7e5 f3e5", "e5", Cover::Remembered),
        ] {
            assert_eq!(cover(moves, square), expected, "{moves}");
        }
    }
}
