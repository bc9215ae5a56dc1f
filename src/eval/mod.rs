//! Scores a position: a weighted sum of the features that its game lists, and a network's correction if there is one.

mod breakdown;
mod guesses;
mod hce;
mod model;
pub mod nnue;
mod sample;
mod taper;
pub mod terms;
mod weights;

use crate::board::{Colour, Piece, Square};
use crate::cpu::at_full_speed;
use crate::game::{Feature, Searchable, Tally};
use nnue::Accumulators;
use nnue::cues::{Cue, CueList, CueRoom};
use nnue::policy::Policy;
use taper::Packed;
use weights::Weights;

pub use crate::game::Detail;
pub use breakdown::Breakdown;
#[cfg(any(fuzzing, test))]
pub use model::checksum;
pub use model::{Model, heaviest};
pub use sample::{Sample, Sampler};
pub use taper::{Taper, UNIT};

/// No evaluation goes beyond this, which leaves the larger scores to proven results.
pub const LIMIT: i32 = 20_000;

/// Each thread has its own.
#[derive(Clone)]
pub struct Evaluator {
    weights: Weights,
    network: Option<(Accumulators, CueRoom)>,
    pub policy: Option<&'static Policy>,
    pub ordering: Option<&'static Policy>,
}

impl Evaluator {
    pub fn new(game: &impl Searchable, model: Option<&'static Model>) -> Evaluator {
        let network = model.and_then(|model| model.network.as_ref());
        Evaluator {
            weights: Weights::new(&game.survey(), model),
            network: network.map(|network| (Accumulators::new(network), CueRoom::default())),
            policy: model.and_then(|model| model.policy.as_ref()),
            ordering: model.and_then(|model| model.ordering.as_ref()),
        }
    }

    /// What a piece is worth on a square in the middle game, in hundredths of a pawn.
    pub fn placing(&self, piece: Piece, square: Square) -> i32 {
        Taper::from(self.weights.of(Feature::Piece(piece, square))).blend(200)
    }

    /// In hundredths of a pawn, for the side whose turn it is.
    #[inline(never)]
    pub fn evaluate(&mut self, game: &impl Searchable) -> i32 {
        at_full_speed!({
            let mut sum = Sum::new(&self.weights);
            // Listing the cues would slow a game that has no network, so the features are compiled twice.
            let Some((accumulators, room)) = &mut self.network else {
                game.features(&mut sum);
                return sum.score(game.side(), sum.lead(game.side()));
            };
            let mut list = CueList::new(sum, room);
            game.features(&mut list);
            let (sum, cues) = list.finish();
            sum.score(
                game.side(),
                sum.corrected_lead(accumulators, game, cues).unwrap_or_else(|| sum.lead(game.side())),
            )
        })
    }
}

struct Sum<'a> {
    weights: &'a Weights,
    total: Packed,
    /// The worth of both sides' officers, which tells the middle game from the ending.
    officers: i32,
    percents: [i32; 2],
    /// Every way of cornering a king wins, so results cannot teach the quickest, and the guess is left alone.
    is_cornering: bool,
}

impl Sum<'_> {
    #[inline(always)]
    fn new(weights: &Weights) -> Sum<'_> {
        Sum { weights, total: Packed::default(), officers: 0, percents: [100; 2], is_cornering: false }
    }

    /// The middle game's share, in 256ths.
    #[inline(always)]
    fn middle(&self) -> i32 {
        self.weights.middle(self.officers)
    }

    #[inline(always)]
    fn lead(&self, side: Colour) -> i32 {
        Taper::from(self.total).blend(self.middle()) * side.sign()
    }

    /// What a network makes of the mover's lead, if it has a say.
    #[inline(always)]
    fn corrected_lead(&self, network: &mut Accumulators, game: &impl Searchable, cues: &[Cue]) -> Option<i32> {
        if self.is_cornering {
            return None;
        }
        Some(network.output(game, cues, nnue::stage(self.middle()), self.lead(game.side())))
    }

    #[inline(always)]
    fn score(&self, side: Colour, lead: i32) -> i32 {
        (lead * self.real_percent(side, lead) / 100).clamp(-LIMIT, LIMIT)
    }

    /// How much of a side's lead, or of its deficit, is real.
    #[inline(always)]
    fn real_percent(&self, side: Colour, lead: i32) -> i32 {
        self.percents[if lead > 0 { side } else { !side }]
    }
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32) {
        if feature.has_weight() {
            self.total.add(self.weights.of(feature), colour.sign() * amount);
        }
        self.is_cornering |= matches!(feature, Feature::Cornering);
        self.officers += self.weights.officer_worth(feature) * amount;
    }

    #[inline(always)]
    fn discount(&mut self, colour: Colour, percent: i32) {
        self.percents[colour] = self.percents[colour].min(percent);
    }

    #[inline(always)]
    fn detail(&self) -> Detail {
        self.weights.detail
    }
}
