//! King of the Hill, by lichess's rules: mate wins, and so does bringing the king to one of the four centre squares.

use crate::board::{Bitboard, Colour, KING, Narrow, Shape, SquareSet, Standard};
use crate::game::{Feature, Habits, Outcome, Tally};
use crate::rules::{Position, Rules};

const HILL: Narrow = Bitboard([0x18_1800_0000]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct KingOfTheHill;

impl Rules for KingOfTheHill {
    type Shape = Standard;
    const HABITS: Habits = Habits::SHARP;

    fn goal(position: &Position<Self>) -> Option<Outcome> {
        let king = (position.board.all(KING) & HILL).first()?;
        Some(Outcome::win(position.board.occupant(king).colour, "hill"))
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            let steps = position
                .board
                .king(side)
                .and_then(|king| HILL.into_iter().map(|top| Standard::distance(king, top)).min());
            tally.add(side, Feature::Goal(0), steps.map_or(0, |steps| [900, 400, 140, 0][steps as usize]));
        }
    }
}
