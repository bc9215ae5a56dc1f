//! Repetitions, and the other ends that depend on how a game has gone.

use super::annex::REMEMBERED;
use super::{Instance, Position};
use crate::board::{Colour, SquareSet};
use crate::game::{Counter, Game, Outcome, Phase};

/// The states at the starts of the last turns, up to the present one.
#[derive(Clone, Copy)]
pub struct Past<'a, I: Instance>(&'a [&'a Position<I>]);

impl<'a, I: Instance> Past<'a, I> {
    pub fn now(self) -> &'a Position<I> {
        self.0[self.0.len() - 1]
    }

    /// The state so many turns ago, if it is known.
    pub fn ago(self, turns: usize) -> Option<&'a Position<I>> {
        self.0.iter().rev().nth(turns).copied()
    }

    /// Whether the side that was to move so many turns ago was in check.
    pub fn was_check(self, turns: usize) -> bool {
        self.ago(turns).is_some_and(|state| state.is_checked(state.side))
    }
}

impl<I: Instance> Position<I> {
    pub(super) fn claimable_end(&self, turns: &[&Self]) -> Option<Outcome> {
        if self.phase() != Phase::Start {
            return None;
        }
        let past = Past(turns);
        let endings = &self.variant.endings;
        let uncounted = endings.iter().map(|ending| ending.uncounted_moves(past)).sum();
        (endings.iter().find_map(|ending| ending.claim(past)))
            .or_else(|| self.completed_repetition(past))
            .or_else(|| Position { clock: self.clock.saturating_sub(uncounted), ..*self }.draw())
    }

    /// As in Fairy-Stockfish, a straight double step that nothing can capture makes no difference, though a FEN keeps it.
    fn repetition_key(&self) -> u64 {
        let is_straight = self.grid().ahead(self.side, self.en_passant).intersects(self.en_passant);
        let is_idle = is_straight && self.en_passant.count() == 2 && self.has_long_en_passant() && {
            let mut captures = Counter(0);
            self.en_passant_captures(SquareSet::FULL, &mut captures);
            captures.0 == 0
        };
        if is_idle { self.for_side(self.side).key() } else { self.key() }
    }

    fn completed_repetition(&self, past: Past<I>) -> Option<Outcome> {
        let key = self.repetition_key();
        let mut occurrences = past.0.iter().rev().enumerate().filter(|(_, state)| state.repetition_key() == key);
        let (turns, _) = occurrences.nth(self.variant.values.occurrences? - 1)?;
        Some(self.outcome_of_repetition(past, turns))
    }

    fn outcome_of_repetition(&self, past: Past<I>, turns: usize) -> Outcome {
        let special = self.variant.endings.iter().find_map(|ending| ending.repetition(past, turns));
        self.overruled(special.unwrap_or_else(|| self.usual_repetition()))
    }

    fn usual_repetition(&self) -> Outcome {
        let values = &self.variant.values;
        values.repetition.for_side(if values.is_repetition_absolute { Colour::White } else { self.side }, "repetition")
    }

    /// The search keeps no states. But this one is where the cycle began, so its last moves lead round it again.
    pub(super) fn outcome_of_cycle(&self, turns: usize) -> Outcome {
        match self.variant.judges_cycles.then(|| self.replayed(turns)).flatten() {
            Some(states) => self.outcome_of_repetition(Past(&states.iter().collect::<Vec<_>>()), turns),
            None => self.overruled(self.usual_repetition()),
        }
    }

    fn replayed(&self, turns: usize) -> Option<Vec<Self>> {
        if turns > REMEMBERED || self.variant.steps.len() > 1 || self.variant.turn.moves > 1 {
            return None;
        }
        let mut states = vec![*self];
        for back in (0..turns).rev() {
            let state = states.last()?;
            // In fog, a state may have been made up after its last moves.
            let action = self.recent_move(back).filter(|action| state.action_list().contains(action))?;
            states.push(state.after(action));
        }
        Some(states)
    }
}
