//! Scores a position from the features that its game lists.

mod guesses;
mod model;
mod sample;
pub mod terms;
mod weights;

use crate::board::Colour;
use crate::game::{Feature, Searchable, Tally};
use weights::Weights;

pub use model::{Model, UNIT, heaviest};
pub use sample::{Sample, Sampler};
pub use weights::Taper;

/// No evaluation goes beyond this, which leaves the larger scores to proven results.
pub const LIMIT: i32 = 20_000;

pub struct Evaluator(Weights);

impl Evaluator {
    pub fn new(game: &impl Searchable, model: Option<&Model>) -> Evaluator {
        Evaluator(Weights::new(&game.survey(), model))
    }

    /// In hundredths of a pawn, for the side whose turn it is.
    #[inline(never)]
    pub fn evaluate(&self, game: &impl Searchable) -> i32 {
        let mut sum = Sum::new(&self.0);
        game.features(&mut sum);
        let (for_white, percent) = sum.for_white();
        (for_white * percent / 100 * game.side().sign()).clamp(-LIMIT, LIMIT)
    }
}

struct Sum<'a> {
    weights: &'a Weights,
    total: Taper,
    /// The worth of both sides' officers, which tells the middle game from the ending.
    officers: i32,
    percents: [i32; 2],
}

impl Sum<'_> {
    #[inline(always)]
    fn new(weights: &Weights) -> Sum<'_> {
        Sum { weights, total: Taper::default(), officers: 0, percents: [100; 2] }
    }

    /// White's lead, and how many percent of it are real.
    #[inline(always)]
    fn for_white(&self) -> (i32, i32) {
        let lead = self.total.blend(self.weights.middle(self.officers));
        (lead, self.percents[if lead > 0 { Colour::White } else { Colour::Black }])
    }
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32) {
        self.total.add(self.weights.of(feature), colour.sign() * amount);
        self.officers += self.weights.officer_worth(feature) * amount;
    }

    #[inline(always)]
    fn discount(&mut self, colour: Colour, percent: i32) {
        self.percents[colour] = self.percents[colour].min(percent);
    }
}
