//! Gradual Promotion, from Jens Bæk Nielsen's collection: from its fifth rank on, a pawn moves as ever stronger pieces.

use std::sync::LazyLock;

use crate::board::{Army, Colour, Movement, Narrow, PAWN, Piece, SquareSet, Standard};
use crate::game::{Action, Outcome};
use crate::rules::{Position, Rules};

static ARMY: LazyLock<Army<Standard>> = LazyLock::new(|| {
    Army::chessmen_with(|kind, betza| {
        let by_rank = if kind == PAWN { [betza, betza, betza, betza, "N", "B", "R", "Q"] } else { [betza; 8] };
        let add = |movement: Movement<_>, (betza, here)| movement.and_where(betza, |_, rank| rank == here);
        by_rank.into_iter().zip(0..).fold(Movement::none(), add)
    })
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gradual;

impl Rules for Gradual {
    type Shape = Standard;
    const ORTHODOX: bool = false;
    const EN_PASSANT: bool = false;

    fn army(&self) -> &'static Army<Standard> {
        &ARMY
    }

    fn promotion_zone(_: Colour) -> Narrow {
        Narrow::EMPTY
    }

    fn is_progress(_: &Position<Self>, _: Piece, _: Action) -> bool {
        false
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }
}
