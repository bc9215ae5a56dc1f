//! Generates legal moves: those of the board, then those that mechanics add, less those that filters take away.

mod castling;
mod drops;
mod en_passant;
mod general;
mod king_guard;
mod orthodox;
mod pawns;
mod promotion;

use super::{Instance, MoveList, Position};
use crate::board::SquareSet;
use crate::cpu::at_full_speed;
use crate::game::{Action, Counter, Sink, Wanted};
use crate::variant::Royalty;

/// Narrows the moves that are generated.
#[derive(Clone, Copy, Debug)]
pub struct Scope<B> {
    /// The squares whose pieces may move.
    pub from: B,
    pub drops: bool,
    pub wanted: Wanted,
}

impl<B: SquareSet> Scope<B> {
    #[inline(always)]
    pub fn of(wanted: Wanted) -> Self {
        Scope { from: B::FULL, drops: true, wanted }
    }

    /// Only the moves of the pieces on these squares.
    #[inline(always)]
    pub fn starting(self, from: B) -> Self {
        Scope { from, drops: false, ..self }
    }
}

impl<I: Instance> Position<I> {
    /// The mover's steps, captures, promotions, castlings and drops that leave its king safe.
    #[inline(never)]
    pub fn board_moves(&self, scope: Scope<I::Set>, sink: &mut impl Sink) {
        at_full_speed!(self.choose_generator(scope, sink));
    }

    #[inline(always)]
    fn choose_generator(&self, scope: Scope<I::Set>, sink: &mut impl Sink) {
        let has_compounds = I::Set::CAPACITY == 64 && self.variant.compounds.is_some();
        if I::FIDE || (I::CHESSMEN || has_compounds) && self.is_orthodox() {
            self.orthodox_moves(scope, sink);
        } else if I::CHESSMEN && self.is_orthodox_without_check() {
            self.unchecked_moves(scope, sink);
        } else {
            self.general_moves(self.side, scope, sink);
        }
    }

    #[inline(always)]
    fn is_orthodox(&self) -> bool {
        let variant = self.variant;
        variant.moves_as_in_chess[self.side]
            && variant.rules.royalty == Royalty::Check
            && variant.effects.is_empty()
            && variant.reaches.iter().all(|reach| reach.is_idle(self))
    }

    #[inline(always)]
    fn is_orthodox_without_check(&self) -> bool {
        let variant = self.variant;
        variant.moves_as_in_chess[self.side]
            && variant.rules.royalty != Royalty::Check
            && variant.reaches.iter().all(|reach| reach.moved_kinds(self).is_empty())
    }

    pub fn board_move_list(&self, scope: Scope<I::Set>) -> Vec<Action> {
        let mut list = Vec::with_capacity(64);
        self.board_moves(scope, &mut list);
        list
    }

    pub fn count_board_moves(&self, scope: Scope<I::Set>) -> u64 {
        let mut counter = Counter(0);
        self.board_moves(scope, &mut counter);
        counter.0
    }

    pub fn count_drops(&self) -> u64 {
        self.count_board_moves(Scope { from: SquareSet::EMPTY, ..Scope::of(Wanted::All) })
    }

    /// The moves that the mover may make, whatever step of the turn is due.
    pub fn legal_moves(&self, wanted: Wanted, list: &mut MoveList) {
        if wanted == Wanted::Noisy && self.variant.filters_compare_moves {
            self.filtered_moves(Wanted::All, self.variant.filters.len(), list);
            list.retain(|action| action.promotes() || self.victims(action).any());
        } else {
            self.filtered_moves(wanted, self.variant.filters.len(), list);
        }
    }

    /// How many [`Position::legal_moves`] there are. They are listed only if a filter has work to do.
    pub(super) fn count_legal_moves(&self) -> u64 {
        let filters = &self.variant.filters;
        let Some(last) = filters.iter().rposition(|filter| !filter.is_idle(self)) else {
            if let [only] = self.variant.extra_moves[..]
                && let Some(count) = only.count_with_board_moves(self)
            {
                return count;
            }
            let board_moves = self.count_board_moves(Scope::of(Wanted::All));
            return self.variant.extra_moves.iter().fold(board_moves, |count, extra| count + extra.count(self, count));
        };
        let is_alone = filters[..last].iter().all(|filter| filter.is_idle(self));
        if let Some(count) = is_alone.then(|| filters[last].count_unlisted(self)).flatten() {
            return count;
        }
        MoveList::with_scratch(|list| {
            self.filtered_moves(Wanted::All, last, list);
            filters[last].count(self, list)
        })
    }

    /// The moves that pass the first so many filters.
    pub fn filtered_moves(&self, wanted: Wanted, filters: usize, list: &mut MoveList) {
        self.board_moves(Scope::of(wanted), list.stack());
        self.variant.extra_moves.iter().for_each(|extra| extra.add(self, wanted, list));
        for filter in self.variant.filters[..filters].iter().filter(|filter| !filter.is_idle(self)) {
            filter.apply(self, wanted, list);
        }
    }

    /// A fresh list of [`Position::filtered_moves`].
    pub fn moves_passing(&self, filters: usize) -> Vec<Action> {
        let mut list = Vec::with_capacity(64);
        self.filtered_moves(Wanted::All, filters, &mut MoveList::after(&mut list));
        list
    }

    pub fn legal_move_list(&self) -> Vec<Action> {
        self.moves_passing(self.variant.filters.len())
    }

    pub fn has_unfiltered_move(&self) -> bool {
        self.count_board_moves(Scope::of(Wanted::All)) > 0
            || !self.variant.extra_moves.is_empty() && !self.moves_passing(0).is_empty()
    }

    pub fn has_legal_move(&self) -> bool {
        if self.variant.filters.is_empty() { self.has_unfiltered_move() } else { self.count_legal_moves() > 0 }
    }
}
