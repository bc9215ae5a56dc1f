//! What the generator looks up about each piece, so that it asks about no rule that the piece does not have.

use super::fault::Fault;
use super::reader::Reader;
use super::rules::Rules;
use crate::board::{Colour, Grid, Kind, Movement, Square, SquareSet};

/// For one kind of one colour.
#[derive(Clone, Copy, Debug)]
pub struct PieceTable<B: 'static> {
    pub movement: &'static Movement<B>,
    /// Its moves that are open only at first, other than the pawn's double step.
    pub initial: Option<&'static Movement<B>>,
    /// Where it may stand.
    pub region: B,
    /// Where it may end a move as what it is.
    pub stays: B,
    /// Whether it promotes as a pawn does, to a kind of its choice.
    pub promotes: bool,
    /// Where it promotes in either way, or is turned back.
    pub promotion_zone: B,
    /// Where it may be dropped or gated, before any [`DropRule`](crate::mechanics::DropRule).
    pub drop_zone: B,
    /// Where it would have a move again, as far as the game cares.
    pub mobile: B,
    /// The squares on which a move does not end as just one plain move.
    pub special: B,
    /// Whether it may capture just the opponent's pieces.
    pub has_usual_prey: bool,
    /// The squares from which one step is not always a plain move.
    pub near_special: B,
}

/// Promotion as in shogi, where a piece is turned over to show its one other side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turning {
    /// By kind, what is on its other side.
    pub into: [Option<Kind>; Kind::LIMIT],
    pub is_mandatory: bool,
    pub needs_capture: bool,
    /// Whether a promoted piece is turned back in the same way.
    pub demotes: bool,
    /// Whether a piece may be dropped with either side up.
    pub in_drops: bool,
}

impl<B: SquareSet> PieceTable<B> {
    pub(super) fn find_special_squares(&mut self, grid: &Grid) {
        self.stays &= self.mobile;
        self.special = grid.area::<B>() & !self.stays | self.promotion_zone;
        self.near_special = grid.around(self.special);
    }
}

pub fn piece_tables<B: SquareSet>(reader: &Reader, rules: &Rules) -> Result<Vec<PieceTable<B>>, Fault> {
    let mut tables = Vec::new();
    for (piece, kind) in reader.pieces.iter().zip(reader.all_kinds().iter()) {
        let movement = Movement::shared(&piece.recipe);
        let initial = reader.initial_recipe(kind, rules.double_step_zone)?.as_ref().map(Movement::shared);
        let regions = reader.mobility_regions(piece)?;
        for colour in Colour::BOTH {
            let promotes = rules.promotion.promoters[colour].contains(kind) && !reader.flag("sittuyinPromotion");
            let if_it_promotes = |zones: [_; 2]| if promotes { B::from_region(&zones[colour]) } else { B::EMPTY };
            tables.push(PieceTable {
                movement,
                initial,
                region: B::from_region(&regions[colour]),
                stays: !if_it_promotes(rules.promotion.forced_zone),
                promotes,
                promotion_zone: if_it_promotes(rules.promotion.zone),
                drop_zone: B::EMPTY,
                mobile: B::FULL,
                special: B::FULL,
                has_usual_prey: rules.captures.is_usual_for(kind),
                near_special: B::FULL,
            });
        }
    }
    Ok(tables)
}

/// See [`Variant::ring_sources`](super::Variant::ring_sources).
pub fn ring_sources_by_square<B: SquareSet>(tables: &[PieceTable<B>], king: Option<Kind>) -> Vec<B> {
    let Some(king) = king.map(|king| tables[king.of(Colour::White).index()].movement) else { return Vec::new() };
    let mut sources = Vec::new();
    for centre in (0..B::CAPACITY as u8).map(Square) {
        for by in Colour::BOTH {
            let ring = king.conceivable_targets(!by, centre);
            let around =
                |table: &PieceTable<B>| ring.into_iter().fold(B::EMPTY, |all, to| all | table.movement.sources(by, to));
            sources.extend(tables.iter().step_by(2).map(around));
        }
    }
    sources
}

/// See [`Variant::sources`](super::Variant::sources).
pub fn sources_by_square<B: SquareSet>(tables: &[PieceTable<B>]) -> Vec<B> {
    let mut sources = Vec::new();
    for target in (0..B::CAPACITY as u8).map(Square) {
        for by in Colour::BOTH {
            sources.extend(tables.iter().step_by(2).map(|table| table.movement.sources(by, target)));
        }
    }
    sources
}
