//! What a move wins at once, and what is left of that after the captures on its square.

use crate::board::{KING, Kind, PAWN, Square, SquareSet};
use crate::game::{Action, Form, Stakes};
use crate::rules::{King, Position, Rules};

impl<R: Rules> Position<R> {
    /// A kind's worth in an exchange.
    #[inline(always)]
    pub fn price(&self, kind: Kind) -> i32 {
        if kind == KING && R::KING != King::Ordinary { Stakes::GAME } else { self.rules.worth(kind) }
    }

    /// What the mover gains when a square is cleared: less than nothing for a piece of its own.
    #[inline(always)]
    pub fn booty(&self, square: Square) -> i32 {
        self.board
            .piece_at(square)
            .map_or(0, |piece| self.price(piece.kind) * if piece.colour == self.side { -1 } else { 1 })
    }

    #[inline(always)]
    pub fn usual_stakes(&self, action: Action) -> Stakes {
        match action.form() {
            Form::Castle | Form::Special | Form::Choice => Stakes::default(),
            Form::Drop => Stakes { gain: self.booty(action.to()), risk: self.price(action.kind()) },
            Form::Promotion => {
                let risk = self.price(action.kind());
                let sign = R::promoted(self.mover(action).colour, action.kind()).colour.sign() * self.side.sign();
                Stakes { gain: self.booty(self.victim_square(action)) + sign * (risk - self.price(PAWN)), risk }
            }
            _ => {
                let kind = self.mover(action).kind;
                // A royal king only goes where it cannot be taken.
                let risk = if kind == KING && R::KING == King::Royal { 0 } else { self.price(kind) };
                Stakes { gain: self.booty(self.victim_square(action)), risk }
            }
        }
    }

    /// Both sides capture on the move's square with their cheapest piece, for as long as it pays.
    pub(super) fn exchange_nets(&self, action: Action, threshold: i32) -> bool {
        let Stakes { gain, risk } = R::stakes(self, action);
        let mut balance = gain - threshold - risk;
        if !R::HABITS.exchanges || gain < threshold || balance >= 0 {
            return gain >= threshold;
        }
        let to = action.to();
        let mut occupied = self.board.occupied() | SquareSet::of(to);
        if action.has_origin() {
            occupied = occupied.without(action.from());
        }
        let mut to_capture = !self.side;
        while balance < 0 {
            let attackers = R::attackers(self, to, to_capture, occupied) & occupied;
            let priced = attackers.into_iter().map(|from| (self.price(self.board.occupant(from).kind), from));
            let Some((price, from)) = priced.min() else { break };
            (occupied, to_capture, balance) = (occupied.without(from), !to_capture, -balance - 1 - price);
        }
        to_capture != self.side
    }
}
