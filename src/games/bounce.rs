//! Bounce, from Jens Bæk Nielsen's collection: the diagonal moves of bishops and queens reflect off the edge.

use std::sync::LazyLock;

use crate::board::{Army, BISHOP, Movement, QUEEN, Shape, Square, Standard};
use crate::game::Outcome;
use crate::rules::{Position, Rules};

static ARMY: LazyLock<Army<Standard>> = LazyLock::new(|| {
    Army::chessmen_with(|kind, betza| match kind {
        BISHOP => Movement::none().and_paths(bouncing_paths),
        QUEEN => Movement::of("R").and_paths(bouncing_paths),
        _ => Movement::of(betza),
    })
});

/// Each ends in a corner, or before the square that it started from.
fn bouncing_paths(from: Square) -> Vec<Vec<Square>> {
    let path = |mut heading: (i32, i32)| {
        let (mut path, mut next) = (Vec::new(), Standard::offset(from, heading));
        while let Some(square) = next.filter(|&square| square != from) {
            path.push(square);
            let (files, ranks) = heading;
            let mut ways = [heading, (-files, ranks), (files, -ranks)].into_iter();
            heading = ways.find(|&way| Standard::offset(square, way).is_some()).unwrap_or(heading);
            next = Standard::offset(square, heading);
        }
        path
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(path).into()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounce;

impl Rules for Bounce {
    type Shape = Standard;
    const ORTHODOX: bool = false;

    fn army(&self) -> &'static Army<Standard> {
        &ARMY
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }
}
