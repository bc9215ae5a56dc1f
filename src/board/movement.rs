//! Attack tables for one kind of piece, compiled from Betza routes.

use std::iter::successors;

use super::betza::{self, Leap, Route};
use super::{Colour, Shape, Square, SquareSet, lookup};

/// Squares in a straight line, open up to and including the first piece.
#[derive(Clone, Debug)]
struct Ray<B> {
    /// Must be empty for the ray to start: the way to the bend of a bent move.
    gate: B,
    squares: B,
    ascending: bool,
    hops: bool,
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

/// Where a piece can go from one square.
#[derive(Clone, Debug, Default)]
struct Reach<B> {
    leaps: B,
    /// Up to 8×8, plain slides are the parts of a rook's and a bishop's look-up that the piece may use.
    straight: B,
    diagonal: B,
    rays: Vec<Ray<B>>,
}

impl<B: SquareSet> Reach<B> {
    #[inline(always)]
    fn open(&self, from: Square, occupied: B) -> B {
        let mut squares = self.leaps;
        if self.straight.any() {
            squares |= self.straight & B::widen(lookup::rook(from, occupied.narrow()));
        }
        if self.diagonal.any() {
            squares |= self.diagonal & B::widen(lookup::bishop(from, occupied.narrow()));
        }
        if self.rays.is_empty() { squares } else { squares | self.open_rays(occupied) }
    }

    #[inline(never)]
    fn open_rays(&self, occupied: B) -> B {
        self.rays.iter().fold(B::EMPTY, |squares, ray| squares | ray.open(occupied))
    }
}

#[derive(Clone, Debug, Default)]
struct Entry<B> {
    steps: Reach<B>,
    captures: Reach<B>,
    /// The squares from which the piece might capture here, on some board.
    sources: B,
}

#[derive(Clone, Debug)]
pub struct Movement<S: Shape> {
    entries: Vec<[Entry<S::Set>; 2]>,
    /// Whether it steps and captures in different ways, as a pawn does.
    divergent: bool,
    hops: bool,
}

impl<S: Shape> Movement<S> {
    pub fn none() -> Self {
        Movement { entries: vec![Default::default(); S::Set::CAPACITY], divergent: false, hops: false }
    }

    /// Compiles Betza text that is part of the program.
    pub fn of(betza: &str) -> Self {
        Self::none().and_where(betza, |_, _| true)
    }

    /// Adds moves that start on the files and ranks of a zone. Ranks count from 0 at the mover's side.
    pub fn and_where(self, betza: &str, zone: impl Fn(i32, i32) -> bool) -> Self {
        self.and_routes(&betza::parse(betza).expect("built-in Betza text is valid"), zone)
    }

    pub fn and_routes(mut self, routes: &[Route], zone: impl Fn(i32, i32) -> bool) -> Self {
        for colour in Colour::BOTH {
            for from in S::AREA.retain(|from| zone(S::file(from), S::own_rank(colour, from))) {
                for route in routes {
                    self.add_route(colour, from, route);
                }
            }
        }
        self
    }

    /// Adds moves and captures along paths that may turn anywhere, the same for both colours.
    pub fn and_paths(mut self, paths: impl Fn(Square) -> Vec<Vec<Square>>) -> Self {
        for (from, path) in S::AREA.into_iter().flat_map(|from| paths(from).into_iter().map(move |path| (from, path))) {
            let steps: Vec<(Square, Square)> = [from].iter().chain(&path).copied().zip(path.iter().copied()).collect();
            let mut gate = S::Set::EMPTY;
            for leg in steps.chunk_by(|&(a, b), &(c, d)| S::vector(a, b) == S::vector(c, d)) {
                let ray = Ray {
                    gate,
                    squares: leg.iter().map(|&(_, to)| to).collect(),
                    ascending: leg[0].0 < leg[0].1,
                    hops: false,
                };
                gate |= ray.squares;
                Colour::BOTH.into_iter().for_each(|colour| self.add_ray(colour, from, ray.clone(), true, true));
            }
        }
        self
    }

