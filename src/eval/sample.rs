//! A position as training sees it: the amount of each feature, and how the evaluation would weigh them.

use std::collections::HashMap;

use super::weights::{Weights, shared_feature};
use super::{Sum, terms};
use crate::board::Colour;
use crate::game::{Feature, Searchable, Tally};

pub struct Sample {
    /// By [`terms::index`]: White's amount less Black's, where they differ.
    pub amounts: Vec<(u16, i16)>,
    /// What a weight of the middle game and one of the ending count for here, from 0 to 1.
    pub shares: [f32; 2],
}

/// Takes samples of one game.
pub struct Sampler {
    pub weights: Weights,
    /// For each piece on each square, the place of the weight that it shares.
    shared: HashMap<usize, usize>,
}

struct Listing<'a> {
    sum: Sum<'a>,
    amounts: Vec<(usize, i32)>,
}

impl Tally for Listing<'_> {
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32) {
        self.sum.add(colour, feature, amount);
        self.amounts.push((terms::index(feature), colour.sign() * amount));
    }

    fn discount(&mut self, colour: Colour, percent: i32) {
        self.sum.discount(colour, percent);
    }
}

impl Sampler {
    pub fn new(game: &impl Searchable) -> Sampler {
        let survey = game.survey();
        let pairs = survey
            .iter()
            .map(|placing| [Feature::Piece(placing.piece, placing.square), shared_feature(placing)].map(terms::index));
        Sampler { weights: Weights::new(&survey, None), shared: pairs.map(Into::into).collect() }
    }

    /// Whether the game has this piece and this square.
    pub fn has(&self, placed: Feature) -> bool {
        self.shared.contains_key(&terms::index(placed))
    }

    pub fn sample(&self, game: &impl Searchable) -> Sample {
        let mut listing = Listing { sum: Sum::new(&self.weights), amounts: Vec::new() };
        game.features(&mut listing);
        self.finish(listing)
    }

    fn finish(&self, Listing { sum, mut amounts }: Listing) -> Sample {
        amounts.iter_mut().for_each(|(term, _)| *term = self.shared.get(term).copied().unwrap_or(*term));
        amounts.sort_unstable();
        let net = |alike: &[(usize, i32)]| {
            (alike[0].0 as u16, alike.iter().map(|(_, amount)| amount).sum::<i32>().clamp(-30_000, 30_000) as i16)
        };
        let (middle, real) = (self.weights.middle(sum.officers) as f32 / 256.0, sum.for_white().1 as f32 / 100.0);
        Sample {
            amounts: amounts.chunk_by(|a, b| a.0 == b.0).map(net).filter(|&(_, amount)| amount != 0).collect(),
            shares: [real * middle, real * (1.0 - middle)],
        }
    }
}
