//! Diagonal chess, from Jens Bæk Nielsen's collection: the armies face each other from opposite corners.

use std::sync::LazyLock;

use crate::board::{Army, Colour, Movement, Narrow, PAWN, Shape, Square, Standard};
use crate::game::Outcome;
use crate::rules::{DoubleStep, Position, Rules};

static ARMY: LazyLock<Army<Standard>> =
    LazyLock::new(|| Army::chessmen_with(|kind, betza| Movement::of(if kind == PAWN { "mfrWcfrF" } else { betza })));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Diagonal;

impl Rules for Diagonal {
    type Shape = Standard;
    const START: &str = "3prnnk/4ppqb/5ppb/P5pr/RP5p/BPP5/BQPP4/KNNRP3 w - - 0 1";
    const ORTHODOX: bool = false;
    const CASTLING: bool = false;
    const DOUBLE_STEP: DoubleStep = DoubleStep::Never;
    const EN_PASSANT: bool = false;
    const HAS_LIKE_WINGS: bool = false;

    fn army(&self) -> &'static Army<Standard> {
        &ARMY
    }

    fn promotion_zone(colour: Colour) -> Narrow {
        Standard::last_rank(colour) & Standard::file_set([7, 0][colour])
    }

    fn own_square(colour: Colour, square: Square) -> Square {
        Square([square.0, 63 - square.0][colour])
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }
}
