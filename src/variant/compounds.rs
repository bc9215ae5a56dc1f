//! Finds the games that differ from chess only in compound pieces, so that the generator for chess can serve them.

use super::Variant;
use super::rules::Roles;
use crate::board::{BISHOP, Grid, KING, KNIGHT, Kind, Kinds, PAWN, ROOK};
use crate::position::Instance;

/// The kinds that have a knight's, a bishop's or a rook's moves among theirs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compounds {
    pub knights: Kinds,
    pub bishops: Kinds,
    pub rooks: Kinds,
}

impl<I: Instance> Variant<I> {
    pub(super) fn find_compounds(&self) -> Option<Compounds> {
        let Roles { grid, pawn, king, .. } = self.roles;
        let piece = |kind: Kind| &self.pieces[kind.index()];
        let king = king.filter(|&king| piece(king).moves_as(KING))?;
        if grid != Grid::CHESS || pawn != Some(PAWN) || !piece(PAWN).moves_as(PAWN) || !self.has_plain_board() {
            return None;
        }
        if self.roles == Roles::CHESS && self.roles.kinds().all(|kind| piece(kind).moves_as(kind)) {
            // The chessmen have instances of their own, which a test holds equal to the general generator.
            return None;
        }
        let mut compounds = Compounds::default();
        for kind in self.roles.kinds().filter(|&kind| kind != PAWN && kind != king) {
            let subset = |bits: u8| [KNIGHT, BISHOP, ROOK].into_iter().filter(|part| bits >> part.0 & 1 == 1).collect();
            let parts: Kinds = (2..16).step_by(2).map(subset).find(|&parts| piece(kind).combines(parts))?;
            let Compounds { knights, bishops, rooks } = &mut compounds;
            for (part, kinds) in [(KNIGHT, knights), (BISHOP, bishops), (ROOK, rooks)] {
                *kinds = kinds.and(parts.contains(part).then_some(kind).into_iter().collect());
            }
        }
        Some(compounds)
    }

    /// Whether no rule is in force that only the general generator knows.
    fn has_plain_board(&self) -> bool {
        let area: I::Set = self.roles.grid.area();
        self.tables.iter().all(|table| table.region & table.mobile & area == area)
            && self.rules.kings_may_face
            && self.turning.into.iter().all(Option::is_none)
            && self.pseudo_royals.is_none()
            && !(self.has_walls || self.has_long_en_passant || self.pawns_arise || self.hands.allow_drops)
    }
}
