//! Where a piece can go from one square, as sets of squares that the first piece in the way cuts short.

use super::{Square, SquareSet, lookup};

/// Squares in a straight line, open up to and including the first piece.
#[derive(Clone, Debug)]
pub struct Ray<B> {
    /// Must be empty for the ray to start: the way to the bend of a bent move.
    pub gate: B,
    pub squares: B,
    pub ascending: bool,
    pub hops: bool,
}

impl<B: SquareSet> Ray<B> {
    #[inline(always)]
    fn beyond_first(&self, squares: B, occupied: B) -> B {
        let blockers = squares & occupied;
        match self.ascending {
            true => blockers.first().map_or(B::EMPTY, |first| (squares & !B::below(first)).without(first)),
            false => blockers.last().map_or(B::EMPTY, |first| squares & B::below(first)),
        }
    }

    #[inline(always)]
    fn open(&self, occupied: B) -> B {
        if self.gate.intersects(occupied) {
            return B::EMPTY;
        }
        let squares = if self.hops { self.beyond_first(self.squares, occupied) } else { self.squares };
        squares ^ self.beyond_first(squares, occupied)
    }
}

/// All the rays of one piece from one square.
#[derive(Clone, Debug, Default)]
pub struct Rays<B> {
    leaps: B,
    /// Up to 8×8, plain slides are the parts of a rook's and a bishop's look-up that the piece may use.
    straight: B,
    diagonal: B,
    others: Vec<Ray<B>>,
}

impl<B: SquareSet> Rays<B> {
    pub fn add(&mut self, from: Square, ray: &Ray<B>) {
        let is_plain = ray.gate.is_empty() && !ray.hops;
        let is_slide = is_plain && B::STRIDE == 8 && ray.squares.narrow().intersects(lookup::king(from));
        if is_plain && ray.squares.count() == 1 {
            self.leaps |= ray.squares;
        } else if is_slide && ray.squares.narrow().intersects(lookup::rook_rays(from)) {
            self.straight |= ray.squares;
        } else if is_slide {
            self.diagonal |= ray.squares;
        } else {
            self.others.push(ray.clone());
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.others.capacity() * size_of::<Ray<B>>()
    }

    #[inline(always)]
    pub fn open(&self, from: Square, occupied: B) -> B {
        let mut squares = self.leaps;
        if B::STRIDE == 8 && self.straight.any() {
            squares |= self.straight & B::widen(lookup::rook(from, occupied.narrow()));
        }
        if B::STRIDE == 8 && self.diagonal.any() {
            squares |= self.diagonal & B::widen(lookup::bishop(from, occupied.narrow()));
        }
        if self.others.is_empty() { squares } else { squares | self.open_others(occupied) }
    }

    #[inline(never)]
    fn open_others(&self, occupied: B) -> B {
        self.others.iter().fold(B::EMPTY, |squares, ray| squares | ray.open(occupied))
    }
}
