//! One board of bughouse: captures leave the board, and pieces to drop arrive from the partner's.
//! In doubleblitz a drop may not give mate.

use anyhow::Result;

use super::crazyhouse::Crazyhouse;
use crate::board::{SquareSet, Standard};
use crate::game::{Action, Form, Game, Habits, Partnership, Sink, Wanted};
use crate::rules::{Attempt, Hands, Position, Rules, Scope, partner};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bughouse {
    bars_drop_mates: bool,
}

impl Bughouse {
    /// From Jens Bæk Nielsen's collection.
    pub const DOUBLE_BLITZ: Bughouse = Bughouse { bars_drop_mates: true };
}

impl Rules for Bughouse {
    type Shape = Standard;
    const HANDS: Hands = Hands::Stocked;
    const MARKS_PROMOTED: bool = true;
    const KING_DANGER: i32 = Crazyhouse::KING_DANGER;
    const HABITS: Habits = Crazyhouse::HABITS;

    fn partnership(&self) -> Option<Partnership> {
        Some(if *self == Bughouse::DOUBLE_BLITZ { Partnership::UntilFlag } else { Partnership::UntilMate })
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        if position.rules.bars_drop_mates && position.men() > position.board.occupied().count() {
            let mates = |drop| position.gives_check(drop) && position.after(drop).count_actions() == 0;
            position.moves_where(Scope::of(wanted), sink, |action| action.form() != Form::Drop || !mates(action));
        } else {
            position.moves(Scope::of(wanted), sink);
        }
    }

    fn objection(_: &Position<Self>, attempt: &Attempt) -> Option<String> {
        attempt.board_move.map(|_| "a drop may not give mate".into())
    }

    fn play(position: &mut Position<Self>, action: Action) {
        partner::play(position, action);
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        partner::spell(position, action)
    }

    fn read_unlisted(position: &Position<Self>, text: &str) -> Result<Option<Action>> {
        partner::read_arrival(position, text)
    }
}
