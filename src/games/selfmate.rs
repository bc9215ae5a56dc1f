//! Selfmate, from Jens Bæk Nielsen's collection: the side that is mated wins. In reflex, whoever can mate must.

use crate::board::{Colour, KING, Narrow, PAWN, QUEEN, ROOK, Shape, SquareSet, Standard};
use crate::game::{Action, Feature, Habits, Outcome, Sink, Tally, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selfmate {
    must_mate: bool,
}

impl Selfmate {
    pub const REFLEX: Selfmate = Selfmate { must_mate: true };
}

fn can_mate(position: &Position<Selfmate>) -> bool {
    let mut can_mate = false;
    position.each_move(Scope::of(Wanted::All), &mut |action| can_mate = can_mate || position.gives_mate(action));
    can_mate
}

impl Rules for Selfmate {
    type Shape = Standard;
    const HABITS: Habits = Habits::NONE;

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        if position.rules.must_mate && can_mate(position) {
            position.moves_where(Scope::of(wanted), sink, |action| position.gives_mate(action));
        } else {
            position.moves(Scope::of(wanted), sink);
        }
    }

    fn stuck(position: &Position<Self>) -> Outcome {
        position.mate().map_or(Outcome::draw("stalemate"), |_| Outcome::win(position.side, "selfmate"))
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }

    fn objection(_: &Position<Self>, attempt: &Attempt) -> Option<String> {
        attempt.board_move.map(|_| "a side that can mate in one must".into())
    }

    /// Checks are how the opponent is forced.
    fn promise(position: &Position<Self>, action: Action) -> i32 {
        3 * position.usual_promise(action)
    }

    /// It takes many pieces to force a mate, a strong enemy piece to give it, and a king with nowhere to go.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        let board = &position.board;
        for us in Colour::BOTH {
            let Some(king) = board.king(us) else { continue };
            let officers = board.side(!us) & !board.all(PAWN) & !board.all(KING);
            let attacks = |all, from| all | position.attacks(board.occupant(from), from, board.occupied());
            let attacked = board.side(!us).into_iter().fold(Narrow::EMPTY, attacks);
            let ring = Standard::around(Narrow::of(king)).without(king);
            let flights = (ring & !board.side(us) & !attacked).count() as i32;
            let nearest = officers.into_iter().map(|from| Standard::distance(from, king)).min().unwrap_or(8);
            let weapon = match () {
                () if board.pieces(!us, QUEEN).any() => 900,
                () if board.pieces(!us, ROOK).any() => 600,
                () if officers.any() => 450,
                () => 300 * i32::from(board.pieces(!us, PAWN).any()),
            };
            let force = position.officers_worth(us) / 3 + 40 * board.pieces(us, PAWN).count() as i32;
            let siege = 25 * (ring & attacked).count() as i32 - 45 * flights - 12 * nearest;
            tally.add(us, Feature::Goal, force + weapon + siege);
        }
    }
}
