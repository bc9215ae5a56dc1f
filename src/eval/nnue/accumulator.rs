//! Keeps a network's sums up to date by the bits that differ from the state it saw last.
//!
//! So a game need not say what an action changed, and a state that is never evaluated costs nothing.

use super::count_sums::CountSums;
use super::cues::Cue;
use super::{BIAS, Block, FIRST_INPUT, MOST_BLOCKS, Network, input_of, kernels};
use crate::board::Colour;
use crate::game::{MOST_PLANES, Planes, Searchable};

#[derive(Clone)]
struct Accumulator {
    /// As White and Black see the planes.
    sums: [[Block; MOST_BLOCKS]; 2],
    planes: [[u64; 2]; MOST_PLANES],
}

/// A bit that has been set or cleared.
#[derive(Clone, Copy)]
struct Change {
    /// Where its row starts among the network's blocks, for White and for Black.
    rows: [u32; 2],
    sign: i16,
}

#[derive(Clone)]
pub struct Accumulators {
    network: &'static Network,
    /// One for each way in which the two sides can be mirrored, so that a king's step never forces a fresh start.
    kept: Box<[Accumulator; 4]>,
    /// Room for one update: each word that differs, with its place, and each bit.
    differences: Box<[(u64, usize); 2 * MOST_PLANES + 1]>,
    changes: Vec<Change>,
    /// None if the network sees no counts.
    count_sums: Option<CountSums>,
}

impl Accumulators {
    pub fn new(network: &'static Network) -> Accumulators {
        let bias = std::array::from_fn(|block| network.row(BIAS).get(block).copied().unwrap_or(Block::ZERO));
        let empty = Accumulator { sums: [bias; 2], planes: [[0; 2]; MOST_PLANES] };
        let kept = Box::new(std::array::from_fn(|_| empty.clone()));
        let count_sums = CountSums::new(network);
        Accumulators { network, kept, differences: Box::new([(0, 0); _]), changes: Vec::new(), count_sums }
    }

    /// What the network makes of the mover's linear lead.
    #[inline(always)]
    pub fn output(&mut self, game: &impl Searchable, cues: &[Cue], stage: usize, lead: i32) -> i32 {
        let (network, mirroring) = (self.network, self.update(game));
        let [white, black] = &self.kept[mirroring].sums;
        let mut cued = network.cues.added_to([white[0], black[0]], cues);
        if let Some(count_sums) = &mut self.count_sums
            && let Some(counts) = &game.counts()
        {
            count_sums.add_to(&mut cued, counts, game.side());
        }
        network.output(&cued, [white, black], game.side(), stage, lead)
    }

    /// Says which of the kept sums are now the state's.
    #[inline(always)]
    fn update<G: Planes>(&mut self, game: &G) -> usize {
        let viewpoints = [game.viewpoint(Colour::White), game.viewpoint(Colour::Black)];
        let mirroring = usize::from(viewpoints[0].is_mirrored) + 2 * usize::from(viewpoints[1].is_mirrored);
        let kept = &mut self.kept[mirroring];
        // One loop over all changes is mispredicted once, and a loop for each plane several times.
        let mut count = 0;
        for plane in 0..game.planes() {
            for owner in Colour::BOTH {
                let bits = game.plane(owner, plane);
                let differing = bits ^ std::mem::replace(&mut kept.planes[plane][owner], bits);
                self.differences[count] = (differing, 2 * plane + owner as usize);
                count += usize::from(differing != 0);
            }
        }
        self.changes.clear();
        while count > 0 {
            let (differing, place) = &mut self.differences[count - 1];
            let (plane, owner, bit) = (*place / 2, Colour::BOTH[*place % 2], differing.trailing_zeros() as usize);
            *differing &= *differing - 1;
            count -= usize::from(*differing == 0);
            let start = |viewpoint| (FIRST_INPUT + input_of(game, owner, plane, bit, viewpoint)) * self.network.blocks;
            let sign = 2 * (kept.planes[plane][owner] >> bit & 1) as i16 - 1;
            self.changes.push(Change { rows: [start(viewpoints[0]) as u32, start(viewpoints[1]) as u32], sign });
        }
        apply(&mut kept.sums, &self.changes, self.network);
        mirroring
    }
}

/// Block by block, since one of each side's just fills the registers.
#[inline(always)]
fn apply(sums: &mut [[Block; MOST_BLOCKS]; 2], changes: &[Change], network: &Network) {
    let [white, black] = sums;
    for (block, (white, black)) in white.iter_mut().zip(black).take(network.blocks).enumerate() {
        let row = |start: u32| network.weights.get(start as usize + block).unwrap_or(&Block::ZERO);
        let rows = changes.iter().map(|&Change { rows, sign }| ([row(rows[0]), row(rows[1])], sign));
        [*white, *black] = kernels::add([*white, *black], rows);
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::super::{MOST_INPUTS, active_inputs};
    use super::*;
    use crate::variant::{Entry, Host, Setup};

    struct Walk(&'static Network);

    impl Host for Walk {
        type Output = ();

        fn open<G: Searchable>(self, mut game: G) {
            let (mut rng, mut accumulators) = (StdRng::seed_from_u64(1), Accumulators::new(self.0));
            for _ in 0..150 {
                for viewer in 0..2 {
                    let mut afresh = self.0.row(BIAS).to_vec();
                    for inputs in active_inputs(&game, Colour::White) {
                        let row = self.0.row(FIRST_INPUT + inputs[viewer] as usize);
                        afresh.iter_mut().zip(row).for_each(|(sums, weights)| sums.add(weights, 1));
                    }
                    let mirroring = accumulators.update(&game);
                    assert_eq!(accumulators.kept[mirroring].sums[viewer][..self.0.blocks], afresh, "{}", game.fen());
                }
                game.action_list().choose(&mut rng).into_iter().for_each(|&action| game.play(action));
            }
        }

        fn solved<G>(self, _: G) {}
    }

    #[test]
    fn the_kept_sums_equal_fresh_ones_in_every_game() {
        let mut rng = StdRng::seed_from_u64(1);
        let block = |_| Block(std::array::from_fn(|_| rng.random_range(-99..99)));
        let weights = (0..2 * (FIRST_INPUT + MOST_INPUTS)).map(block).collect();
        let network = Box::leak(Box::new(Network::new(2, weights)));
        Entry::built_in().iter().for_each(|game| game.open(&Setup::default(), Walk(network)));
    }
}
