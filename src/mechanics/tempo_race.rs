//! How to play a game that is lost by running out of moves, and in which any piece is prey to either side.

use super::{Judge, Terms};
use crate::board::{Colour, SquareSet};
use crate::game::{Action, Feature, Stakes, Wanted};
use crate::position::{Instance, Position, Scope};
use crate::variant::{Builder, Fault, Key, Royalty, Value};

/// `selfCapture`, `stalemateValue = loss` and `royalty = none` together switch it on.
pub const KEYS: &[Key] = &[];

struct TempoRace;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    let variant = &mut game.variant;
    if variant.rules.captures.takes_own
        && variant.values.stalemate == Value::Loss
        && variant.rules.royalty == Royalty::None
    {
        variant.judges.push(&TempoRace);
        variant.traits.has_material = false;
        variant.params.forgo_exchanges_and_null_move(0);
        variant.params.margin = 50;
    }
    Ok(())
}

impl<I: Instance> Judge<I> for TempoRace {
    /// The moves in reserve: the pawns' free steps, and pieces with something to take.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            let pawns = position.pawns(side);
            let mut front = pawns;
            let mut steps = 0;
            while front.any() {
                front = position.grid().ahead(side, front) & position.vacant();
                steps += front.count();
            }
            let reserve = 30 * steps + 40 * pawns.count() + 120 * (position.board.side(side) ^ pawns).count();
            let moves = position.for_side(side).count_board_moves(Scope::of(Wanted::All));
            terms.push((side, Feature::Goal(0), reserve as i32 + 15 * moves.min(12) as i32));
        }
    }

    fn changes_stakes(&self) -> bool {
        true
    }

    fn stakes(&self, _: &Position<I>, _: Action, _: Stakes) -> Stakes {
        Stakes::default()
    }
}
