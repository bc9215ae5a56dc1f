//! Attack tables for one kind of piece, compiled from Betza routes.

use std::any::Any;
use std::collections::HashMap;
use std::iter::successors;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::betza::{self, Hop, Leap, Route, UNLIMITED};
use super::hash::scramble;
use super::ray::{Ray, Rays};
use super::{Colour, Grid, Recipe, Square, SquareSet};

/// About how many bytes the shared tables take, which are never freed.
static TABLE_BYTES: AtomicUsize = AtomicUsize::new(0);

pub fn table_bytes() -> usize {
    TABLE_BYTES.load(Relaxed)
}

#[derive(Clone, Debug)]
pub struct Movement<B> {
    captures: [Vec<Rays<B>>; 2],
    steps: [Vec<Rays<B>>; 2],
    /// The squares from which the piece might capture here, on some board.
    sources: Vec<[B; 2]>,
    /// Whether it steps and captures in different ways, as a pawn does.
    divergent: bool,
    /// Whether a piece that it does not attack can decide where it goes: a hopper's screen, or a lame leaper's block.
    pub is_indirect: bool,
    /// Whether nothing can stand in the way of a capture.
    pub only_leaps: bool,
    /// Whether it attacks a square from wherever the other colour's would attack from that square.
    is_reversible: bool,
    /// See [`Recipe::shuns_own_kind`].
    pub shuns_own_kind: bool,
    /// In hundredths of a pawn, by its moves alone.
    pub worth: i32,
}

