//! One board of bughouse: captures leave the board, and pieces to drop arrive from the partner's.

use anyhow::Result;

use super::crazyhouse::Crazyhouse;
use crate::board::Standard;
use crate::game::{Action, Habits};
use crate::rules::{Hands, Position, Rules, partner};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bughouse;

impl Rules for Bughouse {
    type Shape = Standard;
    const HANDS: Hands = Hands::Stocked;
    const MARKS_PROMOTED: bool = true;
    const KING_DANGER: i32 = Crazyhouse::KING_DANGER;
    const HABITS: Habits = Crazyhouse::HABITS;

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
