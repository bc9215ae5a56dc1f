//! Games with several kings, of which all are royal, or whichever stands furthest to the left.

use super::{Filter, PseudoRoyals};
use crate::board::{Colour, Kinds, Square, SquareSet};
use crate::game::{Action, Form, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new("royalTypes", Takes::Kinds, "-", "No move may leave one of these under attack: {}.").general(),
    Key::new(
        "royalChoice",
        Takes::OneOf(&["all", "leftmost", "leftmost-nearest"]),
        "all",
        "Only the one nearest to the a-file is royal. On one file it is the one nearest to White's side (leftmost), or to its own (leftmost-nearest). Here: {}.",
    )
    .general(),
];

struct RoyalTypes {
    kinds: Kinds,
    is_only_leftmost: bool,
    counts_from_own_side: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("royalTypes") {
        return Ok(());
    }
    let royals = game.keep(RoyalTypes {
        kinds: game.kinds("royalTypes")?,
        is_only_leftmost: game.value("royalChoice") != "all",
        counts_from_own_side: game.value("royalChoice") == "leftmost-nearest",
    });
    game.variant.pseudo_royals = Some(royals);
    if game.changed("wallingRule").is_none() {
        game.add_filter(royals);
    }
    game.claim(Aspect::PseudoRoyals);
    game.exclude(&[Aspect::PseudoRoyals], "they say in different ways which pieces are royal");
    game.exclude(&[Aspect::Fog], "a check cannot be seen");
    game.limit_dead_material(DeadMaterial::Never);
    Ok(())
}

impl RoyalTypes {
    fn royals<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        let grid = position.grid();
        let pieces = position.board.any_of(self.kinds) & position.board.side(colour);
        let viewer = if self.counts_from_own_side { colour } else { Colour::White };
        let order = |&square: &Square| (grid.file(square), grid.relative_rank(viewer, square));
        if self.is_only_leftmost { pieces.into_iter().min_by_key(order).into_iter().collect() } else { pieces }
    }
}

impl<I: Instance> PseudoRoyals<I> for RoyalTypes {
    fn in_check(&self, position: &Position<I>, colour: Colour) -> I::Set {
        self.royals(position, colour).retain(|royal| position.is_attacked(royal, !colour))
    }

    fn allow(&self, position: &Position<I>, action: Action) -> bool {
        let us = position.side;
        let is_attacked = |square| position.is_attacked(square, !us);
        let castles_through_check = action.form() == Form::Castle
            && position.castling_passage(action.from(), action.to()).into_iter().any(is_attacked);
        !castles_through_check && self.in_check(&position.made(action), us).is_empty()
    }
}

impl<I: Instance> Filter<I> for RoyalTypes {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.retain(|action| self.allow(position, action));
    }

    fn reason(&self, position: &Position<I>, _: Action) -> String {
        format!("a royal piece of {}'s would be in check", position.side)
    }
}
