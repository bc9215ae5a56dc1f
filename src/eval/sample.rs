//! A position as training sees it: the amount of each feature, and how the evaluation would weigh them.

use std::collections::HashSet;

use super::nnue::cues::Cue;
use super::weights::{Weights, shared_feature};
use super::{Model, Sum, Taper, nnue, terms};
use crate::board::Colour;
use crate::game::{Detail, Feature, Searchable, Tally};

/// All from the view of the side whose turn it is.
pub struct Sample {
    pub side: Colour,
    /// By [`terms::index`]: its amount less the other side's, where they differ.
    pub amounts: Box<[(u16, i16)]>,
    /// See [`nnue::active_inputs`].
    pub inputs: Box<[[u16; 2]]>,
    pub cues: Box<[Cue]>,
    /// Whether one side sees the board mirrored and the other does not.
    pub is_crossed: bool,
    /// The middle game's share, in 256ths.
    pub middle: i32,
    /// The share of the lead that is real.
    pub real: f32,
}

impl Sample {
    /// What a weight of the middle game and one of the ending count for here.
    pub fn shares(&self) -> [f32; 2] {
        [self.middle, 256 - self.middle].map(|share| self.real * share as f32 / 256.0)
    }
}

/// Takes samples of one game.
pub struct Sampler {
    weights: Weights,
    /// By [`terms::index`], for each piece on each square: the place of the weight that it shares.
    shared: Vec<Option<u16>>,
    trained: HashSet<usize>,
    /// The difference in index between a square and the one above it.
    pub stride: usize,
    /// For each bit of one side's planes.
    pub coordinates: Vec<[usize; 3]>,
}

struct Listing<'a> {
    sum: Sum<'a>,
    amounts: Vec<(u16, i32)>,
    cues: Vec<Cue>,
}

impl Tally for Listing<'_> {
    #[inline(never)]
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32) {
        self.sum.add(colour, feature, amount);
        if amount != 0 {
            self.amounts.extend(feature.has_weight().then(|| (terms::index(feature) as u16, colour.sign() * amount)));
            self.cues.extend(Cue::of(colour, feature, amount).filter(|cue| cue.amount != 0));
        }
    }

    fn discount(&mut self, colour: Colour, percent: i32) {
        self.sum.discount(colour, percent);
    }

    fn detail(&self) -> Detail {
        self.sum.detail()
    }
}

impl Sampler {
    /// `model` holds the weights that training starts from.
    pub fn new(game: &impl Searchable, model: Option<&Model>, detail: Detail) -> Sampler {
        let (survey, mut shared) = (game.survey(), vec![None; terms::TERMS]);
        for placing in &survey {
            let own = terms::index(Feature::Piece(placing.piece, placing.square));
            shared[own] = Some(terms::index(shared_feature(placing)) as u16);
        }
        let trained =
            model.iter().flat_map(|model| &model.weights).map(|&(feature, _)| terms::index(feature)).collect();
        let stride = if survey.iter().any(|placing| placing.square.index() >= 64) { 16 } else { 8 };
        let coordinates = (0..64 * game.planes()).map(|input| game.coordinates(input)).collect();
        let mut weights = Weights::new(&survey, model);
        weights.detail = detail;
        Sampler { weights, shared, trained, stride, coordinates }
    }

    pub fn weight(&self, feature: Feature) -> Taper {
        self.weights.of(feature).into()
    }

    pub fn was_trained(&self, feature: Feature) -> bool {
        self.weights.detail >= Detail::Weighable && self.trained.contains(&terms::index(feature))
    }

    /// Whether the game has this piece and this square.
    pub fn has(&self, placed: Feature) -> bool {
        self.shared[terms::index(placed)].is_some()
    }

    /// None if the position has nothing to teach.
    pub fn sample(&self, game: &impl Searchable) -> Option<Sample> {
        let mut listing =
            Listing { sum: Sum::new(&self.weights), amounts: Vec::with_capacity(128), cues: Vec::with_capacity(64) };
        game.features(&mut listing);
        if let Some(counts) = game.counts().filter(|_| self.weights.detail == Detail::Pieces) {
            for (place, &value) in counts.values.iter().enumerate() {
                listing.add(game.side(), counts.feature(place), value.into());
            }
        }
        let is_crossed = game.viewpoint(Colour::White).is_mirrored != game.viewpoint(Colour::Black).is_mirrored;
        let inputs = nnue::active_inputs(game, game.side());
        (!listing.sum.is_cornering).then(|| self.finish(listing, game.side(), inputs, is_crossed))
    }

    fn finish(
        &self,
        Listing { sum, mut amounts, cues }: Listing,
        side: Colour,
        inputs: Vec<[u16; 2]>,
        is_crossed: bool,
    ) -> Sample {
        amounts.iter_mut().for_each(|(term, _)| *term = self.shared[usize::from(*term)].unwrap_or(*term));
        amounts.sort_unstable_by_key(|&(term, _)| term);
        let net = |alike: &[(u16, i32)]| {
            let amount = alike.iter().map(|(_, amount)| side.sign() * amount).sum::<i32>();
            (alike[0].0, amount.clamp(-30_000, 30_000) as i16)
        };
        Sample {
            amounts: amounts.chunk_by(|a, b| a.0 == b.0).map(net).filter(|&(_, amount)| amount != 0).collect(),
            side,
            inputs: inputs.into(),
            cues: cues.iter().map(|cue| cue.seen_by(side)).collect(),
            is_crossed,
            middle: sum.middle(),
            real: sum.real_percent(side, sum.lead(side)) as f32 / 100.0,
        }
    }
}
