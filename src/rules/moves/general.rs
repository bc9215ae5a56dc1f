//! The generator for any movement. Only the moves that might expose the king are tried out.

use super::Scope;
use crate::board::{Colour, KING, PAWN, Piece, Shape, Square, SquareSet};
use crate::game::{Action, Form, Sink, Wanted};
use crate::rules::{Hands, King, Position, Rules, Set};

impl<R: Rules> Position<R> {
    /// The legal moves of one colour's pieces: the mover's, unless the game has no check.
    pub fn general_moves(&self, colour: Colour, scope: Scope<Set<R>>, sink: &mut impl Sink) {
        let suspects = self.suspects();
        let scope = if R::KING == King::Royal { scope.ending(!self.board.pieces(!colour, KING)) } else { scope };
        let answers = if suspects == SquareSet::FULL { R::answers(self) } else { SquareSet::FULL };
        for piece in R::Shape::kinds().map(|kind| kind.of(colour)) {
            let allowed = if piece.kind == KING { scope.to } else { scope.to & answers };
            for from in self.board.pieces(colour, piece.kind) & scope.from {
                let mut targets = R::targets(self, piece, from) & allowed;
                if scope.wanted == Wanted::Noisy {
                    let promotions = if piece.kind == PAWN { R::promotion_zone(colour) } else { SquareSet::EMPTY };
                    targets &= R::noisy_targets(self, piece, from) | promotions;
                }
                if suspects.contains(from) {
                    targets = self.safe_targets(from, targets);
                }
                self.hand_out(piece, from, targets, scope.wanted, sink);
            }
        }
        self.en_passant_captures(scope, sink);
        if scope.wanted == Wanted::All {
            self.double_steps(colour, scope.ending(answers), suspects, sink);
            self.general_castlings(scope, sink);
            if R::HANDS != Hands::None {
                self.general_drops(scope.to, suspects == SquareSet::FULL, sink);
            }
        }
    }

    /// The squares whose pieces might leave the mover's king in check by moving.
    #[inline]
    pub fn suspects(&self) -> Set<R> {
        match self.board.king(self.side) {
            Some(king) if R::KING == King::Royal => match self.is_attacked(king, !self.side) {
                true => SquareSet::FULL,
                false => R::shields(self, king, !self.side) | SquareSet::of(king),
            },
            _ => SquareSet::EMPTY,
        }
    }

    /// Those of a piece's targets that leave the mover out of check.
    #[inline(never)]
    pub fn safe_targets(&self, from: Square, targets: Set<R>) -> Set<R> {
        targets.retain(|to| self.is_safe(Action::step(from).ending(to)))
    }

    /// Makes actions of a piece's targets, with a pawn's promotions.
    #[inline(always)]
    pub fn hand_out(&self, piece: Piece, from: Square, mut targets: Set<R>, wanted: Wanted, sink: &mut impl Sink) {
        if piece.kind == PAWN {
            let zone = R::promotion_zone(piece.colour);
            let promoting = targets & (zone | self.rules.early_promotion_zone(piece.colour));
            if promoting.any() {
                for &kind in self.promotions(wanted == Wanted::All) {
                    sink.spread(Action::promotion(kind).starting(from), promoting);
                }
                targets &= !zone;
            }
        }
        sink.spread(Action::step(from), targets);
    }

    pub fn general_castlings(&self, scope: Scope<Set<R>>, sink: &mut impl Sink) {
        let Some(king) = (self.ours(KING) & R::Shape::rank_set(self.side, 0)).first() else { return };
        for rook in self.castling_rooks(king, scope.to).into_iter().filter(|_| scope.from.contains(king)) {
            let action = Action::of(Form::Castle).starting(king).ending(rook);
            if R::may_castle(self, king, rook) && self.is_safe(action) {
                sink.one(action);
            }
        }
    }

    fn general_drops(&self, allowed: Set<R>, is_risky: bool, sink: &mut impl Sink) {
        let held = R::Shape::kinds().map(|kind| kind.of(self.side)).filter(|&piece| self.in_hand(piece) > 0);
        let zones = held.fold(Set::<R>::EMPTY, |zones, piece| zones | R::drop_zone(piece));
        let squares = zones & allowed & self.board.vacant();
        self.drops(if is_risky { self.safe_drop_squares(squares) } else { squares }, sink);
    }

    /// The empty squares on which one more piece leaves the mover out of check.
    pub fn safe_drop_squares(&self, squares: Set<R>) -> Set<R> {
        let Some(king) = self.board.king(self.side) else { return squares };
        squares.retain(|to| R::attackers(self, king, !self.side, self.board.occupied() | SquareSet::of(to)).is_empty())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::board::Standard;
    use crate::game::{Game, Notation};

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    struct WithDrops;

    impl Rules for WithDrops {
        type Shape = Standard;
        const HANDS: Hands = Hands::Refilled;
    }

    #[test]
    fn both_generators_agree_on_the_chessmen() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..60 {
            let mut position = Position::start(WithDrops, false);
            for _ in 0..150 {
                for wanted in [Wanted::All, Wanted::Noisy] {
                    let (mut fast, mut general) = (Vec::<Action>::new(), Vec::<Action>::new());
                    position.orthodox_moves(Scope::of(wanted), &mut fast);
                    position.general_moves(position.side, Scope::of(wanted), &mut general);
                    fast.sort_by_key(|action| action.0);
                    general.sort_by_key(|action| action.0);
                    assert_eq!(fast, general, "{}", position.fen());
                }
                let Some(&action) = position.action_list().choose(&mut rng) else { break };
                position.play(action);
            }
        }
    }
}
