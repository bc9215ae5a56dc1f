//! Runs a turn: a short script of steps around a move, once for each move of the turn.

use super::{Instance, MoveList, Position};
use crate::board::{Colour, SquareSet};
use crate::game::{Action, Form, Phase, Wanted};
use crate::mechanics::Step;

impl<I: Instance> Position<I> {
    /// None when a plain move is due.
    #[inline(always)]
    pub fn current_step(&self) -> Option<&'static dyn Step<I>> {
        if I::FIDE { None } else { self.variant.steps[usize::from(self.step)] }
    }

    /// The phase of a step that comes no later than its move.
    #[inline(always)]
    pub fn phase_before_move(&self) -> Phase {
        if I::FIDE || self.step == 0 && self.moves_made == 0 { Phase::Start } else { Phase::Moving }
    }

    pub fn is_at_step(&self, step: &dyn Step<I>) -> bool {
        self.current_step().is_some_and(|current| std::ptr::addr_eq(current, step))
    }

    pub fn go_to_step(&mut self, step: &dyn Step<I>) {
        let is_it = |known: &Option<&dyn Step<I>>| known.is_some_and(|known| std::ptr::addr_eq(known, step));
        self.step = self.variant.steps.iter().position(is_it).expect("a mechanic has added its steps") as u8;
    }

    /// Whether the step that is due comes after its move.
    pub fn has_just_moved(&self) -> bool {
        self.step > self.variant.turn.move_step
    }

    /// The side that has made the last move.
    #[inline(always)]
    pub fn latest_mover(&self) -> Colour {
        if self.moves_made > 0 || self.has_just_moved() { self.side } else { !self.side }
    }

    #[inline]
    pub fn moves_this_turn(&self) -> u8 {
        let is_first_turn = self.move_number == 1 && self.side == Colour::White;
        if is_first_turn { self.variant.turn.first_turn_moves } else { self.variant.turn.moves }
    }

    pub(super) fn step_actions(&self, wanted: Wanted, list: &mut MoveList) {
        match self.current_step() {
            Some(step) => step.actions(self, wanted, list),
            None => self.legal_moves(wanted, list),
        }
    }

    #[inline(never)]
    pub(super) fn count_step_actions(&self) -> u64 {
        match self.current_step() {
            Some(step) => MoveList::count(&mut |list| step.actions(self, Wanted::All, list)),
            None => self.count_legal_moves(),
        }
    }

    #[inline(never)]
    pub(super) fn play_step(&mut self, before: &Self, action: Action) {
        match self.current_step() {
            Some(step) => step.play(self, action),
            None => self.play_move_step_from(before, action),
        }
    }

    /// Plays a move, and goes on to what follows it in the turn.
    pub fn play_move_step(&mut self, action: Action) {
        let before = *self;
        self.play_move_step_from(&before, action);
    }

    #[inline(always)]
    fn play_move_step_from(&mut self, before: &Self, action: Action) {
        // Only one capture en passant leaves another open.
        let still_open =
            if action.form() == Form::EnPassant { self.en_passant.without(action.to()) } else { SquareSet::EMPTY };
        self.play_move_from(before, action);
        self.step = self.variant.turn.move_step;
        self.advance(still_open);
    }

    /// Goes on to the next step that is due.
    pub fn finish_step(&mut self) {
        self.advance(SquareSet::EMPTY);
    }

    fn advance(&mut self, still_open: I::Set) {
        self.step += 1;
        while let Some(step) = self.variant.steps.get(usize::from(self.step)) {
            if step.is_none_or(|step| step.is_due(self)) {
                return;
            }
            self.step += 1;
        }
        if self.variant.turn.moves == 1 { self.end_turn() } else { self.finish_one_of_several(still_open) }
    }

    /// By the Marseillais custom a check ends the turn, and a pawn that has not moved on stays open to en passant.
    fn finish_one_of_several(&mut self, still_open: I::Set) {
        // Only the last of the turn's long first moves can be told from the squares that it has crossed.
        let is_open_later = !self.has_long_en_passant();
        if self.skipped.any() {
            self.skipped &= self.skippable(self.side);
        }
        if is_open_later {
            self.skipped |= self.en_passant;
        }
        self.moves_made += 1;
        if self.moves_made >= self.moves_this_turn() || self.is_checked(!self.side) {
            self.en_passant |= self.skipped;
            self.end_turn();
        } else {
            self.step = 0;
            self.en_passant = if is_open_later { still_open } else { SquareSet::EMPTY };
            self.forget_idle_en_passant();
        }
    }

    #[inline(always)]
    pub fn end_turn(&mut self) {
        if !I::FIDE {
            self.variant.trackers.iter().for_each(|tracker| tracker.after_turn(self));
            self.step = 0;
            self.moves_made = 0;
            self.skipped = SquareSet::EMPTY;
        }
        self.move_number = self.move_number.saturating_add(u32::from(self.side == Colour::Black));
        self.side = !self.side;
        self.forget_idle_en_passant();
    }
}
