//! Reads the rules of pawns, and of the pieces that take their place: promotion, first moves and en passant.

use std::ops::RangeInclusive;

use super::fault::Fault;
use super::pieces::read_routes;
use super::reader::Reader;
use super::rules::{KindList, Promotion};
use crate::board::{Colour, Kind, Kinds, Recipe, Region, SquareSet};

impl Reader<'_> {
    /// The kinds that count as pawns where no key says more.
    pub(super) fn pawn_types(&self) -> Result<Kinds, Fault> {
        if self.line("pawnTypes").is_some() { self.kinds("pawnTypes") } else { Ok(self.keyed("pawn")) }
    }

    pub(super) fn promotion(&self, worth: &[i32]) -> Result<Promotion, Fault> {
        let promoters = self.kinds_by_side("promotionPawnTypes", self.pawn_types()?)?;
        let promoters = promoters.map(|kinds| kinds.and(self.keyed("pawn")));
        let allowed = self.kinds_by_side("promotionPieceTypes", Kinds::NONE)?;
        let choices = Colour::BOTH.map(|colour| {
            let mut kinds: Vec<Kind> = allowed[colour].without(self.keyed("pawn")).iter().collect();
            kinds.sort_by_key(|kind| -worth[kind.index()]);
            KindList::new(&kinds)
        });
        let by_rank = self.line("promotionRank").map(|_| self.number("promotionRank")..=u32::MAX);
        let zone = self.regions_or_ranks("promotionRegion", by_rank)?;
        let is_forced = self.flag("mandatoryPawnPromotion") && !self.flag("sittuyinPromotion");
        Ok(Promotion {
            promoters,
            choices,
            zone,
            forced_zone: if is_forced { zone } else { [Region::EMPTY; 2] },
            changes_colour: self.flag("promotionChangesColour"),
            limits: self.promotion_limits()?,
        })
    }

    fn promotion_limits(&self) -> Result<[u8; Kind::LIMIT], Fault> {
        let line = self.line_or_default("promotionLimit");
        let mut limits = [0; Kind::LIMIT];
        for (kinds, count) in self.items_by_kind(&line, ' ')? {
            let count = count.parse().map_err(|_| line.misfit(count))?;
            kinds.iter().for_each(|kind| limits[kind.index()] = count);
        }
        Ok(limits)
    }

    /// The regions of `{stem}White` and `{stem}Black`. Where one is not set, these ranks stand in, if there are any.
    fn regions_or_ranks(&self, stem: &str, ranks: Option<RangeInclusive<u32>>) -> Result<[Region; 2], Fault> {
        let regions = self.regions(stem)?;
        let on_ranks = |colour, ranks: &RangeInclusive<u32>| {
            self.grid.region(|square| ranks.contains(&(self.grid.relative_rank(colour, square) as u32 + 1)))
        };
        Ok(Colour::BOTH.map(|colour| match &ranks {
            Some(ranks) if self.line(&format!("{stem}{colour}")).is_none() => on_ranks(colour, ranks),
            _ => regions[colour],
        }))
    }

    fn has_first_moves(&self) -> bool {
        self.flag("doubleStep")
            && (self.pawn().is_some() || self.pieces.iter().any(|piece| !piece.initial_routes.is_empty()))
    }

    pub(super) fn double_step_zones(&self) -> Result<[Region; 2], Fault> {
        let [first, last] = ["doubleStepRankMin", "doubleStepRank"].map(|key| self.line(key).map(|_| self.number(key)));
        let ranks = first.or(last).map(|_| first.unwrap_or(2)..=last.unwrap_or(2));
        let zones = self.regions_or_ranks("doubleStepRegion", ranks)?;
        Ok(if self.has_first_moves() { zones } else { [Region::EMPTY; 2] })
    }

    pub(super) fn en_passant_zones(&self) -> Result<[Region; 2], Fault> {
        let can_skip = self.has_first_moves() || self.regions("tripleStepRegion")? != [Region::EMPTY; 2];
        if can_skip && self.flag("enPassant") {
            self.regions_by_side("enPassantRegion")
        } else {
            Ok([Region::EMPTY; 2])
        }
    }

    /// Unless a key lists them, they are the pawn's stand-ins and the pieces whose Betza moves have an `e`.
    pub(super) fn en_passant_takers(&self) -> Result<[Kinds; 2], Fault> {
        let usual = self.pawn_types()?.and(self.kinds_where(|piece| piece.betza.contains('e')));
        Ok(self.kinds_by_side("enPassantTypes", usual)?.map(|kinds| kinds.without(self.keyed("pawn"))))
    }

    /// The moves that a kind has only at first, other than the pawn's double step.
    pub(super) fn initial_recipe(&self, kind: Kind, double_step_zones: [Region; 2]) -> Result<Option<Recipe>, Fault> {
        let piece = &self.pieces[kind.index()];
        let (routes, from) = match self.pawn() == Some(kind) {
            true => (read_routes(&piece.line, "fmnH")?, self.regions("tripleStepRegion")?),
            false => (piece.initial_routes.clone(), double_step_zones),
        };
        let exists = !routes.is_empty() && from != [Region::EMPTY; 2];
        let mut recipe = Recipe::within(self.grid, routes, from);
        recipe.confine(self.mobility_regions(piece)?);
        Ok(exists.then_some(recipe))
    }
}
