//! Finds the [`Motif`]s. Each side's are found on a board that is turned so that its pawns move up.

mod assault;
mod structure;
mod tactics;

use super::activity::Coverage;
use crate::board::{Bitboard, Colour, Grid, KING, Kind, Narrow, PAWN, SquareSet};
use crate::game::{Feature, Motif, Tally};
use crate::position::{Instance, Position};

const GRID: Grid = Grid::CHESS;
/// The ways in which our pawns and theirs move.
const UP: Colour = Colour::White;
const DOWN: Colour = Colour::Black;

/// One side's chessmen, and what they attack.
#[derive(Clone, Copy)]
struct Camp {
    men: [Narrow; 6],
    attacks: [Narrow; 6],
    all_men: Narrow,
    all_attacks: Narrow,
    /// Attacked by any piece but the king.
    guarded: Narrow,
    twice: Narrow,
    /// Zero where checks are not counted.
    checks_needed: u8,
}

impl Camp {
    #[inline(always)]
    fn of(&self, kind: Kind) -> Narrow {
        self.men[kind.index()]
    }

    #[inline(always)]
    fn attacks_of(&self, kind: Kind) -> Narrow {
        self.attacks[kind.index()]
    }

    #[inline(always)]
    fn officers(&self) -> Narrow {
        self.all_men ^ self.of(PAWN) ^ self.of(KING)
    }

    #[inline(always)]
    fn turned(&self) -> Camp {
        Camp {
            men: self.men.map(turned),
            attacks: self.attacks.map(turned),
            all_men: turned(self.all_men),
            all_attacks: turned(self.all_attacks),
            guarded: turned(self.guarded),
            twice: turned(self.twice),
            checks_needed: self.checks_needed,
        }
    }
}

/// The board as one side sees it.
struct View<'a, T> {
    ours: Camp,
    theirs: Camp,
    us: Colour,
    is_our_move: bool,
    tally: &'a mut T,
}

impl<T: Tally> View<'_, T> {
    #[inline(always)]
    fn note(&mut self, motif: Motif, case: usize, amount: u32) {
        self.tally.add(self.us, Feature::Motif(motif, case), amount as i32);
    }

    #[inline(always)]
    fn note_all(mut self) {
        self.note_tactics();
        self.note_structure();
        self.note_assault();
    }

    #[inline(always)]
    fn occupied(&self) -> Narrow {
        self.ours.all_men | self.theirs.all_men
    }

    /// The squares that our pawns can step to.
    #[inline(always)]
    fn pushes(&self) -> Narrow {
        let steps = GRID.ahead(UP, self.ours.of(PAWN)) & !self.occupied();
        steps | GRID.ahead(UP, steps & ranks(3, 3)) & !self.occupied()
    }
}

#[inline(always)]
fn turned(Bitboard([squares]): Narrow) -> Narrow {
    Bitboard([squares.swap_bytes()])
}

/// The ranks from `first` to `last`, counted from 1.
#[inline(always)]
const fn ranks(first: u32, last: u32) -> Narrow {
    Bitboard([u64::MAX << (8 * (first - 1)) & u64::MAX >> (8 * (8 - last))])
}

impl<I: Instance> Position<I> {
    #[inline(always)]
    pub(super) fn motifs(&self, coverage: &[Coverage<I>; 2], tally: &mut impl Tally) {
        let (white, black) = (self.camp(Colour::White, coverage), self.camp(Colour::Black, coverage));
        let is_our_move = self.side == Colour::White;
        View { ours: white, theirs: black, us: Colour::White, is_our_move, tally }.note_all();
        View { ours: black.turned(), theirs: white.turned(), us: Colour::Black, is_our_move: !is_our_move, tally }
            .note_all();
    }

    #[inline(always)]
    fn camp(&self, colour: Colour, coverage: &[Coverage<I>; 2]) -> Camp {
        let kinds = [0, 1, 2, 3, 4, 5].map(Kind);
        Camp {
            men: kinds.map(|kind| self.board.pieces(colour, kind).narrow()),
            attacks: kinds.map(|kind| coverage[colour].by(kind).narrow()),
            all_men: self.board.side(colour).narrow(),
            all_attacks: coverage[colour].with_king().narrow(),
            guarded: coverage[colour].all.narrow(),
            twice: coverage[colour].twice.narrow(),
            checks_needed: self.checks_needed[colour],
        }
    }
}

#[cfg(test)]
mod tests;
