//! The Extra Knight, from Jens Bæk Nielsen's collection: each side has one more knight, to drop at any time.

use crate::board::Standard;
use crate::game::Outcome;
use crate::rules::{Hands, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PocketKnight;

impl Rules for PocketKnight {
    type Shape = Standard;
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Nn] w KQkq - 0 1";
    const HANDS: Hands = Hands::Stocked;

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }
}
