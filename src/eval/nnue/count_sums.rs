//! Keeps what the [`Counts`] add to a network's first block, by those that differ from the last ones like them.

use std::sync::Arc;

use wide::u8x32;

use super::cues::COUNT_FINENESS;
use super::{Block, Network};
use crate::board::Colour;
use crate::eval::terms;
use crate::game::{COUNTS, Counts, Feature, URGENCIES};

#[derive(Clone, Copy)]
struct Kept {
    /// The mover's and the other side's.
    sums: [Block; 2],
    values: [u8; COUNTS],
}

#[derive(Clone)]
pub struct CountSums {
    /// By urgency and place. They are copied out of the cues, which would take one more look-up for each.
    weights: Arc<[[[Block; 2]; COUNTS]]>,
    /// By the mover, and by both sides' urgencies, since these choose the weights.
    kept: Box<[[[Kept; URGENCIES]; URGENCIES]; 2]>,
}

impl CountSums {
    /// None if the network sees no counts.
    pub fn new(network: &Network) -> Option<CountSums> {
        (network.stands_alone && terms::counts().any(|count| network.cues.has(count))).then(|| {
            let pairs = |urgency| std::array::from_fn(|place| *network.cues.pair(Feature::Count(urgency, place)));
            let kept = Box::new([[[Kept { sums: [Block::ZERO; 2], values: [0; _] }; _]; _]; _]);
            CountSums { weights: (0..URGENCIES).map(pairs).collect(), kept }
        })
    }

    /// Adds the counts to the first block of White's sums and of Black's.
    #[inline(always)]
    pub fn add_to(&mut self, blocks: &mut [Block; 2], counts: &Counts, mover: Colour) {
        let kept = &mut self.kept[mover][counts.urgencies[0]][counts.urgencies[1]];
        let weights = [&self.weights[counts.urgencies[0]], &self.weights[counts.urgencies[1]]];
        let [mut ours, mut theirs] = kept.sums;
        for (word, (new, old)) in counts.values.as_chunks().0.iter().zip(kept.values.as_chunks().0).enumerate() {
            let mut changes = differing(new, old);
            while changes != 0 {
                let bit = changes.trailing_zeros() as usize % 64;
                changes &= changes - 1;
                let pair = &weights[Counts::side_of(bit)][64 * word + bit];
                let change = i16::from(new[bit]) - i16::from(old[bit]);
                ours.add(&pair[0], change);
                theirs.add(&pair[1], change);
            }
        }
        (kept.sums, kept.values) = ([ours, theirs], counts.values);
        blocks[mover].add(&coarsened(ours), 1);
        blocks[!mover].add(&coarsened(theirs), 1);
    }
}

/// A bit for each place.
#[inline(always)]
fn differing(new: &[u8; 64], old: &[u8; 64]) -> u64 {
    let equal = |half: usize| {
        let part = |values: &[u8; 64]| u8x32::new(values.as_chunks().0[half]);
        u64::from(part(new).simd_eq(part(old)).to_bitmask())
    };
    !(equal(0) | equal(1) << 32)
}

#[inline(always)]
fn coarsened(mut fine: Block) -> Block {
    fine.0.iter_mut().for_each(|sum| *sum = sum.wrapping_add(COUNT_FINENESS / 2) >> COUNT_FINENESS.ilog2());
    fine
}
