//! Promotion as in shogi: a piece is turned over, and remembers what is on its other side.
//!
//! The generator hands these moves out by the set, so all that is done here is to fill its tables.

use crate::board::{Kinds, SquareSet};
use crate::position::Instance;
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Royalty, Takes, Turning};

pub const KEYS: &[Key] = &[
    Key::new(
        "promotedPieceType",
        Takes::Map("pairs of letters, as in p:g s:g, or p:- for none"),
        "",
        "A piece that moves into, within or out of the promotion region may be turned over, each to its second kind: {}.",
    )
    .general(),
    Key::when_true("mandatoryPiecePromotion", "A piece that may be turned over must be.").general(),
    Key::when_true("piecePromotionOnCapture", "A piece is turned over only when it captures.").general(),
    Key::when_true("pieceDemotion", "A promoted piece is turned back in the same way.").general(),
    Key::when_true("dropPromoted", "A piece may be dropped with either side up.").general(),
];

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("promotedPieceType") {
        return Ok(());
    }
    let turning = Turning {
        into: game.kind_pairs("promotedPieceType")?,
        is_mandatory: game.flag("mandatoryPiecePromotion"),
        needs_capture: game.flag("piecePromotionOnCapture"),
        demotes: game.flag("pieceDemotion"),
        in_drops: game.flag("dropPromoted"),
    };
    let promoted: Kinds = turning.into.into_iter().flatten().collect();
    let unpromoted: Kinds = game.all_kinds().iter().filter(|kind| turning.into[kind.index()].is_some()).collect();
    let turned = if turning.demotes { unpromoted.and(promoted) } else { unpromoted };
    let kings: Kinds = game.variant.roles.king.into_iter().collect();
    if unpromoted.and(promoted).intersects(kings) && game.variant.rules.royalty != Royalty::None {
        let key = if game.changed("royalty").is_some() { "royalty" } else { "king" };
        return Err(game.contradiction(key, "a royal king has no other side"));
    }
    for piece in game.both_sides(turned) {
        game.table_mut(piece).promotion_zone = SquareSet::from_region(&game.variant.rules.promotion.zone[piece.colour]);
    }
    game.variant.turning = turning;
    game.variant.pawns_arise |= turning.demotes || promoted.intersects(game.keyed("pawn"));
    game.claim(Aspect::Turning);
    game.limit_dead_material(DeadMaterial::BareKings);
    Ok(())
}
