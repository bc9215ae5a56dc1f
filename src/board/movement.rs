//! Attack tables for one kind of piece, compiled from Betza routes.

use std::any::Any;
use std::collections::HashMap;
use std::iter::successors;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::betza::{Leap, Route, UNLIMITED};
use super::hash::scramble;
use super::ray::{Ray, Rays};
use super::{Colour, Grid, Region, Square, SquareSet};

/// How a kind moves, before it is compiled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub grid: Grid,
    /// Routes, each group with the squares from which White and Black may take them.
    pub routes: Vec<(Vec<Route>, [Region; 2])>,
    /// Whether diagonal slides reflect off the edge.
    pub reflects: bool,
}

impl Recipe {
    pub fn all_routes(&self) -> impl Iterator<Item = &Route> + Clone {
        self.routes.iter().flat_map(|(routes, _)| routes)
    }

    /// The same routes from every square.
    pub fn everywhere(grid: Grid, routes: Vec<Route>) -> Recipe {
        Recipe { grid, routes: vec![(routes, [grid.area(); 2])], reflects: false }
    }
}

/// About how many bytes the shared tables take, which are never freed.
static TABLE_BYTES: AtomicUsize = AtomicUsize::new(0);

pub fn table_bytes() -> usize {
    TABLE_BYTES.load(Relaxed)
}

#[derive(Clone, Debug, Default)]
struct Entry<B> {
    captures: Rays<B>,
    /// The squares from which the piece might capture here, on some board.
    sources: B,
    steps: Rays<B>,
}

#[derive(Clone, Debug)]
pub struct Movement<B> {
    entries: Vec<[Entry<B>; 2]>,
    /// Whether it steps and captures in different ways, as a pawn does.
    divergent: bool,
    /// Whether a piece that it does not attack can decide where it goes: a hopper's screen, or a lame leaper's block.
    pub is_indirect: bool,
    /// Whether nothing can stand in the way of a capture.
    pub only_leaps: bool,
    /// Whether it attacks a square from wherever the other colour's would attack from that square.
    is_reversible: bool,
    /// In hundredths of a pawn, by its moves alone.
    pub worth: i32,
}

