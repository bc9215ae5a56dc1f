//! What the generator looks up about each piece, so that it asks about no rule that the piece does not have.

use super::fault::Fault;
use super::reader::Reader;
use super::rules::Rules;
use crate::board::{Colour, Grid, Kind, Kinds, Movement, Piece, Rays, Square, SquareSet, lines};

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

/// What attacks are looked up in, with as few pointers on the way as can be.
pub struct AttackTables<B: 'static> {
    /// By [`Piece::index`] and square.
    pub rays: [&'static [Rays<B>]; Piece::LIMIT],
    /// The kinds whose captures nothing can block.
    pub leapers: Kinds,
    /// The kinds whose rays are their steps too.
    pub uniform: Kinds,
    /// The kinds that do not hop over their like.
    pub shunners: Kinds,
    /// By square, a queen's lines through it, if nothing else can block an attack in this game.
    pub lines: Option<Vec<B>>,
}

impl<B: SquareSet> AttackTables<B> {
    pub(super) fn new(tables: &[PieceTable<B>], grid: &Grid) -> Self {
        let rays: [&[Rays<B>]; Piece::LIMIT] = std::array::from_fn(|index| {
            tables.get(index).map_or(&[][..], |table| table.movement.capture_rays(Colour::BOTH[index % 2]))
        });
        let kinds_that = |test: fn(&Movement<B>) -> bool| {
            let kinds = (0..).map(Kind).zip(tables.iter().step_by(2));
            kinds.filter(|(_, table)| test(table.movement)).map(|(kind, _)| kind).collect()
        };
        let is_plain = |rays: &&[Rays<B>]| {
            grid.area::<B>().into_iter().all(|from| rays[from.index()].are_blocked_only_on_lines(from))
        };
        let lines = || all_squares::<B>().map(|square| lines::queen(square, B::EMPTY)).collect();
        AttackTables {
            leapers: kinds_that(|movement| movement.only_leaps),
            uniform: kinds_that(Movement::is_uniform),
            shunners: kinds_that(|movement| movement.shuns_own_kind),
            lines: rays[..tables.len()].iter().all(is_plain).then(lines),
            rays,
        }
    }
}

/// Those off the board too.
fn all_squares<B: SquareSet>() -> impl Iterator<Item = Square> {
    (0..=u8::MAX).take(B::CAPACITY).map(Square)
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
    for centre in all_squares::<B>() {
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
    for target in all_squares::<B>() {
        for by in Colour::BOTH {
            sources.extend(tables.iter().step_by(2).map(|table| table.movement.sources(by, target)));
        }
    }
    sources
}
