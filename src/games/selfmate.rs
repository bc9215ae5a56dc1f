//! Selfmate, from Jens Bæk Nielsen's collection: the side that is mated wins. In reflex, whoever can mate must.

use crate::board::{BISHOP, Colour, KING, KNIGHT, Narrow, PAWN, QUEEN, ROOK, Shape, SquareSet, Standard, lookup};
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
    const HAS_MATERIAL: bool = false;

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

    /// It takes many pieces to force a mate, and the side that has them is the one whose plans count.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        let force = Colour::BOTH
            .map(|side| position.officers_worth(side) / 3 + 40 * position.board.pieces(side, PAWN).count() as i32);
        for us in Colour::BOTH {
            if position.rules.must_mate {
                tally.add(us, Feature::Goal(0), force[!us] / 4 + weapon(position, !us) + confinement(position, us));
            } else {
                let say = 100 * force[us].pow(2) / (force[us].pow(2) + force[!us].pow(2) + 1);
                let plans = confinement(position, us) + coercion(position, !us);
                tally.add(us, Feature::Goal(0), force[us].min(1500) + (weapon(position, !us) + plans) * say / 100);
            }
        }
    }
}

/// What a side's best piece for giving mate is worth to the other.
fn weapon(position: &Position<Selfmate>, side: Colour) -> i32 {
    let best = [(QUEEN, 1800), (ROOK, 1500), (PAWN, 1100), (BISHOP, 800), (KNIGHT, 800)];
    best.into_iter().find(|&(kind, _)| position.board.pieces(side, kind).any()).map_or(0, |(_, worth)| worth)
}

/// How near a king is to having nowhere to go.
fn confinement(position: &Position<Selfmate>, us: Colour) -> i32 {
    let board = &position.board;
    let Some(king) = board.king(us) else { return 0 };
    let attacks = |all, from| all | position.attacks(board.occupant(from), from, board.occupied());
    let (attacked, ring) = (board.side(!us).into_iter().fold(Narrow::EMPTY, attacks), lookup::king(king));
    let nearest = position.officers(!us).into_iter().map(|from| Standard::distance(from, king)).min().unwrap_or(8);
    25 * (ring & attacked).count() as i32 - 45 * (ring & !board.side(us) & !attacked).count() as i32 - 12 * nearest
}

/// How near a side is to having only moves that mate, were it to move.
fn coercion(position: &Position<Selfmate>, side: Colour) -> i32 {
    let (turn, mut mates, mut others) = (position.for_side(side), 0, 0);
    turn.each_move(Scope::of(Wanted::All), &mut |action| match turn.mover(action).kind {
        _ if turn.gives_mate(action) => mates += 1,
        KING => others += 5,
        _ => others += 1,
    });
    [0, 300, 400, 450][mates.min(3)] - 7 * others
}