impl<B: SquareSet> Movement<B> {
    /// The tables for a recipe. They are kept for good, and shared by every game that has such a piece.
    pub fn shared(recipe: &Recipe) -> &'static Self {
        static COMPILED: LazyLock<Mutex<HashMap<Recipe, &(dyn Any + Sync)>>> = LazyLock::new(Mutex::default);
        let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        let movement: &dyn Any = *compiled.entry(recipe.clone()).or_insert_with(|| Self::new(recipe).keep());
        movement.downcast_ref().expect("a grid has one width of bitboard")
    }

    fn keep(self) -> &'static Self {
        let bytes = |entry: &Entry<B>| size_of::<Entry<B>>() + entry.steps.heap_bytes() + entry.captures.heap_bytes();
        TABLE_BYTES.fetch_add(self.entries.as_flattened().iter().map(bytes).sum(), Relaxed);
        Box::leak(Box::new(self))
    }

    pub fn new(recipe: &Recipe) -> Self {
        let is_reversible = !recipe.reflects
            && recipe.routes.iter().all(|(_, zones)| *zones == [recipe.grid.area(); 2])
            && recipe.all_routes().all(|route| route.bend.is_none() && !route.hops);
        let entries = vec![Default::default(); B::CAPACITY];
        let mut movement =
            Movement { entries, divergent: false, is_indirect: false, only_leaps: true, is_reversible, worth: 0 };
        for (routes, zones) in &recipe.routes {
            for colour in Colour::BOTH {
                for from in zones[colour] {
                    routes.iter().for_each(|route| movement.add_route(recipe, colour, from, route));
                }
            }
        }
        movement.worth = movement.appraise(&recipe.grid);
        movement
    }

    fn add_route(&mut self, recipe: &Recipe, colour: Colour, from: Square, route: &Route) {
        let grid = &recipe.grid;
        self.divergent |= route.steps != route.captures;
        self.only_leaps &= !route.captures || route.leg.range == 1 && route.bend.is_none();
        self.is_indirect |= route.hops || route.is_lame;
        let turned = |(files, ranks): Leap| (files * colour.sign(), ranks * colour.sign());
        let Some(start) = route.bend.map_or(Some(from), |bend| grid.offset(from, turned(bend))) else { return };
        let leap = turned(route.leg.leap);
        let is_diagonal_slide = leap.0.abs() == 1 && leap.1.abs() == 1 && route.leg.range == UNLIMITED;
        if recipe.reflects && is_diagonal_slide && start == from && !route.hops {
            return self.add_path(grid, colour, &reflected_path(grid, from, leap), route);
        }
        let squares = successors(grid.offset(start, leap), |&square| grid.offset(square, leap)).take(route.leg.range);
        let gate = B::of(start).without(from);
        let ray = Ray { gate, squares: squares.collect(), ascending: (leap.1, leap.0) > (0, 0), hops: route.hops };
        self.add_ray(colour, from, &ray, route);
    }

    /// Adds a ray for each straight leg of a path, whose first square is the piece's.
    fn add_path(&mut self, grid: &Grid, colour: Colour, path: &[Square], route: &Route) {
        let steps: Vec<(Square, Square)> = path.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let mut gate = B::EMPTY;
        for leg in steps.chunk_by(|&(a, b), &(c, d)| grid.vector(a, b) == grid.vector(c, d)) {
            let squares = leg.iter().map(|&(_, to)| to).collect();
            self.add_ray(colour, path[0], &Ray { gate, squares, ascending: leg[0].0 < leg[0].1, hops: false }, route);
            gate |= squares;
        }
    }

    fn add_ray(&mut self, colour: Colour, from: Square, ray: &Ray<B>, route: &Route) {
        if route.steps && ray.squares.any() {
            self.entries[from.index()][colour].steps.add(from, ray);
        }
        if route.captures && ray.squares.any() {
            self.entries[from.index()][colour].captures.add(from, ray);
            for target in ray.squares {
                self.entries[target.index()][colour].sources |= B::of(from);
            }
        }
    }

    /// A piece's worth from the squares it reaches on boards that are three tenths full, after Ralph Betza's studies.
    /// The curve passes through the usual worth of the knight and the queen.
    fn appraise(&self, grid: &Grid) -> i32 {
        const BOARDS: u64 = 24;
        let area: B = grid.area();
        let mut reached = 0;
        for board in 0..BOARDS {
            let occupied = area.retain(|Square(index)| scramble(board << 8 | u64::from(index)) % 10 < 3);
            for from in area {
                reached += self.steps(Colour::White, from, occupied).count();
                reached += 2 * self.attacks(Colour::White, from, occupied).count();
            }
        }
        let mobility = f64::from(reached) / f64::from(3 * BOARDS as u32 * area.count());
        (mobility * (54.0 + 1.3 * mobility)) as i32
    }

    /// The squares it could move to if they were empty.
    #[inline(always)]
    pub fn steps(&self, colour: Colour, from: Square, occupied: B) -> B {
        self.entries[from.index()][colour].steps.open(from, occupied)
    }

    /// The squares it could capture on if they held a victim.
    #[inline(always)]
    pub fn attacks(&self, colour: Colour, from: Square, occupied: B) -> B {
        self.entries[from.index()][colour].captures.open(from, occupied)
    }

    /// The squares it could step to or capture on, whatever stands on them.
    #[inline(always)]
    pub fn reach(&self, colour: Colour, from: Square, occupied: B) -> B {
        let attacks = self.attacks(colour, from, occupied);
        if self.divergent { attacks | self.steps(colour, from, occupied) } else { attacks }
    }

    /// The empty squares and the `victims` that it can go to.
    #[inline(always)]
    pub fn targets(&self, colour: Colour, from: Square, occupied: B, victims: B) -> B {
        let attacks = self.attacks(colour, from, occupied);
        let steps = if self.divergent { self.steps(colour, from, occupied) } else { attacks };
        steps & !occupied | attacks & victims
    }

    /// The squares from which it would attack `target` if the right squares were empty.
    #[inline(always)]
    pub fn sources(&self, colour: Colour, target: Square) -> B {
        self.entries[target.index()][colour].sources
    }

    /// Those of `pieces`, all of this kind and colour, that attack `target`.
    #[inline(always)]
    pub fn attackers(&self, colour: Colour, pieces: B, target: Square, occupied: B) -> B {
        let near = pieces & self.sources(colour, target);
        if near.is_empty() || self.only_leaps { near } else { self.confirm_attackers(colour, near, target, occupied) }
    }

    #[inline(never)]
    fn confirm_attackers(&self, colour: Colour, near: B, target: Square, occupied: B) -> B {
        match self.is_reversible {
            true => near & self.attacks(!colour, target, occupied),
            false => near.retain(|from| self.attacks(colour, from, occupied).contains(target)),
        }
    }

    /// The squares whose pieces might, by one move, let one of `pieces` attack `target`.
    #[inline(always)]
    pub fn blockers(&self, colour: Colour, pieces: B, target: Square, occupied: B) -> B {
        let near = pieces & self.sources(colour, target);
        if near.is_empty() || self.only_leaps { B::EMPTY } else { self.find_blockers(colour, near, target, occupied) }
    }

    #[inline(never)]
    fn find_blockers(&self, colour: Colour, near: B, target: Square, occupied: B) -> B {
        if self.is_indirect {
            return B::FULL;
        }
        near.into_iter().fold(B::EMPTY, |blockers, from| {
            let in_the_way = self.attacks(colour, from, occupied) & occupied;
            let uncovers = |blocker| self.attacks(colour, from, occupied.without(blocker)).contains(target);
            blockers | in_the_way.retain(uncovers)
        })
    }
}

/// A diagonal from `from` that reflects off the edges. It ends in a corner, or before it would come back to `from`.
fn reflected_path(grid: &Grid, from: Square, mut heading: Leap) -> Vec<Square> {
    let mut path = vec![from];
    let mut next = grid.offset(from, heading);
    while let Some(square) = next.filter(|&square| square != from) {
        path.push(square);
        let (files, ranks) = heading;
        let mut ways = [heading, (-files, ranks), (files, -ranks)].into_iter();
        heading = ways.find(|&way| grid.offset(square, way).is_some()).unwrap_or(heading);
        next = grid.offset(square, heading);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Narrow, betza};

    fn movement(text: &str) -> Movement<Narrow> {
        Movement::new(&Recipe::everywhere(Grid::CHESS, betza::parse(text).unwrap()))
    }

    #[test]
    fn the_chessmen_come_out_near_their_known_worth() {
        for (text, known) in [("N", 320), ("B", 340), ("R", 510), ("Q", 970)] {
            let worth = movement(text).worth;
            assert!((worth - known).abs() * 12 < known, "{text} is worth {worth}");
        }
    }

    #[test]
    fn a_lame_leaper_is_blocked_on_its_first_step() {
        let square = |name| Grid::CHESS.parse_square(name).unwrap();
        let attacks = movement("nN").attacks(Colour::White, square("a1"), Narrow::of(square("a2")));
        assert_eq!(attacks, Narrow::of(square("c2")));
    }
}
