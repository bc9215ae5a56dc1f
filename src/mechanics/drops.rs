//! Pieces in hand, which are dropped on empty squares in place of a move.

use crate::board::{Colour, Kinds, Region, SquareSet};
use crate::game::Partnership;
use crate::position::Instance;
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Hands, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::when_true("pieceDrops", "In place of a move, a piece from the hand may be dropped on an empty square.").fast(),
    Key::when_true("capturesToHand", "A captured piece joins its captor's hand, a promoted one as a pawn.").fast(),
    Key::when_true("dropLoop", "A promoted piece keeps its kind when it is captured.").fast(),
    Key::when_true("firstRankPawnDrops", "A pawn may be dropped on its first rank.").fast(),
    Key::when_true("promotionZonePawnDrops", "A pawn may be dropped where it would promote."),
    Key::new("dropRegionWhite", Takes::Squares, "*", "White drops only on {}.").fast(),
    Key::new("dropRegionBlack", Takes::Squares, "*", "Black drops only on {}.").fast(),
    Key::when_true("sittuyinRookDrop", "A rook is dropped only on its first rank.").fast(),
    Key::when_true("freeDrops", "Each side has as many pieces to drop as it likes.").general(),
    Key::when_false("nMoveRuleDrops", "A drop restarts the count of moves to a draw only if that piece's move would.")
        .fast(),
    Key::when_true("twoBoards", "It is one board of two: pieces to drop arrive from the partner's captures.").fast(),
    Key::when_false(
        "mateEndsMatch",
        "Over two boards a mate does not end the match: the mated player's clock runs on.",
    )
    .fast(),
];

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("pieceDrops") && !game.uses("seirawanGating") {
        let is_own = |key: &&Key| game.changed(key.name).is_some_and(|line| game.is_own(line));
        let Some(idle) = KEYS.iter().find(is_own) else { return Ok(()) };
        game.blame(idle.name);
        return Err(game.contradiction("pieceDrops", "there are no hands without it"));
    }
    game.claim(Aspect::Hands);
    let partnership = if game.flag("mateEndsMatch") { Partnership::UntilMate } else { Partnership::UntilFlag };
    let promoters = game.variant.rules.promotion.promoters;
    let hands = Hands {
        exist: true,
        take_captures: game.flag("capturesToHand") && !game.flag("freeDrops"),
        partnership: game.flag("twoBoards").then_some(partnership),
        allow_drops: game.flag("pieceDrops"),
        are_endless: game.flag("freeDrops"),
        hold_kings: game.variant.roles.king.is_some_and(|king| game.start.held.contains(king)),
        drops_are_progress: game.flag("nMoveRuleDrops"),
        demotes_captures: !game.flag("dropLoop"),
        pawns: promoters.map(|kinds| kinds.iter().find(|&kind| Some(kind) != game.pawn()).or(game.pawn())),
    };
    game.variant.hands = hands;
    fill_drop_zones(game)?;
    if game.uses("firstRankPawnDrops") {
        game.claim(Aspect::PawnsOnFirstRank);
    }
    if game.uses("twoBoards") {
        game.exclude(&[Aspect::Fog], "a partner's board is not in fog");
        if hands.take_captures {
            return Err(game.contradiction("capturesToHand", "a captured piece goes to one hand"));
        }
    }
    if hands.take_captures || hands.partnership.is_some() {
        game.variant.marks_promoted = hands.demotes_captures;
        game.limit_dead_material(DeadMaterial::Never);
        game.variant.params.sharpen(130);
        game.variant.params.razoring = true;
        game.raise_king_danger(180);
    }
    if hands.take_captures {
        game.variant.params.hasten(16);
        // Any piece in hand can check or block, so drops bring the kinds closer together.
        game.variant.traits.worth = game.variant.traits.worth.map(|worth| worth * 1000 / (900 + worth));
    }
    Ok(())
}

fn fill_drop_zones<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    let zones = game.regions("dropRegion")?;
    let held_back = if game.flag("sittuyinRookDrop") { game.keyed("rook") } else { Kinds::NONE };
    for piece in game.both_sides(game.all_kinds()) {
        let allowed = match piece.kind {
            kind if game.pawn() == Some(kind) => !barred_to_pawns(game, piece.colour),
            kind if held_back.contains(kind) => game.grid.first_rank(piece.colour),
            _ => Region::FULL,
        };
        let table = game.table_mut(piece);
        table.drop_zone = table.region & SquareSet::from_region(&(zones[piece.colour] & allowed));
    }
    Ok(())
}

fn barred_to_pawns<I: Instance>(game: &Builder<I>, colour: Colour) -> Region {
    let unless = |key, squares| if game.flag(key) { Region::EMPTY } else { squares };
    let far_side = game.variant.rules.promotion.zone[colour] | game.grid.last_rank(colour);
    unless("firstRankPawnDrops", game.grid.first_rank(colour)) | unless("promotionZonePawnDrops", far_side)
}
