//! Superchess, from Jens Bæk Nielsen's collection: off the two middle files, a piece moves as the file's own piece does.

use std::sync::LazyLock;

use crate::board::{Army, Movement, PAWN, Standard};
use crate::rules::Rules;

static ARMY: LazyLock<Army<Standard>> = LazyLock::new(|| {
    Army::chessmen_with(|kind, betza| {
        let from_the_edge = if kind == PAWN { [betza; 4] } else { ["R", "N", "B", betza] };
        let add =
            |movement: Movement<_>, (betza, edge)| movement.and_where(betza, |file, _| file.min(7 - file) == edge);
        from_the_edge.into_iter().zip(0..).fold(Movement::none(), add)
    })
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Superchess;

impl Rules for Superchess {
    type Shape = Standard;
    const ORTHODOX: bool = false;

    fn army(&self) -> &'static Army<Standard> {
        &ARMY
    }
}