/// Where a route starts, and where it may end.
#[derive(Clone, Copy)]
struct Origin<B> {
    colour: Colour,
    from: Square,
    allowed: B,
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
        let rays = self.captures.iter().chain(&self.steps).flatten();
        TABLE_BYTES.fetch_add(rays.map(Rays::bytes).sum(), Relaxed);
        Box::leak(Box::new(self))
    }

    pub fn new(recipe: &Recipe) -> Self {
        let is_straightforward = |route: &Route| route.bend.is_none() && route.hop == Hop::None && !route.is_lame;
        let mut movement = Movement {
            captures: Colour::BOTH.map(|_| vec![Rays::default(); B::CAPACITY]),
            steps: Colour::BOTH.map(|_| vec![Rays::default(); B::CAPACITY]),
            sources: vec![[B::EMPTY; 2]; B::CAPACITY],
            divergent: false,
            is_indirect: false,
            only_leaps: true,
            is_reversible: !recipe.reflects
                && recipe.is_same_everywhere()
                && recipe.all_routes().all(is_straightforward),
            shuns_own_kind: recipe.shuns_own_kind,
            worth: 0,
        };
        for group in &recipe.groups {
            for colour in Colour::BOTH {
                for from in group.from[colour] {
                    let origin =
                        Origin { colour, from, allowed: B::from_region(&(group.to[colour] & !recipe.cell_of(from))) };
                    group.routes.iter().for_each(|route| movement.add_route(recipe, origin, route));
                }
            }
        }
        movement.worth = movement.appraise(&recipe.grid);
        movement
    }

    fn add_route(&mut self, recipe: &Recipe, origin: Origin<B>, route: &Route) {
        let grid = &recipe.grid;
        let Origin { colour, from, .. } = origin;
        self.divergent |= route.steps != route.captures;
        self.only_leaps &= !route.captures || route.leg.range == 1 && route.bend.is_none() && !route.is_lame;
        self.is_indirect |= route.hop != Hop::None || route.is_lame;
        let turned = |(files, ranks): Leap| (files * colour.sign(), ranks * colour.sign());
        let Some(start) = route.bend.map_or(Some(from), |bend| grid.offset(from, turned(bend))) else { return };
        let leap = turned(route.leg.leap);
        let is_diagonal_slide = leap.0.abs() == 1 && leap.1.abs() == 1 && route.leg.range == UNLIMITED;
        if recipe.reflects && is_diagonal_slide && start == from && route.hop == Hop::None {
            return self.add_path(grid, origin, &reflected_path(grid, from, leap), route);
        }
        let squares = successors(grid.offset(start, leap), |&square| grid.offset(square, leap));
        let squares: B = squares.take(route.leg.range).collect();
        let crossed = betza::lame_way(leap).filter(|_| route.is_lame).filter_map(|step| grid.offset(from, step));
        let ray = Ray {
            gate: B::of(start).without(from) | crossed.collect(),
            squares,
            targets: squares & origin.allowed,
            ascending: (leap.1, leap.0) > (0, 0),
            hop: route.hop,
        };
        self.add_ray(origin, &ray, route);
    }

    /// Adds a ray for each straight leg of a path, whose first square is the piece's.
    fn add_path(&mut self, grid: &Grid, origin: Origin<B>, path: &[Square], route: &Route) {
        let steps: Vec<(Square, Square)> = path.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let mut gate = B::EMPTY;
        for leg in steps.chunk_by(|&(a, b), &(c, d)| grid.vector(a, b) == grid.vector(c, d)) {
            let squares: B = leg.iter().map(|&(_, to)| to).collect();
            let targets = squares & origin.allowed;
            self.add_ray(
                origin,
                &Ray { gate, squares, targets, ascending: leg[0].0 < leg[0].1, hop: Hop::None },
                route,
            );
            gate |= squares;
        }
    }

    fn add_ray(&mut self, Origin { colour, from, .. }: Origin<B>, ray: &Ray<B>, route: &Route) {
        let is_line = route.leg.leap.0.abs().max(route.leg.leap.1.abs()) == 1;
        if route.steps && ray.targets.any() {
            self.steps[colour][from.index()].add(from, ray, is_line);
        }
        if route.captures && ray.targets.any() {
            self.captures[colour][from.index()].add(from, ray, is_line);
            for target in ray.targets {
                self.sources[target.index()][colour] |= B::of(from);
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
        self.steps[colour][from.index()].open(from, occupied)
    }

    /// The squares it could capture on if they held a victim.
    #[inline(always)]
    pub fn attacks(&self, colour: Colour, from: Square, occupied: B) -> B {
        self.captures[colour][from.index()].open(from, occupied)
    }

    /// By square.
    pub fn capture_rays(&self, colour: Colour) -> &[Rays<B>] {
        &self.captures[colour]
    }

    /// Whether those rays are all that there is to its steps and its captures alike.
    pub fn is_uniform(&self) -> bool {
        !self.divergent && !self.shuns_own_kind
    }

    /// The squares it could go to on some board.
    pub fn conceivable_targets(&self, colour: Colour, from: Square) -> B {
        self.steps[colour][from.index()].all_targets() | self.captures[colour][from.index()].all_targets()
    }

    /// The squares it could step to or capture on, whatever stands on them.
    pub fn reach(&self, colour: Colour, from: Square, occupied: B) -> B {
        self.targets(colour, from, occupied, B::FULL, B::FULL)
    }

    /// The `vacant` squares and the `victims` that it can go to.
    #[inline(always)]
    pub fn targets(&self, colour: Colour, from: Square, occupied: B, vacant: B, victims: B) -> B {
        let attacks = self.attacks(colour, from, occupied);
        let steps = if self.divergent { self.steps(colour, from, occupied) } else { attacks };
        steps & vacant | attacks & victims
    }

    /// The squares from which it would attack `target` if the right squares were empty.
    #[inline(always)]
    pub fn sources(&self, colour: Colour, target: Square) -> B {
        self.sources[target.index()][colour]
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

    /// Visits each way by which it might capture on `target`: the squares that it crosses, and whether it hops.
    #[inline(always)]
    pub fn ways(&self, colour: Colour, from: Square, target: Square, visit: impl FnMut(B, bool)) {
        self.captures[colour][from.index()].ways(from, target, visit);
    }

    /// The squares whose pieces might, by one move, let one of `pieces` attack `target`.
    #[inline(always)]
    pub fn blockers(&self, colour: Colour, pieces: B, target: Square, occupied: B) -> B {
        let near = pieces & self.sources(colour, target);
        if near.is_empty() || self.only_leaps { B::EMPTY } else { self.find_blockers(colour, near, target, occupied) }
    }

    #[inline(never)]
    fn find_blockers(&self, colour: Colour, near: B, target: Square, occupied: B) -> B {
        let mut blockers = B::EMPTY;
        for from in near {
            self.ways(colour, from, target, |way, hops| match (way & occupied).count() {
                0..=2 if hops => blockers = B::FULL,
                1 => blockers |= way & occupied,
                _ => {}
            });
        }
        blockers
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
    use crate::board::Narrow;

    fn movement(text: &str) -> Movement<Narrow> {
        Movement::new(&Recipe::everywhere(Grid::CHESS, betza::parse(text, betza::Dialect::File).unwrap()))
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
