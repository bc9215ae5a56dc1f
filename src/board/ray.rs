//! Where a piece can go from one square, as sets of squares that the first piece in the way cuts short.

use super::betza::Hop;
use super::{Square, SquareSet, lines};

/// Squares in a straight line, open up to and including the first piece.
#[derive(Clone, Debug)]
pub struct Ray<B> {
    /// Must be empty for the ray to start: the way to the bend of a bent move, or the way of a lame leap.
    pub gate: B,
    pub squares: B,
    /// Those of its squares on which a move may end.
    pub targets: B,
    pub ascending: bool,
    pub hop: Hop,
}

impl<B: SquareSet> Ray<B> {
    /// Its squares on the near side of one, and that one.
    #[inline(always)]
    fn up_to_first(&self, squares: B, occupied: B) -> B {
        let blockers = squares & occupied;
        squares & if self.ascending { B::span(B::EMPTY, blockers) } else { B::span(blockers, B::EMPTY) }
    }

    #[inline(always)]
    fn open(&self, occupied: B) -> B {
        if self.gate.intersects(occupied) {
            return B::EMPTY;
        }
        let near = self.up_to_first(self.squares, occupied);
        self.targets
            & match self.hop {
                Hop::None => near,
                Hop::Beyond => self.up_to_first(self.squares ^ near, occupied),
                Hop::Behind => self.up_to_first(self.squares ^ near, B::FULL),
            }
    }
}

/// The parts of a rook's and a bishop's lines that a piece may use.
#[derive(Clone, Copy, Debug, Default)]
struct Slides<B> {
    straight: B,
    diagonal: B,
}

/// All the rays of one piece from one square.
#[derive(Clone, Debug, Default)]
pub struct Rays<B> {
    leaps: B,
    slides: Slides<B>,
    rare: Option<Box<RareRays<B>>>,
}

/// What few pieces have, kept apart so that the rest fits a cache line.
#[derive(Clone, Debug, Default)]
struct RareRays<B> {
    hops: Slides<B>,
    /// Each gate with the leaps that it bars.
    gated: Vec<(B, B)>,
    others: Vec<Ray<B>>,
}

impl<B: SquareSet> Rays<B> {
    /// `is_line` says that the ray goes square by square.
    pub fn add(&mut self, from: Square, ray: &Ray<B>, is_line: bool) {
        let is_leap = ray.hop == Hop::None && ray.squares.count() == 1;
        let is_slide = is_line && ray.gate.is_empty();
        let add_to = |slides: &mut Slides<B>| match lines::rook(from, B::EMPTY).intersects(ray.squares) {
            true => slides.straight |= ray.targets,
            false => slides.diagonal |= ray.targets,
        };
        match ray.hop {
            Hop::None if is_leap && ray.gate.is_empty() => self.leaps |= ray.targets,
            Hop::None if is_slide => add_to(&mut self.slides),
            Hop::Beyond if is_slide => add_to(&mut self.rare.get_or_insert_default().hops),
            _ if is_leap => {
                let gated = &mut self.rare.get_or_insert_default().gated;
                match gated.iter_mut().find(|(gate, _)| *gate == ray.gate) {
                    Some((_, leaps)) => *leaps |= ray.targets,
                    None => gated.push((ray.gate, ray.targets)),
                }
            }
            _ => self.rare.get_or_insert_default().others.push(ray.clone()),
        }
    }

    pub fn all_targets(&self) -> B {
        let usual = self.leaps | self.slides.straight | self.slides.diagonal;
        let Some(rare) = &self.rare else { return usual };
        let others = rare.gated.iter().map(|&(_, leaps)| leaps).chain(rare.others.iter().map(|ray| ray.targets));
        others.fold(usual | rare.hops.straight | rare.hops.diagonal, |all, some| all | some)
    }

    pub fn bytes(&self) -> usize {
        let rare = |rare: &RareRays<B>| size_of_val(rare) + size_of_val(&*rare.gated) + size_of_val(&*rare.others);
        size_of::<Self>() + self.rare.as_deref().map_or(0, rare)
    }

    #[inline(always)]
    pub fn open(&self, from: Square, occupied: B) -> B {
        let mut squares = self.leaps;
        if self.slides.straight.any() {
            squares |= self.slides.straight & lines::rook(from, occupied);
        }
        if self.slides.diagonal.any() {
            squares |= self.slides.diagonal & lines::bishop(from, occupied);
        }
        self.rare.as_ref().map_or(squares, |rare| squares | rare.open(from, occupied))
    }

    /// [`Rays::open`], given a rook's and a bishop's attacks from that square.
    #[inline(always)]
    pub fn open_along(&self, from: Square, occupied: B, [rook, bishop]: [B; 2]) -> B {
        let squares = self.leaps | self.slides.straight & rook | self.slides.diagonal & bishop;
        self.rare.as_ref().map_or(squares, |rare| squares | rare.open(from, occupied))
    }

    /// Whether a target is out of reach just if it is on a queen's line, behind a piece.
    pub fn are_blocked_only_on_lines(&self, from: Square) -> bool {
        self.rare.is_none() && !self.leaps.intersects(lines::queen(from, B::EMPTY) ^ lines::queen(from, B::FULL))
    }

    /// See [`Movement::ways`](super::Movement::ways).
    #[inline(always)]
    pub fn ways(&self, from: Square, target: Square, mut visit: impl FnMut(B, bool)) {
        if self.leaps.contains(target) {
            return visit(B::EMPTY, false);
        }
        if (self.slides.straight | self.slides.diagonal).contains(target) {
            visit(lines::between(from, target), false);
        }
        let Some(rare) = &self.rare else { return };
        if (rare.hops.straight | rare.hops.diagonal).contains(target) {
            visit(lines::between(from, target), true);
        }
        for &(gate, _) in rare.gated.iter().filter(|(_, leaps)| leaps.contains(target)) {
            visit(gate, false);
        }
        for ray in rare.others.iter().filter(|ray| ray.targets.contains(target)) {
            visit(ray.gate | ray.up_to_first(ray.squares, B::of(target)).without(target), ray.hop != Hop::None);
        }
    }
}

impl<B: SquareSet> RareRays<B> {
    #[inline(never)]
    fn open(&self, from: Square, occupied: B) -> B {
        let mut squares = B::EMPTY;
        if self.hops.straight.any() {
            let near = lines::rook(from, occupied);
            squares |= self.hops.straight & (lines::rook(from, occupied & !near) ^ near);
        }
        if self.hops.diagonal.any() {
            let near = lines::bishop(from, occupied);
            squares |= self.hops.diagonal & (lines::bishop(from, occupied & !near) ^ near);
        }
        for &(gate, leaps) in &self.gated {
            squares |= std::hint::select_unpredictable(gate.intersects(occupied), B::EMPTY, leaps);
        }
        self.others.iter().fold(squares, |squares, ray| squares | ray.open(occupied))
    }
}
