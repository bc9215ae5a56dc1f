//! The game ends when the mover has made a pattern: a row, a square, a line with gaps, or a chain between two regions.

use super::{Ending, Judge, Terms};
use crate::board::{Colour, Grid, Kinds, Region, SquareSet};
use crate::game::{Feature, Outcome};
use crate::position::{Instance, Position};
use crate::variant::{Builder, DeadMaterial, Fault, Key, Takes, Value};

const LENGTH: Takes = Takes::Number(0, 15);

pub const KEYS: &[Key] = &[
    Key::new("connectN", LENGTH, "0", "Making an unbroken row of {} wins.").general(),
    Key::new("connectNxN", LENGTH, "0", "Filling a square with a side of {} wins.").general(),
    Key::new("collinearN", LENGTH, "0", "Having {} pieces on one line wins, with or without gaps.").general(),
    Key::new("connectRegion1White", Takes::Squares, "-", "White wins by a chain that leads from {}.").general(),
    Key::new("connectRegion2White", Takes::Squares, "-", "White's chain must reach {}.").general(),
    Key::new("connectRegion1Black", Takes::Squares, "-", "Black wins by a chain that leads from {}.").general(),
    Key::new("connectRegion2Black", Takes::Squares, "-", "Black's chain must reach {}.").general(),
    Key::new("connectPieceTypes", Takes::Kinds, "*", "Only {} counts for such a pattern.").general(),
    Key::when_false("connectOverlines", "A longer row than that does not count.").general(),
    Key::when_false("connectHorizontal", "No row, line or chain runs along a rank.").general(),
    Key::when_false("connectVertical", "No row, line or chain runs along a file.").general(),
    Key::when_false("connectDiagonal", "No row, line or chain runs along a diagonal.").general(),
    Key::new("connectValue", Takes::OneOf(&["win", "loss", "draw"]), "win", "Making such a pattern is a {}.").general(),
];

type Direction = (i32, i32);

struct Connect {
    row: u32,
    /// Whether a longer row counts too.
    has_overlines: bool,
    square: u32,
    line: u32,
    /// By colour, the regions that a chain must join.
    shores: [[Region; 2]; 2],
    kinds: Kinds,
    /// One of each opposite pair.
    directions: Vec<Direction>,
    value: Value,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !KEYS[..7].iter().any(|key| game.uses(key.name)) {
        return Ok(());
    }
    let [first, second] = [game.regions("connectRegion1")?, game.regions("connectRegion2")?];
    let keys = ["connectHorizontal", "connectVertical", "connectDiagonal", "connectDiagonal"];
    let connect = game.keep(Connect {
        row: game.number("connectN"),
        has_overlines: game.flag("connectOverlines"),
        square: game.number("connectNxN"),
        line: game.number("collinearN"),
        shores: Colour::BOTH.map(|colour| [first[colour], second[colour]]),
        kinds: game.kinds("connectPieceTypes")?,
        directions: Grid::DIRECTIONS
            .into_iter()
            .zip(keys)
            .filter(|(_, key)| game.flag(key))
            .map(|(way, _)| way)
            .collect(),
        value: game.result("connectValue").unwrap_or(Value::Win),
    });
    game.variant.endings.push(connect);
    game.variant.judges.push(connect);
    game.limit_dead_material(DeadMaterial::Never);
    game.variant.params.forgo_pruning(4);
    game.variant.params.hasten(10);
    if game.pieces.iter().all(|piece| piece.recipe.all_routes().all(|route| !route.captures)) {
        game.judge_by_goals_alone();
        game.variant.params.shorten_quiescence(0);
    }
    Ok(())
}

/// The last squares of all runs of so many of these squares.
#[inline(always)]
fn runs<B: SquareSet>(grid: &Grid, squares: B, direction: Direction, length: u32) -> B {
    (1..length).fold(squares, |ends, _| grid.stepped(ends, direction) & squares)
}

/// All of `through` that can be reached from `start` by steps in these directions and their opposites.
fn flood<B: SquareSet>(grid: &Grid, start: B, through: B, directions: &[Direction]) -> B {
    let mut reached = start & through;
    loop {
        let both_ways = |&(files, ranks): &Direction| {
            grid.stepped(reached, (files, ranks)) | grid.stepped(reached, (-files, -ranks))
        };
        let grown = directions.iter().map(both_ways).fold(reached, |all, next| all | next & through);
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

impl Connect {
    fn pieces<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        position.board.any_of(self.kinds) & position.board.side(colour)
    }

    fn has_row<B: SquareSet>(&self, grid: &Grid, pieces: B, (files, ranks): Direction) -> bool {
        let ends = runs(grid, pieces, (files, ranks), self.row);
        // An overline holds several rows, whose ends lie side by side.
        let of_overlines = || grid.stepped(ends, (files, ranks)) | grid.stepped(ends, (-files, -ranks));
        ends.any() && (self.has_overlines || ends.intersects(!of_overlines()))
    }

    fn is_made<I: Instance>(&self, position: &Position<I>, colour: Colour) -> bool {
        let grid = position.grid();
        let pieces = self.pieces(position, colour);
        let [near, far] = self.shores[colour].each_ref().map(I::Set::from_region);
        let has_line = |&direction: &Direction| {
            let on_line = |piece| flood(grid, I::Set::of(piece), grid.area(), &[direction]) & pieces;
            pieces.into_iter().any(|piece| on_line(piece).count() >= self.line)
        };
        self.row > 0 && self.directions.iter().any(|&direction| self.has_row(grid, pieces, direction))
            || self.square > 0 && runs(grid, runs(grid, pieces, (1, 0), self.square), (0, 1), self.square).any()
            || self.line > 0 && self.directions.iter().any(has_line)
            || pieces.intersects(far) && flood(grid, near, pieces, &self.directions).intersects(far)
    }

    /// Each way to make a row that is still open counts, and four times as much for each piece that it has.
    fn prospects<I: Instance>(&self, position: &Position<I>, colour: Colour) -> i32 {
        let grid = position.grid();
        let pieces = self.pieces(position, colour);
        let mut value = 0;
        for &direction in &self.directions {
            let open = runs(grid, pieces | position.vacant(), direction, self.row);
            // By count, the last squares of the ways that have more pieces than that.
            let mut having = [I::Set::EMPTY; 5];
            let mut shifted = pieces;
            for _ in 0..self.row {
                (1..having.len()).rev().for_each(|count| having[count] |= having[count - 1] & shifted);
                having[0] |= shifted;
                shifted = grid.stepped(shifted, direction);
            }
            value +=
                (0..).zip(having).map(|(count, ways)| ((ways & open).count() as i32 * 2) << (2 * count)).sum::<i32>();
        }
        value.min(3000)
    }
}

impl<I: Instance> Ending<I> for Connect {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        let mover = position.latest_mover();
        self.is_made(position, mover).then(|| self.value.for_side(mover, "connected"))
    }
}

impl<I: Instance> Judge<I> for Connect {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH.into_iter().filter(|_| self.row > 0 && self.value != Value::Draw) {
            let sign = if self.value == Value::Win { 1 } else { -1 };
            terms.push((side, Feature::Goal(3), sign * self.prospects(position, side)));
        }
    }
}
