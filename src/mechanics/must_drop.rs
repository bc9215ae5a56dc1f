//! A side that can drop must, as when it sets up its own pieces.

use super::{DropRule, Filter};
use crate::board::{Kinds, Piece, SquareSet};
use crate::game::{Action, Form, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::when_true("mustDrop", "A side that can drop must.").general(),
    Key::new("mustDropType", Takes::Kinds, "*", "That holds only for {}, which is dropped before any other piece.")
        .general(),
];

struct MustDrop {
    kinds: Kinds,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("mustDrop") {
        let rule = game.keep(MustDrop { kinds: game.kinds("mustDropType")? });
        game.variant.drop_rules.push(rule);
        game.add_filter(rule);
    }
    Ok(())
}

impl MustDrop {
    fn is_due<I: Instance>(&self, position: &Position<I>) -> bool {
        self.kinds.iter().any(|kind| position.in_hand(kind.of(position.side)) > 0)
    }
}

impl<I: Instance> DropRule<I> for MustDrop {
    fn squares(&self, position: &Position<I>, piece: Piece, squares: I::Set) -> I::Set {
        if self.kinds.contains(piece.kind) || !self.is_due(position) { squares } else { SquareSet::EMPTY }
    }
}

impl<I: Instance> Filter<I> for MustDrop {
    fn is_idle(&self, position: &Position<I>) -> bool {
        !self.is_due(position)
    }

    fn apply(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        match wanted {
            Wanted::All => list.prefer(|action| action.form() == Form::Drop),
            Wanted::Noisy if position.count_drops() > 0 => list.clear(),
            Wanted::Noisy => {}
        }
    }

    /// Where there are drops and nothing else has had a say, they are all that is left.
    fn count_unlisted(&self, position: &Position<I>) -> Option<u64> {
        Some(position.count_drops()).filter(|&drops| drops > 0)
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a side that can drop must".into()
    }
}
