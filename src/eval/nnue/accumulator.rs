//! Keeps a network's sums up to date by the bits that differ from the state it saw last.
//!
//! So a game need not say what an action changed, and a state that is never evaluated costs nothing.

use super::{Network, Row, row_of};
use crate::board::Colour;
use crate::game::{MOST_PLANES, Planes};

#[derive(Clone)]
struct Accumulator {
    /// As White and Black see the planes.
    sums: [Row; 2],
    planes: [[u64; 2]; MOST_PLANES],
}

/// One for each way in which the two sides can be mirrored, so that a king's step never forces a fresh start.
#[derive(Clone)]
pub struct Accumulators(Box<[Accumulator; 4]>);

impl Accumulators {
    pub fn new(network: &Network) -> Accumulators {
        let empty = Accumulator { sums: [network.bias; 2], planes: [[0; 2]; MOST_PLANES] };
        Accumulators(Box::new(std::array::from_fn(|_| empty.clone())))
    }

    /// White's sums and Black's. `network` is the one that they were made for.
    #[inline(always)]
    pub fn sums<G: Planes>(&mut self, game: &G, network: &Network) -> &[Row; 2] {
        let viewpoints = [game.viewpoint(Colour::White), game.viewpoint(Colour::Black)];
        let kept = &mut self.0[usize::from(viewpoints[0].is_mirrored) + 2 * usize::from(viewpoints[1].is_mirrored)];
        // One loop over all changes is mispredicted once, and a loop for each plane several times.
        let mut stale = 0_u128;
        for plane in 0..game.planes() {
            for owner in Colour::BOTH {
                kept.planes[plane][owner] ^= game.plane(owner, plane);
                stale |= u128::from(kept.planes[plane][owner] != 0) << (2 * plane + owner as usize);
            }
        }
        let mut sums = kept.sums;
        while stale != 0 {
            let place = stale.trailing_zeros() as usize;
            let (plane, owner) = (place / 2, Colour::BOTH[place % 2]);
            let changes = &mut kept.planes[plane][owner];
            let bit = changes.trailing_zeros() as usize;
            *changes &= *changes - 1;
            stale ^= u128::from(*changes == 0) << place;
            let sign = 2 * (game.plane(owner, plane) >> bit & 1) as i16 - 1;
            for viewer in Colour::BOTH {
                let row = network.rows.get(row_of(game, owner, plane, bit, viewpoints[viewer])).unwrap_or(&Row::ZERO);
                for (sum, weight) in sums[viewer].0.iter_mut().zip(&row.0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
        for plane in 0..game.planes() {
            kept.planes[plane] = [game.plane(Colour::White, plane), game.plane(Colour::Black, plane)];
        }
        kept.sums = sums;
        &kept.sums
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::super::{MOST_ROWS, active_rows};
    use super::*;
    use crate::game::Searchable;
    use crate::variant::{Entry, Host, Setup};

    struct Walk<'a>(&'a Network);

    impl Host for Walk<'_> {
        type Output = ();

        fn open<G: Searchable>(self, mut game: G) {
            let (mut rng, mut accumulators) = (StdRng::seed_from_u64(1), Accumulators::new(self.0));
            for _ in 0..150 {
                let mut afresh = [self.0.bias; 2];
                for (sums, row) in
                    active_rows(&game, Colour::White).into_iter().flat_map(|rows| [0, 1].into_iter().zip(rows))
                {
                    afresh[sums]
                        .0
                        .iter_mut()
                        .zip(self.0.rows[usize::from(row)].0)
                        .for_each(|(sum, weight)| *sum += weight);
                }
                assert_eq!(*accumulators.sums(&game, self.0), afresh, "{}", game.fen());
                game.action_list().choose(&mut rng).into_iter().for_each(|&action| game.play(action));
            }
        }

        fn solved<G>(self, _: G) {}
    }

    #[test]
    fn the_kept_sums_equal_fresh_ones_in_every_game() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut row = || Row(std::array::from_fn(|_| rng.random_range(-99..99)));
        let network = Network { bias: row(), rows: (0..MOST_ROWS).map(|_| row()).collect(), ..Network::EMPTY };
        Entry::built_in().iter().for_each(|game| game.open(&Setup::default(), Walk(&network)));
    }
}
