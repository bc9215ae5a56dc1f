//! The keys by which a piece's moves depend on where it stands, or on where it goes.

use super::fault::{Fault, quoted};
use super::key::{Key, Takes};
use super::pieces::{self, PieceType, read_routes};
use super::reader::Reader;
use crate::board::{Colour, Kind, Region, RouteGroup, SquareSet};

/// What pieces gain along the lines of a palace, by their keys.
const ALONG_DIAGONALS: [(&str, &str); 4] = [("wazir", "F"), ("soldier", "fF"), ("rook", "B"), ("janggiCannon", "pB")];

const CELL_SHIFTS: [(&str, (i32, i32)); 3] = [("aligned", (0, 0)), ("displaced", (1, 1)), ("slipped", (1, 0))];

/// As in `mobilityRegionWhiteKing`.
fn mobility_key(colour: Colour, piece_key: &str) -> String {
    format!("mobilityRegion{colour}{}{}", piece_key[..1].to_uppercase(), &piece_key[1..])
}

pub fn keys() -> impl Iterator<Item = Key> {
    let key = |colour: Colour, piece: &str| {
        let sentence = format!("{colour}'s {} stays on {{}}.", pieces::spaced(piece));
        Key::new(mobility_key(colour, piece).leak(), Takes::Squares, "-", sentence.leak()).fast()
    };
    pieces::key_names().flat_map(move |piece| Colour::BOTH.map(|colour| key(colour, &piece)))
}

impl Reader<'_> {
    pub(super) fn apply_zones(&mut self) -> Result<(), Fault> {
        self.apply_movement_zones()?;
        self.hold_back_soldiers()?;
        self.add_diagonal_lines()?;
        let cells = CELL_SHIFTS.iter().find(|(name, _)| *name == self.value("cells")).map(|&(_, shift)| shift);
        for index in 0..self.pieces.len() {
            let regions = self.mobility_regions(&self.pieces[index])?;
            self.pieces[index].recipe.confine(regions);
            self.pieces[index].recipe.cells = cells;
        }
        Ok(())
    }

    /// The squares on which each side's piece may stand.
    pub fn mobility_regions(&self, piece: &PieceType) -> Result<[Region; 2], Fault> {
        let read = |colour| {
            let key = Key::find(&mobility_key(colour, piece.line.key.name));
            key.and_then(|key| self.changed(key.name))
                .map_or(Ok(self.grid.area()), |line| self.read_region(line, &line.value))
        };
        Ok([read(Colour::White)?, read(Colour::Black)?])
    }

    fn apply_movement_zones(&mut self) -> Result<(), Fault> {
        let line = self.line_or_default("movementZones");
        for (kinds, rest) in self.items_by_kind(&line, ',')? {
            let (betza, squares) = rest.split_once(':').ok_or_else(|| line.misfit(rest))?;
            let routes = read_routes(&line, betza.trim())?;
            let from = self.mirrored(self.read_region(&line, &squares.to_lowercase())?);
            for kind in kinds.iter() {
                if from[0].intersects(!self.pieces[kind.index()].recipe.groups[0].from[0]) {
                    let overlap = format!("the zone {} overlaps an earlier one for the same piece", quoted(rest));
                    return Err(line.fault(rest, overlap));
                }
                self.replace_moves(kind, RouteGroup { routes: routes.clone(), from, to: [self.grid.area(); 2] });
            }
        }
        Ok(())
    }

    /// Puts other moves in place of a piece's own, on the squares that they start from.
    fn replace_moves(&mut self, kind: Kind, group: RouteGroup) {
        let groups = &mut self.pieces[kind.index()].recipe.groups;
        groups[0].from = Colour::BOTH.map(|colour| groups[0].from[colour] & !group.from[colour]);
        if group.from[0].any() {
            groups.push(group);
        }
    }

    fn hold_back_soldiers(&mut self) -> Result<(), Fault> {
        let rank = self.number("soldierPromotionRank") as i32 - 1;
        let from = self.mirrored(self.grid.region(|square| self.grid.rank(square) < rank));
        let routes = read_routes(&self.line_or_default("soldierPromotionRank"), "fW")?;
        for kind in self.keyed("soldier").iter() {
            self.replace_moves(kind, RouteGroup { routes: routes.clone(), from, to: [self.grid.area(); 2] });
        }
        Ok(())
    }

    fn add_diagonal_lines(&mut self) -> Result<(), Fault> {
        let Some(line) = self.spec.changed("diagonalLines") else { return Ok(()) };
        let squares = [self.region("diagonalLines")?; 2];
        for piece in &mut self.pieces {
            let key = if (piece.line.key.name, piece.betza.as_str()) == ("king", "W") {
                "wazir"
            } else {
                piece.line.key.name
            };
            if let Some((_, betza)) = ALONG_DIAGONALS.iter().find(|(known, _)| *known == key) {
                piece.recipe.groups.push(RouteGroup { routes: read_routes(line, betza)?, from: squares, to: squares });
            }
        }
        Ok(())
    }
}