    fn add_route(&mut self, colour: Colour, from: Square, route: &Route) {
        let turned = |(files, ranks): Leap| (files * colour.sign(), ranks * colour.sign());
        let Some(start) = route.bend.map_or(Some(from), |bend| S::offset(from, turned(bend))) else { return };
        let leap = turned(route.leg.leap);
        let squares = successors(S::offset(start, leap), |&square| S::offset(square, leap)).take(route.leg.range);
        let gate = S::Set::of(start).without(from);
        let ray = Ray { gate, squares: squares.collect(), ascending: (leap.1, leap.0) > (0, 0), hops: route.hops };
        self.divergent |= route.steps != route.captures;
        self.hops |= route.hops;
        self.add_ray(colour, from, ray, route.steps, route.captures);
    }

    fn add_ray(&mut self, colour: Colour, from: Square, ray: Ray<S::Set>, steps: bool, captures: bool) {
        if ray.squares.is_empty() {
            return;
        }
        let is_plain = ray.gate.is_empty() && !ray.hops;
        let is_slide = is_plain && S::STRIDE == 8 && ray.squares.narrow().intersects(lookup::king(from));
        let entry = &mut self.entries[from.index()][colour];
        for reach in [steps.then_some(&mut entry.steps), captures.then_some(&mut entry.captures)].into_iter().flatten()
        {
            if is_plain && ray.squares.count() == 1 {
                reach.leaps |= ray.squares;
            } else if is_slide && ray.squares.narrow().intersects(lookup::rook_rays(from)) {
                reach.straight |= ray.squares;
            } else if is_slide {
                reach.diagonal |= ray.squares;
            } else {
                reach.rays.push(ray.clone());
            }
        }
        if captures {
            for target in ray.squares {
                self.entries[target.index()][colour].sources |= S::Set::of(from);
            }
        }
    }

    /// The squares it could move to if they were empty.
    #[inline(always)]
    pub fn steps(&self, colour: Colour, from: Square, occupied: S::Set) -> S::Set {
        self.entries[from.index()][colour].steps.open(from, occupied)
    }

    /// The squares it could capture on if they held a victim.
    #[inline(always)]
    pub fn attacks(&self, colour: Colour, from: Square, occupied: S::Set) -> S::Set {
        self.entries[from.index()][colour].captures.open(from, occupied)
    }

    /// The empty squares and the `victims` that it can go to.
    #[inline(always)]
    pub fn targets(&self, colour: Colour, from: Square, occupied: S::Set, victims: S::Set) -> S::Set {
        let attacks = self.attacks(colour, from, occupied);
        let steps = if self.divergent { self.steps(colour, from, occupied) } else { attacks };
        steps & !occupied | attacks & victims
    }

    /// The squares from which it would attack `target` if the right squares were empty.
    #[inline(always)]
    pub fn sources(&self, colour: Colour, target: Square) -> S::Set {
        self.entries[target.index()][colour].sources
    }

    /// Those of `pieces`, all of this kind and colour, that attack `target`.
    #[inline(always)]
    pub fn attackers(&self, colour: Colour, pieces: S::Set, target: Square, occupied: S::Set) -> S::Set {
        let near = pieces & self.sources(colour, target);
        if near.is_empty() { near } else { self.confirm_attackers(colour, near, target, occupied) }
    }

    #[inline(never)]
    fn confirm_attackers(&self, colour: Colour, near: S::Set, target: Square, occupied: S::Set) -> S::Set {
        near.retain(|from| self.attacks(colour, from, occupied).contains(target))
    }

    /// The squares whose pieces might, by one move, let one of `pieces` attack `target`.
    #[inline(always)]
    pub fn shields(&self, colour: Colour, pieces: S::Set, target: Square, occupied: S::Set) -> S::Set {
        let near = pieces & self.sources(colour, target);
        if near.is_empty() { near } else { self.find_shields(colour, near, target, occupied) }
    }

    #[inline(never)]
    fn find_shields(&self, colour: Colour, near: S::Set, target: Square, occupied: S::Set) -> S::Set {
        // Any piece at all may become a hopper's screen.
        if self.hops {
            return S::Set::FULL;
        }
        near.into_iter().fold(S::Set::EMPTY, |shields, from| {
            let in_the_way = self.attacks(colour, from, occupied) & occupied;
            shields | in_the_way.retain(|shield| self.attacks(colour, from, occupied.without(shield)).contains(target))
        })
    }
}
