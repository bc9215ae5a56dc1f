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
    let mut turning = Turning {
        is_mandatory: game.flag("mandatoryPiecePromotion"),
        needs_capture: game.flag("piecePromotionOnCapture"),
        demotes: game.flag("pieceDemotion"),
        in_drops: game.flag("dropPromoted"),
        ..Turning::default()
    };
    let line = game.line_or_default("promotedPieceType");
    let mut turned = Kinds::NONE;
    for (kinds, letter) in game.items_by_kind(&line, ' ')? {
        let promoted = game.read_kinds(&line, letter)?;
        if promoted.iter().count() > 1 {
            return Err(line.misfit(letter));
        }
        kinds.iter().for_each(|kind| turning.into[kind.index()] = promoted.iter().next());
        if !promoted.is_empty() {
            turned = turned.and(kinds).and(if turning.demotes { promoted } else { Kinds::NONE });
        }
    }
    let kings: Kinds = game.variant.roles.king.into_iter().collect();
    let has_royal_side = turned.and(turning.into.into_iter().flatten().collect()).intersects(kings);
    if has_royal_side && game.variant.rules.royalty != Royalty::None {
        let key = if game.changed("royalty").is_some() { "royalty" } else { "king" };
        return Err(game.contradiction(key, "a royal king has no other side"));
    }
    for piece in game.both_sides(turned) {
        game.table_mut(piece).promotion_zone = SquareSet::from_region(&game.variant.rules.promotion.zone[piece.colour]);
    }
    game.variant.turning = turning;
    game.claim(Aspect::Turning);
    game.limit_dead_material(DeadMaterial::BareKings);
    Ok(())
}
