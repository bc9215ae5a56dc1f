//! How a kind moves, before it is compiled into tables.

use super::betza::Route;
use super::{Colour, Grid, Region, Square};

/// Routes, with the squares from which and to which White and Black may take them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RouteGroup {
    pub routes: Vec<Route>,
    pub from: [Region; 2],
    pub to: [Region; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub grid: Grid,
    /// The first is the piece's own move.
    pub groups: Vec<RouteGroup>,
    /// Whether diagonal slides reflect off the edge.
    pub reflects: bool,
    /// Whether it neither hops over nor captures a piece of its kind, as the cannon of janggi.
    pub shuns_own_kind: bool,
    /// Where every move must leave its cell of 2×2: by how many files and ranks the cells are shifted.
    pub cells: Option<(i32, i32)>,
}

impl Recipe {
    /// The same routes from every square.
    pub fn everywhere(grid: Grid, routes: Vec<Route>) -> Recipe {
        Recipe::within(grid, routes, [grid.area(); 2])
    }

    /// Routes that are open only from some squares.
    pub fn within(grid: Grid, routes: Vec<Route>, from: [Region; 2]) -> Recipe {
        let groups = vec![RouteGroup { routes, from, to: [grid.area(); 2] }];
        Recipe { grid, groups, reflects: false, shuns_own_kind: false, cells: None }
    }

    pub fn all_routes(&self) -> impl Iterator<Item = &Route> + Clone {
        self.groups.iter().flat_map(|group| &group.routes)
    }

    pub fn is_same_everywhere(&self) -> bool {
        self.cells.is_none() && self.groups.iter().all(|group| [group.from, group.to] == [[self.grid.area(); 2]; 2])
    }

    /// The squares that no move from this one may end on, for being in its cell.
    pub fn cell_of(&self, from: Square) -> Region {
        let Some((files, ranks)) = self.cells else { return Region::default() };
        let cell = |square| ((self.grid.file(square) + files) / 2, (self.grid.rank(square) + ranks) / 2);
        self.grid.region(|square| cell(square) == cell(from))
    }

    /// Lets no move end outside each colour's region.
    pub fn confine(&mut self, regions: [Region; 2]) {
        for group in &mut self.groups {
            group.to = Colour::BOTH.map(|colour| group.to[colour] & regions[colour]);
        }
    }
}
