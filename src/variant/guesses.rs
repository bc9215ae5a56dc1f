//! What follows from a game's pieces and rules for the evaluation, and for draws by material.

use super::read_rules::{Outline, has_chessmen};
use super::rules::{DeadMaterial, Royalty, Traits};
use crate::board::{BISHOP, Grid, KING, KNIGHT, Kind, PAWN, QUEEN, ROOK};

pub fn guess_traits(Outline { reader, roles, rules, start, worth, .. }: &Outline) -> Traits {
    let officers = reader.all_kinds().without(roles.pawn.into_iter().chain(roles.king).collect());
    let in_place_of =
        |chessman| Some(reader.kinds_where(|piece| piece.place == Some(chessman))).filter(|kinds| !kinds.is_empty());
    let strongest = officers.iter().max_by_key(|kind| worth[kind.index()]);
    let captures_as_in_chess = |pawn: Kind| reader.pieces[pawn.index()].moves_as(PAWN);
    Traits {
        worth: *worth,
        symmetry: start.symmetry(reader),
        officers,
        rooks: in_place_of(ROOK).unwrap_or(rules.castling.rooks),
        queens: in_place_of(QUEEN).unwrap_or_else(|| strongest.into_iter().collect()),
        king_danger: 100,
        check_promise: 1,
        has_material: true,
        is_positional: true,
        pawns_march: Traits::pawns_promote_on_last_rank(rules, &roles.grid),
        has_plain_pawns: roles.pawn.is_none_or(captures_as_in_chess),
        has_chessmen: has_chessmen(reader, roles),
    }
}

/// What can be proved of the game before its mechanics have their say.
pub fn dead_material(Outline { reader, roles, rules, turn, .. }: &Outline) -> DeadMaterial {
    let is_chessman = |kind: Kind| reader.pieces.get(kind.index()).is_some_and(|piece| piece.moves_as(kind));
    let has_plain_king = roles.king.is_some_and(|king| reader.pieces[king.index()].moves_as(KING));
    let is_chess_ending = rules.royalty == Royalty::Check && rules.has_king == [true; 2] && has_plain_king;
    if !is_chess_ending
        || reader.changed("stalemateValue").is_some()
        || reader.changed("nFoldValue").is_some()
        || !rules.captures.harmless.is_empty()
    {
        DeadMaterial::Never
    } else if roles.grid == Grid::CHESS
        && is_chessman(KNIGHT)
        && is_chessman(BISHOP)
        && turn.moves == 1
        && reader.changed("armies").is_none()
    {
        DeadMaterial::Fide
    } else {
        DeadMaterial::BareKings
    }
}
