//! How a game ends.

use super::{Instance, Position};
use crate::board::{BISHOP, Colour, KNIGHT, Narrow, SquareSet};
use crate::game::{Game, Outcome, Phase};
use crate::variant::{DeadMaterial, Royalty, Value};

impl<I: Instance> Position<I> {
    #[inline(always)]
    pub(super) fn reached_goal(&self) -> Option<Outcome> {
        if (self.checks_needed[0] == 0) != (self.checks_needed[1] == 0) {
            return Some(Outcome::win(Colour::BOTH[usize::from(self.checks_needed[1] == 0)], "checks"));
        }
        if I::FIDE {
            return None;
        }
        if self.variant.king_loss.is_none() && self.variant.endings.is_empty() { None } else { self.other_goal() }
    }

    #[inline(never)]
    fn other_goal(&self) -> Option<Outcome> {
        let lost_king = self.variant.king_loss.and_then(|reason| self.lost_king(reason));
        let outcome = lost_king.or_else(|| self.variant.endings.iter().find_map(|ending| ending.outcome(self)))?;
        Some(self.overruled(outcome))
    }

    /// A result as the game's mechanics make it.
    pub(super) fn overruled(&self, outcome: Outcome) -> Outcome {
        self.variant.endings.iter().fold(outcome, |outcome, ending| ending.overrule(self, outcome))
    }

    /// A side that starts without a king cannot lose one.
    #[inline(always)]
    fn lost_king(&self, reason: &'static str) -> Option<Outcome> {
        let is_lost = |colour| !self.board.side(colour).intersects(self.kings()) && self.rules().has_king[colour];
        match [is_lost(Colour::White), is_lost(Colour::Black)] {
            [false, false] => None,
            [false, true] => Some(Outcome::win(Colour::White, reason)),
            [true, false] => Some(Outcome::win(Colour::Black, reason)),
            [true, true] => Some(Outcome::draw("both-kings")),
        }
    }

    pub(super) fn outcome_without_action(&self) -> Outcome {
        let values = &self.variant.values;
        let (value, reason) = match (self.royals_in_check(self.side).any(), values.checkmate, values.stalemate) {
            (true, Value::Win, _) => (Value::Win, "selfmate"),
            (true, value, _) => (value, "checkmate"),
            (false, _, Value::Loss) if self.rules().royalty != Royalty::Check => (Value::Loss, "no-move"),
            (false, _, value) => (value, "stalemate"),
        };
        self.overruled(value.for_side(self.side, reason))
    }

    #[inline]
    pub(super) fn claimable_draw(&self) -> Option<Outcome> {
        let reason = match self.clock >= self.rules().n_move_rule.limit {
            true => "fifty-moves",
            false if self.is_dead() => "material",
            false if I::CHESSMEN => return None,
            false => self.variant.endings.iter().find_map(|ending| ending.draw(self))?,
        };
        (self.phase() == Phase::Start).then(|| self.overruled(Outcome::draw(reason)))
    }

    /// No material is dead while a piece is in hand.
    #[inline(always)]
    fn is_dead(&self) -> bool {
        let others = self.board.occupied() ^ self.kings();
        let is_dead = match self.variant.dead_material {
            DeadMaterial::Never => false,
            DeadMaterial::BareKings => others.is_empty(),
            DeadMaterial::Fide => {
                let squares = others.narrow();
                let is_one_shade = !squares.intersects(Narrow::DARK) || !squares.intersects(!Narrow::DARK);
                others == self.board.all(BISHOP) && is_one_shade
                    || others == self.board.all(KNIGHT) && others.count() == 1
            }
        };
        is_dead && self.men() == self.board.occupied().count()
    }
}
