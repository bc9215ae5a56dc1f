//! Atomic chess, by lichess's rules: a capture blows up the captor, and every piece but a pawn next to its square.

use crate::board::{Colour, KING, Narrow, PAWN, Square, SquareSet, Standard, lookup};
use crate::game::{Action, Feature, Habits, Outcome, Stakes, Tally};
use crate::rules::{Attempt, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Atomic;

fn bystanders(position: &Position<Atomic>, square: Square) -> Narrow {
    lookup::king(square) & position.board.occupied() & !position.board.all(PAWN)
}

impl Rules for Atomic {
    type Shape = Standard;
    const ORTHODOX: bool = false;
    const NEEDS_KING: [bool; 2] = [false; 2];
    const HABITS: Habits = Habits { exchanges: false, quiescence: 6, ..Habits::SHARP };

    fn make(position: &mut Position<Self>, action: Action) {
        let explodes = position.is_capture(action);
        position.usual_make(action);
        if explodes {
            (bystanders(position, action.to()) | Narrow::of(action.to()))
                .into_iter()
                .for_each(|square| position.capture(square));
        }
    }

    /// Nothing next to its own king can be taken, and a side without a king takes nothing.
    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Narrow) -> Narrow {
        let is_armed = position.board.king(by).is_some_and(|king| !lookup::king(king).contains(target));
        if is_armed { position.chessmen_attackers(target, by, occupied) } else { Narrow::EMPTY }
    }

    /// Any capture may open a line, or blow up the king itself.
    fn shields(position: &Position<Self>, king: Square, by: Colour) -> Narrow {
        let board = &position.board;
        let can_capture =
            |from| position.attacks(board.occupant(from), from, board.occupied()).intersects(board.side(by));
        position.usual_shields(king, by) | board.side(!by).retain(can_capture)
    }

    fn goal(position: &Position<Self>) -> Option<Outcome> {
        position.lost_king().map(|outcome| Outcome { reason: "explosion", ..outcome })
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let is_fatal = position.board.side(!position.side).contains(attempt.to?)
            && lookup::king(attempt.to?).intersects(position.ours(KING));
        is_fatal.then(|| "no capture may blow up its own king".into())
    }

    fn stakes(position: &Position<Self>, action: Action) -> Stakes {
        let blast = (bystanders(position, action.to()) | Narrow::of(action.from())).into_iter();
        let others: i32 = blast.filter(|_| position.is_capture(action)).map(|square| position.booty(square)).sum();
        let direct = position.usual_stakes(action);
        // Even a trade of equals can open the way to a king.
        Stakes { gain: direct.gain + others + i32::from(direct.gain > 0), ..direct }
    }

    /// Each piece next to a king that the enemy attacks is a threat to win.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for colour in Colour::BOTH {
            let fuses = position.board.king(colour).map_or(Narrow::EMPTY, lookup::king) & position.board.side(colour);
            tally.add(
                colour,
                Feature::Goal(0),
                -15 * fuses.count() as i32
                    - 200 * fuses.retain(|fuse| position.is_attacked(fuse, !colour)).count() as i32,
            );
        }
    }
}
