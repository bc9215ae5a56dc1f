//! What a move wins at once, and static exchange evaluation: what is left of that after the captures on its square.

use super::{Instance, Position};
use crate::board::{Kind, Square, SquareSet};
use crate::game::{Action, Form, Stakes};
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    /// A kind's worth in an exchange.
    #[inline(always)]
    pub fn see_value(&self, kind: Kind) -> i32 {
        self.variant.see_values[kind.index() % Kind::LIMIT]
    }

    /// What the mover gains when a square is cleared: less than nothing for a piece of its own.
    #[inline(always)]
    pub fn capture_value(&self, square: Square) -> i32 {
        let piece = self.board.piece_at(square);
        piece.map_or(0, |piece| self.see_value(piece.kind) * if piece.colour == self.side { -1 } else { 1 })
    }

    pub fn capture_values(&self, squares: I::Set) -> i32 {
        squares.into_iter().map(|square| self.capture_value(square)).sum()
    }

    #[inline(always)]
    pub(super) fn stakes_of(&self, action: Action) -> Stakes {
        match I::FIDE || self.variant.has_plain_stakes || self.is_plain_step(action) {
            true => self.board_move_stakes(action),
            false => self.judged_stakes(action),
        }
    }

    /// Whether a move is sure to win nothing, whatever mechanics the game has.
    #[inline(always)]
    fn is_plain_step(&self, action: Action) -> bool {
        action == Action::step(action.from()).ending(action.to())
            && !self.board.occupied().contains(action.to())
            && !self.variant.racers.contains(self.mover(action).kind)
            && !self.variant.captures_aside
    }

    #[inline(never)]
    fn judged_stakes(&self, action: Action) -> Stakes {
        if action.form() == Form::Choice {
            return Stakes::default();
        }
        let stakes = match self.owner(action) {
            Some(owner) => owner.stakes(self, action),
            None => self.board_move_stakes(action),
        };
        self.variant.judges.iter().fold(stakes, |stakes, judge| judge.stakes(self, action, stakes))
    }

    #[inline(always)]
    pub fn board_move_stakes(&self, action: Action) -> Stakes {
        match action.form() {
            Form::Castle | Form::Special | Form::Choice => Stakes::default(),
            Form::Drop => Stakes { gain: self.capture_value(action.to()), risk: self.see_value(action.kind()) },
            Form::Promotion => {
                let pawn = self.mover(action);
                let risk = self.see_value(action.kind());
                let is_ours = I::FIDE || (pawn.colour == self.side) != self.rules().promotion.changes_colour;
                let growth = (risk - self.see_value(pawn.kind)) * if is_ours { 1 } else { -1 };
                Stakes { gain: self.capture_value(self.victim_square(action)) + growth, risk }
            }
            _ => {
                let kind = self.mover(action).kind;
                // A royal king only goes where it cannot be taken.
                let is_royal = self.is_king(kind) && self.rules().royalty == Royalty::Check;
                let risk = if is_royal { 0 } else { self.see_value(kind) };
                Stakes { gain: self.capture_value(self.victim_square(action)), risk }
            }
        }
    }

    /// Both sides capture on the move's square with their cheapest piece, for as long as it pays.
    pub(super) fn exchange_nets(&self, action: Action, threshold: i32) -> bool {
        let Stakes { gain, risk } = self.stakes_of(action);
        let mut balance = gain - threshold - risk;
        if !self.variant.params.exchanges || gain < threshold || balance >= 0 {
            return gain >= threshold;
        }
        let to = action.to();
        let mut occupied = self.board.occupied() | SquareSet::of(to);
        if action.has_origin() {
            occupied = occupied.without(action.from());
        }
        let mut to_capture = !self.side;
        while balance < 0 {
            let attackers = self.attackers(to, to_capture, occupied) & occupied;
            let valued = attackers.into_iter().map(|from| (self.see_value(self.board.occupant(from).kind), from));
            let Some((value, from)) = valued.min() else { break };
            occupied = occupied.without(from);
            to_capture = !to_capture;
            balance = -balance - 1 - value;
        }
        to_capture != self.side
    }
}
