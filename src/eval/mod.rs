//! Scores a position from the features that its game lists.

mod weights;

use crate::board::Colour;
use crate::game::{Feature, Searchable, Tally};
use weights::{Taper, Weights};

/// No evaluation goes beyond this, which leaves the larger scores to proven results.
pub const LIMIT: i32 = 20_000;

pub struct Evaluator(Weights);

impl Evaluator {
    pub fn new(game: &impl Searchable) -> Evaluator {
        Evaluator(Weights::derive(&game.survey()))
    }

    /// In hundredths of a pawn, for the side whose turn it is.
    #[inline(never)]
    pub fn evaluate(&self, game: &impl Searchable) -> i32 {
        let mut sum = Sum { weights: &self.0, total: Taper::default(), officers: 0, percents: [100; 2] };
        game.features(&mut sum);
        let for_white = sum.total.blend(sum.officers, self.0.full_board);
        let leader = if for_white > 0 { Colour::White } else { Colour::Black };
        (for_white * sum.percents[leader] / 100 * game.side().sign()).clamp(-LIMIT, LIMIT)
    }
}

struct Sum<'a> {
    weights: &'a Weights,
    total: Taper,
    /// The worth of both sides' officers, which tells the middle game from the ending.
    officers: i32,
    percents: [i32; 2],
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
