//! Reads who castles, from where and to where.

use super::fault::Fault;
use super::pieces::PieceType;
use super::reader::{Reader, read_file};
use super::rules::{Castling, Roles};
use super::start::Start;
use crate::board::{Colour, Kind, Kinds, Region, SquareSet};

impl Reader<'_> {
    /// In a game without a king, the kind that castles in its place, or else the one that has its letter.
    pub(super) fn stand_in_for_king(&self) -> Result<Option<Kind>, Fault> {
        Ok(self.castling_kings()?.iter().chain(self.named('k').iter()).next())
    }

    fn castling_kings(&self) -> Result<Kinds, Fault> {
        let [white, black] = self.kinds_by_side("castlingKingPiece", Kinds::NONE)?;
        if white.is_empty() || black.is_empty() || white == black {
            return Ok(white.and(black));
        }
        let [white, black] = ["castlingKingPieceWhite", "castlingKingPieceBlack"].map(|key| self.line_or_default(key));
        Err(white.contradicts(&black, "one kind of piece castles as the king, for both sides"))
    }

    pub(super) fn castling(&self, roles: &Roles, start: &Start) -> Result<Castling, Fault> {
        let kings: Kinds = roles.king.into_iter().collect();
        let can_castle = self.flag("castling") && kings.intersects(self.keyed("king").and(self.castling_kings()?));
        let [white, black] = self.kinds_by_side("castlingRookPieces", self.keyed("rook"))?;
        let mut rooks =
            if can_castle { white.and(black).without(kings).without(self.keyed("pawn")) } else { Kinds::NONE };
        let swaps = self.flag("castlingSwaps");
        let mut king_files = [0; 2];
        for (wing, key) in ["castlingQueensideFile", "castlingKingsideFile"].into_iter().enumerate() {
            let line = self.line_or_default(key);
            king_files[wing] = read_file(&line)?;
            let rook_file = king_files[wing] + [1, -1][wing];
            if swaps || [king_files[wing], rook_file].iter().all(|file| (0..self.grid.files).contains(file)) {
                continue;
            }
            if !rooks.is_empty() && start.has_castling_rights() {
                let reason = "the king or the rook would castle off the board, so change it or set castling = false";
                return Err(line.contradicts(&self.line_or_default("maxFile"), reason));
            }
            rooks = Kinds::NONE;
        }
        let colourbound = self.kinds_where(|piece| self.flag("castlingKeepsShade") && PieceType::is_colourbound(piece));
        Ok(Castling {
            rooks,
            rank: self.number("castlingRank").min(self.grid.ranks as u32) as i32 - 1,
            king_files,
            swaps,
            through_check: self.flag("castlingThroughCheck"),
            colourbound: Kinds(colourbound.0 & rooks.0),
        })
    }

    /// The square of each king that castles, and those of the outermost rooks beside it.
    pub(super) fn castling_homes(&self, start: &Start, kings: Kinds, rule: &Castling) -> Result<Region, Fault> {
        let grid = &self.grid;
        let file = |key| Ok(read_file(&self.line_or_default(key))?.min(grid.files - 1));
        let king_file = file("castlingKingFile")?;
        let [first_file, last_file] = [file("castlingRookQueensideFile")?, file("castlingRookKingsideFile")?];
        let homes = |colour| {
            let on_file = |file| grid.relative_square(colour, grid.square(file, rule.rank));
            let rank = grid.rank_set(colour, rule.rank);
            let kings = start.squares(colour, kings) & rank;
            let rooks = start.squares(colour, rule.rooks) & rank;
            let rooks = rooks.retain(|rook| (first_file..=last_file).contains(&grid.file(rook)));
            // A start without them still lets a FEN castle as in chess.
            let king = kings.first().filter(|_| kings.count() == 1).unwrap_or(on_file(king_file));
            let left = rooks.first().filter(|&rook| rook < king).unwrap_or(on_file(first_file));
            let right = rooks.last().filter(|&rook| rook > king).unwrap_or(on_file(last_file));
            [king, left, right]
        };
        Ok(Colour::BOTH.into_iter().flat_map(homes).collect())
    }
}
