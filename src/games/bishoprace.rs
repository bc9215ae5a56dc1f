//! Bishop to the Back Row, from Jens Bæk Nielsen's collection: bishops are untouchable, and the first one across wins.

use crate::board::{BISHOP, Colour, KNIGHT, Kind, Narrow, Piece, QUEEN, ROOK, Shape, Square, SquareSet, Standard};
use crate::game::{Action, Feature, Outcome, Stakes, Tally};
use crate::rules::{Attempt, King, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BishopRace;

impl Rules for BishopRace {
    type Shape = Standard;
    const KING: King = King::Ordinary;

    fn promotions(&self) -> &'static [Kind] {
        &[QUEEN, ROOK, KNIGHT]
    }

    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Narrow {
        let victims = position.board.side(!piece.colour) & !position.board.all(BISHOP);
        position.usual_targets(piece, from, if piece.kind == BISHOP { Narrow::EMPTY } else { victims })
    }

    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Narrow) -> Narrow {
        position.usual_attackers(target, by, occupied) & !position.board.all(BISHOP)
    }

    fn goal(position: &Position<Self>) -> Option<Outcome> {
        let is_across =
            |&colour: &Colour| position.board.pieces(colour, BISHOP).intersects(Standard::last_rank(colour));
        Colour::BOTH.into_iter().find(is_across).map(|winner| Outcome::win(winner, "bishop"))
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let (from, to, bishops) = (attempt.from?, attempt.to?, position.board.all(BISHOP));
        let is_capture = position.board.side(!position.side).contains(to);
        (is_capture && (bishops.contains(from) || bishops.contains(to)))
            .then(|| "bishops neither capture nor can be captured".into())
    }

    fn noisy_targets(position: &Position<Self>, piece: Piece, _: Square) -> Narrow {
        if piece.kind == BISHOP { Standard::last_rank(piece.colour) } else { position.board.side(!piece.colour) }
    }

    fn stakes(position: &Position<Self>, action: Action) -> Stakes {
        if position.mover(action).kind != BISHOP {
            return position.usual_stakes(action);
        }
        Stakes {
            gain: if Standard::last_rank(position.side).contains(action.to()) { Stakes::GAME } else { 0 },
            risk: 0,
        }
    }

    /// A bishop counts by how far it has come, and by the gaps in the enemy's last rank that are on its shade.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            let gaps = Standard::last_rank(side) & position.board.vacant();
            for from in position.board.pieces(side, BISHOP) {
                let shade = if Narrow::DARK.contains(from) { Narrow::DARK } else { !Narrow::DARK };
                let threats = (Self::targets(position, BISHOP.of(side), from) & gaps).count() as i32;
                tally.add(
                    side,
                    Feature::Goal(0),
                    18 * Standard::own_rank(side, from) + 45 * (gaps & shade).count() as i32 + 120 * threats,
                );
            }
        }
    }
}
