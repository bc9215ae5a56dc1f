//! What pawns do beyond their Betza moves: they move all at once, and further on their first move.

use super::king_guard::KingGuard;
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form, Sink, Wanted};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    /// Pawns of chess that neither promote nor shield their king move all at once, by shifting their bitboard.
    #[inline(always)]
    pub(super) fn plain_pawn_moves(
        &self,
        colour: Colour,
        pawns: I::Set,
        allowed: I::Set,
        prey: I::Set,
        sink: &mut impl Sink,
    ) {
        let forward = colour.sign() * I::Set::STRIDE;
        let fronts = self.grid().ahead(colour, pawns);
        let inner = !self.grid().file_set::<I::Set>(0);
        let step = Action::of(Form::Step);
        sink.parallel(step, (fronts & inner).shifted(-1) & prey & allowed, forward - 1);
        sink.parallel(step, fronts.shifted(1) & inner & prey & allowed, forward + 1);
        sink.parallel(step, fronts & self.vacant() & allowed, forward);
    }

    /// Where the double steps of these pawns lead, if the square itself is free.
    #[inline(always)]
    pub fn double_step_ends(&self, colour: Colour, pawns: I::Set) -> I::Set {
        let pawns = pawns & SquareSet::from_region(&self.rules().double_step_zone[colour]);
        self.grid().ahead(colour, self.grid().ahead(colour, pawns) & self.vacant())
    }

    #[inline(always)]
    pub(super) fn double_steps(&self, colour: Colour, movers: I::Set, guard: &KingGuard<I::Set>, sink: &mut impl Sink) {
        let Some(pawn) = self.roles().pawn.map(|pawn| pawn.of(colour)) else { return };
        let table = self.variant.table(pawn);
        let pawns = self.pawns(colour) & movers;
        let step = 2 * colour.sign() * I::Set::STRIDE;
        let ends = self.double_step_ends(colour, pawns) & self.vacant() & table.region;
        let is_simple = !self.variant.pawn_leaps_two && self.variant.reaches.is_empty();
        let doubtful = if is_simple { guard.suspects.shifted(step) | table.near_special } else { SquareSet::FULL };
        sink.parallel(Action::of(Form::DoubleStep), ends & !doubtful & guard.open, step);
        for to in ends & doubtful {
            self.double_step(to.plus(-step), to, guard, sink);
        }
    }

    #[inline(never)]
    fn double_step(&self, from: Square, to: Square, guard: &KingGuard<I::Set>, sink: &mut impl Sink) {
        let pawn = self.board.occupant(from);
        // Where a pawn's own move and its double step are spelt alike, it is the former.
        if !self.variant.pawn_leaps_two || !self.targets(pawn, from, SquareSet::EMPTY).contains(to) {
            let targets = self.guarded(guard, from, SquareSet::of(to));
            self.hand_out_as(Action::of(Form::DoubleStep).starting(from), pawn, targets, Wanted::All, sink);
        }
    }

    /// The pawn's triple step, and the moves that Betza's `i` gives other pieces.
    #[inline(never)]
    pub(super) fn initial_moves(
        &self,
        colour: Colour,
        movers: I::Set,
        guard: &KingGuard<I::Set>,
        sink: &mut impl Sink,
    ) {
        for piece in self.roles().kinds().map(|kind| kind.of(colour)) {
            let Some(initial) = self.variant.table(piece).initial else { continue };
            for from in self.board.pieces(colour, piece.kind) & movers {
                let targets = initial.steps(colour, from, self.obstacles()) & self.vacant();
                if targets.any() {
                    let targets = targets & !self.targets(piece, from, SquareSet::EMPTY);
                    // The guard knows only the squares of the king's usual moves.
                    let targets = match self.is_king(piece.kind) {
                        true => targets.retain(|to| self.is_safe(Action::step(from).ending(to))),
                        false => self.guarded(guard, from, targets),
                    };
                    self.hand_out_as(Action::of(Form::DoubleStep).starting(from), piece, targets, Wanted::All, sink);
                }
            }
        }
    }
}
