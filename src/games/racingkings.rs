//! Racing Kings, by lichess's rules: nobody may give check, and the first king to reach the eighth rank wins.

use crate::board::{Colour, KING, Narrow, Shape, Square, SquareSet, Standard};
use crate::game::{Feature, Habits, Outcome, Sink, Tally, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RacingKings;

impl Rules for RacingKings {
    type Shape = Standard;
    const START: &str = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    const CASTLING: bool = false;
    const HABITS: Habits = Habits { null_move: false, ..Habits::SHARP };
    const HAS_MATERIAL: bool = false;

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        position.moves_where(Scope::of(wanted), sink, |action| !position.gives_check(action));
    }

    /// To make up for White's first move, Black may still draw by arriving at once.
    fn goal(position: &Position<Self>) -> Option<Outcome> {
        let (kings, finish): (Narrow, Narrow) = (position.board.all(KING), Standard::last_rank(Colour::White));
        let can_follow = || {
            position.side == Colour::Black && position.has_move(Scope::of(Wanted::All).starting(kings).ending(finish))
        };
        match Colour::BOTH.map(|side| position.board.side(side).intersects(kings & finish)) {
            [true, true] => Some(Outcome::draw("dead-heat")),
            [false, true] => Some(Outcome::win(Colour::Black, "race")),
            [true, false] if !can_follow() => Some(Outcome::win(Colour::White, "race")),
            _ => None,
        }
    }

    fn objection(_: &Position<Self>, attempt: &Attempt) -> Option<String> {
        attempt.board_move.map(|_| "no move may give check".into())
    }

    fn own_square(colour: Colour, square: Square) -> Square {
        [square, Standard::across(square)][colour]
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            let rank = position.board.king(side).map_or(0, Standard::rank);
            tally.add(side, Feature::Goal(0), position.officers_worth(side) * 2 / 3 + rank * (90 + 15 * rank));
        }
    }
}
