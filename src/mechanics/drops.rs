//! Pieces in hand, which are dropped on empty squares in place of a move.

use crate::board::{Colour, Region, SquareSet};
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
    Key::when_true("twoBoards", "It is one board of two: pieces to drop arrive from the partner's captures.").fast(),
    Key::when_false(
        "mateEndsMatch",
        "Over two boards a mate does not end the match: the mated player's clock runs on.",
    )
    .fast(),
];

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("pieceDrops") {
        let idle = KEYS.iter().find(|key| game.uses(key.name));
        return idle.map_or(Ok(()), |_| Err(game.contradiction("pieceDrops", "there are no hands without it")));
    }
    game.claim(Aspect::Hands);
    let zone = game.regions("dropRegion")?;
    let pawn_zone = Colour::BOTH.map(|colour| zone[colour] & !barred_to_pawns(game, colour));
    let partnership = if game.flag("mateEndsMatch") { Partnership::UntilMate } else { Partnership::UntilFlag };
    let hands = Hands {
        exist: true,
        take_captures: game.flag("capturesToHand"),
        partnership: game.flag("twoBoards").then_some(partnership),
        zone,
        pawn_zone,
    };
    game.variant.hands = hands;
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
        game.variant.marks_promoted = !game.flag("dropLoop");
        game.limit_dead_material(DeadMaterial::Never);
        game.variant.params.sharpen();
        game.raise_king_danger(180);
    }
    if hands.take_captures {
        // Any piece in hand can check or block, so drops bring the kinds closer together.
        game.variant.traits.worth = game.variant.traits.worth.map(|worth| worth * 1000 / (900 + worth));
    }
    Ok(())
}

fn barred_to_pawns<I: Instance>(game: &Builder<I>, colour: Colour) -> Region {
    let unless = |key, squares| if game.flag(key) { Region::EMPTY } else { squares };
    let far_side = game.variant.rules.promotion.zone[colour] | game.grid.last_rank(colour);
    unless("firstRankPawnDrops", game.grid.first_rank(colour)) | unless("promotionZonePawnDrops", far_side)
}
