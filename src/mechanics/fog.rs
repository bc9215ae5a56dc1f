//! A side sees only its own pieces and the squares that they could go to.

use super::fog_terms::Lurking;
use super::{Filter, Secrets, Text};
use crate::board::{Colour, SquareSet};
use crate::game::{Action, Cell, Form, Scene, Wanted};
use crate::position::{Attempt, Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "fog",
    "A side sees only its own pieces and the squares that they attack or could step to. It drops only there, and does not see the other hand.",
)];

struct Darkness;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("fog") {
        return Ok(());
    }
    game.claim(Aspect::Fog);
    game.exclude(&[Aspect::Check], "a check cannot be seen, so set royalty");
    if game.variant.rules.en_passant_zone.iter().any(|zone| zone.any()) {
        return Err(game.contradiction("enPassant", "a double step cannot be seen, so set it to false"));
    }
    if game.variant.hands.exist {
        game.add_filter(&Darkness);
    }
    game.variant.secrets = Secrets::Fog;
    game.variant.texts.push(&Darkness);
    game.variant.judges.push(&Lurking);
    Ok(())
}

/// Whether an action only moves or drops a piece. Any other can be judged by its own mechanic alone.
pub fn is_plain(action: Action) -> bool {
    !matches!(action.form(), Form::Choice | Form::Special) && action.tag() == 0
}

/// The squares that a side can see.
pub fn sight<I: Instance>(position: &Position<I>, side: Colour) -> I::Set {
    position.board.side(side) | reach(position, side)
}

/// The same without those of its own pieces that no other guards.
#[inline]
pub fn reach<I: Instance>(position: &Position<I>, side: Colour) -> I::Set {
    let board = &position.board;
    let pawns = position.pawns(side);
    let seen = position.double_step_ends(side, pawns);
    if I::CHESSMEN {
        let fronts = position.grid().ahead(side, pawns);
        let attacks = |from| position.attacks(board.occupant(from), from, board.occupied());
        let seen = (seen | fronts) & !board.side(side) | position.grid().beside(fronts);
        return (board.side(side) ^ pawns).into_iter().fold(seen, |seen, from| seen | attacks(from));
    }
    let reach = |from| position.variant.movement(board.occupant(from).kind).reach(side, from, position.obstacles());
    board.side(side).into_iter().fold(seen, |seen, from| seen | reach(from))
}

impl<I: Instance> Filter<I> for Darkness {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if list.iter().any(|action| action.form() == Form::Drop) {
            let seen = sight(position, position.side);
            list.retain(|action| action.form() != Form::Drop || seen.contains(action.to()));
        }
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a piece is dropped only on a square that its side sees".into()
    }
}

impl<I: Instance> Text<I> for Darkness {
    fn show(&self, position: &Position<I>, viewer: Option<Colour>, scene: &mut Scene) {
        let Some(viewer) = viewer else { return };
        for square in position.grid().area::<I::Set>() & !sight(position, viewer) {
            *position.cell_in(scene, square) = Cell { is_dark: true, ..Cell::default() };
        }
        // A promoted piece looks like any other.
        scene.rows.iter_mut().flatten().for_each(|cell| cell.mark = None);
        if let Some(hands) = &mut scene.hands {
            hands[!viewer].clear();
            scene.notes.push(format!("What {} holds is not shown", !viewer));
        }
    }

    /// Throws and cards are made in the open.
    fn disguise(&self, position: &Position<I>, action: Action, viewer: Colour) -> Option<&'static str> {
        (viewer != position.side && action.form() != Form::Choice).then_some("?")
    }

    /// Any other reason would tell whether an unseen square is empty.
    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let is_unseen = |square| !sight(position, position.side).contains(square);
        let square = attempt.from.or(attempt.to).filter(|&square| is_unseen(square))?;
        Some(format!("{} does not see {}", position.side, position.grid().name(square)))
    }
}
