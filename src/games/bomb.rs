//! Bomb chess, from Jens Bæk Nielsen's collection: a capture also removes every piece next to its victim, bar the captor.

use crate::board::{Colour, Narrow, Square, SquareSet, Standard, lookup};
use crate::game::{Action, Habits, Stakes};
use crate::rules::{King, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bomb;

/// The pieces that a move blows up besides the one it captures.
fn blast(position: &Position<Bomb>, action: Action) -> Narrow {
    if !position.is_capture(action) {
        return Narrow::EMPTY;
    }
    lookup::king(position.victim_square(action)) & position.board.occupied().without(action.from())
}

impl Rules for Bomb {
    type Shape = Standard;
    const KING: King = King::Prize;
    const HABITS: Habits = Habits { exchanges: false, quiescence: 6, ..Habits::SHARP };

    fn make(position: &mut Position<Self>, action: Action) {
        let bystanders = blast(position, action);
        position.usual_make(action);
        for square in bystanders {
            position.lift(square);
        }
    }

    /// A piece is attacked through its neighbours too.
    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Narrow) -> Narrow {
        let fuses = lookup::king(target) & position.board.side(!by) | Narrow::of(target);
        fuses.into_iter().fold(Narrow::EMPTY, |all, fuse| all | position.usual_attackers(fuse, by, occupied))
    }

    fn stakes(position: &Position<Self>, action: Action) -> Stakes {
        let direct = position.usual_stakes(action);
        Stakes {
            gain: direct.gain + blast(position, action).into_iter().map(|square| position.booty(square)).sum::<i32>(),
            ..direct
        }
    }
}
