//! One side's chessmen as a few bitboards, with no key or mailbox to keep up.

use crate::board::{BISHOP, Bitboard, Colour, Grid, KNIGHT, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet, lookup};
use crate::position::{Instance, Position};

pub const GRID: Grid = Grid::CHESS;
const THIRD_RANKS: [Narrow; 2] = [Bitboard([0xff << 16]), Bitboard([0xff << 40])];
const END_RANKS: Narrow = Bitboard([0xff | 0xff << 56]);

/// By how they attack, so a queen is among both kinds of slider.
#[derive(Clone, Copy)]
pub struct Men {
    pub colour: Colour,
    pub king: Square,
    pub all: Narrow,
    pub pawns: Narrow,
    pub knights: Narrow,
    pub diagonal: Narrow,
    pub straight: Narrow,
}

impl Men {
    #[inline(always)]
    pub fn of<I: Instance>(position: &Position<I>, colour: Colour) -> Option<Men> {
        let men = |kind| position.board.pieces(colour, kind).narrow();
        Some(Men {
            colour,
            king: position.king(colour)?,
            all: position.board.side(colour).narrow(),
            pawns: men(PAWN),
            knights: men(KNIGHT),
            diagonal: men(BISHOP) | men(QUEEN),
            straight: men(ROOK) | men(QUEEN),
        })
    }

    #[inline(always)]
    fn map(&self, change: impl Fn(Narrow) -> Narrow) -> Men {
        let (all, pawns, knights) = (change(self.all), change(self.pawns), change(self.knights));
        Men { all, pawns, knights, diagonal: change(self.diagonal), straight: change(self.straight), ..*self }
    }

    #[inline(always)]
    pub fn moved(&self, from: Square, to: Square) -> Men {
        let path = Narrow::of(from) | Narrow::of(to);
        let king = if self.king == from { to } else { self.king };
        Men { king, ..self.map(|men| if men.contains(from) { men ^ path } else { men }) }
    }

    #[inline(always)]
    pub fn without(&self, square: Square) -> Men {
        self.map(|men| men.without(square))
    }

    #[inline(always)]
    pub fn officers_on(&self, target: Square, occupied: Narrow) -> Narrow {
        lookup::knight(target) & self.knights
            | lookup::bishop(target, occupied) & self.diagonal
            | lookup::rook(target, occupied) & self.straight
    }

    /// The king is left out.
    #[inline(always)]
    pub fn attackers(&self, target: Square, occupied: Narrow) -> Narrow {
        self.officers_on(target, occupied) | GRID.diagonally_ahead(!self.colour, Narrow::of(target)) & self.pawns
    }

    #[inline(always)]
    pub fn attack(&self, target: Square, occupied: Narrow) -> bool {
        (self.attackers(target, occupied) | self.king_beside(target)).any()
    }

    #[inline(always)]
    pub fn king_beside(&self, target: Square) -> Narrow {
        lookup::king(target) & Narrow::of(self.king)
    }

    #[inline(always)]
    pub fn have_promoted(&self) -> bool {
        self.pawns.intersects(END_RANKS)
    }

    /// Where these pawns can go, short of promotion.
    #[inline(always)]
    pub fn pawn_moves(&self, pawns: Narrow, occupied: Narrow) -> Narrow {
        let steps = GRID.ahead(self.colour, pawns) & !occupied;
        let double_steps = GRID.ahead(self.colour, steps & THIRD_RANKS[self.colour]) & !occupied;
        (steps | double_steps | GRID.diagonally_ahead(self.colour, pawns) & occupied & !self.all) & !END_RANKS
    }

    /// The pawn that can step to an empty square.
    #[inline(always)]
    pub fn pusher(&self, to: Square, occupied: Narrow) -> Narrow {
        let behind = GRID.ahead(!self.colour, Narrow::of(to));
        (behind | GRID.ahead(!self.colour, behind & THIRD_RANKS[self.colour] & !occupied)) & self.pawns
    }

    /// The squares that any one of them can go to, or guards.
    #[inline(always)]
    pub fn reach(&self, from: Square, occupied: Narrow) -> Narrow {
        let if_among = |men: Narrow, squares| if men.contains(from) { squares } else { Narrow::EMPTY };
        self.pawn_moves(self.pawns & Narrow::of(from), occupied)
            | if_among(self.knights, lookup::knight(from))
            | if_among(self.diagonal, lookup::bishop(from, occupied))
            | if_among(self.straight, lookup::rook(from, occupied))
            | if_among(Narrow::of(self.king), lookup::king(from))
    }
}
