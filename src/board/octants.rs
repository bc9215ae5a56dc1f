//! Prefixes of direction in Betza's notation, as files of games mean them.
//!
//! A leap lies in an octant, named by the way that it mostly goes and the way that it leans. A straight or a diagonal
//! leap lies on the border of two.

use super::betza::Leap;

/// Clockwise from forward.
const WAYS: [(u8, Leap); 4] = [(b'f', (0, 1)), (b'r', (1, 0)), (b'b', (0, -1)), (b'l', (-1, 0))];

pub fn is_straight((files, ranks): Leap) -> bool {
    files == 0 || ranks == 0
}

/// Whether a prefix lets a piece take this leap. For a piece that only goes straight, letters never pair up.
pub fn allow(prefix: &str, leap: Leap, goes_straight: bool) -> bool {
    let mut pairs = pairs(prefix.as_bytes());
    if goes_straight {
        pairs = pairs.into_iter().flatten().map(|letter| [letter; 2]).collect();
    }
    pairs.is_empty() || names(leap).any(|name| pairs.contains(&name))
}

/// A letter pairs up with itself or with one of the other axis. One that stands alone counts as doubled.
fn pairs(mut letters: &[u8]) -> Vec<[u8; 2]> {
    let crosses = |one: &u8, other: &u8| b"fbvh".contains(one) && b"rlsh".contains(other);
    let mut pairs = Vec::new();
    while let [first, rest @ ..] = letters {
        letters = rest;
        match rest {
            _ if !b"fbvrlsh".contains(first) => {}
            [second, rest @ ..] if first == second || crosses(first, second) || crosses(second, first) => {
                pairs.push([*first, *second]);
                letters = rest;
            }
            _ => pairs.push([*first; 2]),
        }
    }
    pairs
}

/// The pairs that name an octant of the leap.
fn names((files, ranks): Leap) -> impl Iterator<Item = [u8; 2]> {
    let along = move |way: usize| files * WAYS[way].1.0 + ranks * WAYS[way].1.1;
    let octants = (0..4).flat_map(|main| [(main, (main + 1) % 4, b'r'), (main, (main + 3) % 4, b'l')]);
    octants.filter(move |&(main, lean, _)| (0..=along(main)).contains(&along(lean))).flat_map(|(main, lean, hand)| {
        let axis = [b'v', b's'][main % 2];
        let [main, lean] = [WAYS[main].0, WAYS[lean].0];
        [[main, main], [axis, axis], [lean, main], [lean, axis], [main, b'h'], [lean, b'h'], [b'h', hand]]
    })
}
