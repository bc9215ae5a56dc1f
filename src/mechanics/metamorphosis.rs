//! A piece becomes another kind each time that it moves, as in Gryphon chess.

use super::{Effect, Filter};
use crate::board::{Kind, SquareSet};
use crate::game::{Action, Form, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Royalty, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "becomesAfterMove",
    Takes::Map("pairs of letters, as in p:n n:b"),
    "",
    "Unless it promotes, a piece that has moved becomes its second kind: {}. It cannot move while its side has as many of those as promotions may give it.",
)
.general()];

struct Metamorphosis {
    successors: [Option<Kind>; Kind::LIMIT],
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("becomesAfterMove") {
        return Ok(());
    }
    let successors = game.kind_pairs("becomesAfterMove")?;
    let is_king = |kind: Option<Kind>| kind.is_some() && kind == game.variant.roles.king;
    let changes_kings = game
        .all_kinds()
        .iter()
        .any(|kind| is_king(successors[kind.index()]) || is_king(Some(kind)) && successors[kind.index()].is_some());
    if changes_kings && game.variant.rules.royalty != Royalty::None {
        let key = if game.changed("royalty").is_some() { "royalty" } else { "king" };
        return Err(game.contradiction(key, "a side has one royal king, so make it a commoner and set royalTypes"));
    }
    let metamorphosis = game.keep(Metamorphosis { successors });
    game.add_effect(metamorphosis);
    game.exclude(
        &[Aspect::Effect, Aspect::Turning],
        "they change what becomes of a piece that moves in different ways",
    );
    game.exclude(&[Aspect::Fog], "what an unseen piece has become cannot be followed");
    game.claim(Aspect::PawnsOnFirstRank);
    if game.changed("promotionLimit").is_some() {
        game.add_filter(metamorphosis);
    }
    game.variant.pawns_arise = true;
    // What has skipped a square is no pawn any more.
    game.variant.has_long_en_passant = true;
    game.limit_dead_material(DeadMaterial::BareKings);
    game.variant.params.shorten_quiescence(6);
    // A piece is worth about the mean of what it will be.
    let officers = game.all_kinds().iter().filter(|kind| successors[kind.index()].is_some());
    let mean = officers.map(|kind| game.variant.traits.worth[kind.index()]).sum::<i32>() / game.pieces.len() as i32;
    game.variant.traits.worth = game.variant.traits.worth.map(|worth| (worth + 3 * mean) / 4);
    Ok(())
}

impl Metamorphosis {
    fn successor<I: Instance>(&self, position: &Position<I>, action: Action) -> Option<Kind> {
        let travels = action.has_origin() && !matches!(action.form(), Form::Castle | Form::Special);
        travels.then(|| self.successors[position.mover(action).kind.index()]).flatten()
    }
}

impl<I: Instance> Effect<I> for Metamorphosis {
    fn after(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        if let Some(kind) = self
            .successor(before, action)
            .filter(|_| !action.promotes() && position.board.occupied().contains(action.to()))
        {
            let piece = position.lift(action.to());
            position.board.put(kind.of(piece.colour), action.to());
        }
    }
}

impl<I: Instance> Filter<I> for Metamorphosis {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| {
            self.successor(position, action).is_none_or(|kind| position.may_promote_to(kind.of(position.side)))
        });
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "its side has as many as it may of the kind that this piece would become".into()
    }
}
