//! Antichess, by lichess's rules: whoever can capture must, and the side that has no move left wins.

use crate::board::{BISHOP, Colour, KING, KNIGHT, Kind, QUEEN, ROOK, SquareSet, Standard};
use crate::game::{Action, Counter, Feature, Habits, Outcome, Sink, Stakes, Tally, Wanted};
use crate::rules::{Attempt, King, Position, Rules, Scope};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Antichess;

fn captures(position: &Position<Antichess>, sink: &mut impl Sink) {
    position.moves(Scope::of(Wanted::All).ending(position.board.side(!position.side)), sink);
    position.en_passant_captures(Scope::of(Wanted::All), sink);
}

impl Rules for Antichess {
    type Shape = Standard;
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    const KING: King = King::Ordinary;
    const CASTLING: bool = false;
    const HABITS: Habits = Habits::NONE;
    const HAS_MATERIAL: bool = false;

    fn promotions(&self) -> &'static [Kind] {
        &[KING, ROOK, QUEEN, BISHOP, KNIGHT]
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        let mut forced = Counter(0);
        captures(position, &mut forced);
        if forced.0 > 0 { captures(position, sink) } else { position.moves(Scope::of(wanted), sink) }
    }

    fn stuck(position: &Position<Self>) -> Outcome {
        Outcome::win(
            position.side,
            if position.board.side(position.side).is_empty() { "all-lost" } else { "stalemate" },
        )
    }

    fn objection(_: &Position<Self>, attempt: &Attempt) -> Option<String> {
        attempt.board_move.map(|_| "a side that can capture must".into())
    }

    fn stakes(_: &Position<Self>, _: Action) -> Stakes {
        Stakes::default()
    }

    /// Until the very end, it is the side with more pieces and more free moves that can force the other's hand.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            let mut free = Counter(0);
            Self::actions(&position.for_side(side), Wanted::All, &mut free);
            let (men, kings) =
                (position.board.side(side).count() as i32, position.board.pieces(side, KING).count() as i32);
            tally.add(side, Feature::Goal(0), 6 * free.0.min(16) as i32 + 10 * men + 60 * kings.min(1));
        }
    }
}
