//! Crazyhouse: a captured piece joins its captor's hand, a promoted one as a pawn.

use crate::board::Standard;
use crate::game::Habits;
use crate::rules::{Hands, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Crazyhouse;

impl Rules for Crazyhouse {
    type Shape = Standard;
    const HANDS: Hands = Hands::Refilled;
    const MARKS_PROMOTED: bool = true;
    const HABITS: Habits = Habits::SHARP;
    const KING_DANGER: i32 = 180;
}
