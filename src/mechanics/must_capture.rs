//! A side that can capture must.

use super::{Filter, Judge, Terms};
use crate::board::{Colour, Kind, SquareSet};
use crate::game::{Action, Feature, Form, Stakes, Wanted};
use crate::position::{Instance, MoveList, Position, Scope};
use crate::variant::{Builder, Fault, Key, Value};

pub const KEYS: &[Key] = &[Key::when_true("mustCapture", "A side that can capture must.")];

struct MustCapture;

/// For the games in which the point is to be rid of one's pieces or moves.
struct Giveaway;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("mustCapture") {
        return Ok(());
    }
    game.add_filter(&MustCapture);
    game.variant.params.null_move = false;
    if game.variant.values.stalemate == Value::Win {
        game.variant.judges.push(&Giveaway);
        game.variant.traits.has_material = false;
        game.variant.params.forgo_exchanges(2);
        game.variant.params.has_compulsion = true;
        game.variant.params.sharpen(130);
        game.variant.params.raise_patience(8);
        game.variant.params.hasten(14);
    }
    Ok(())
}

#[inline(never)]
fn is_capture<I: Instance>(position: &Position<I>, action: Action) -> bool {
    position.victims(action).any()
}

impl<I: Instance> Filter<I> for MustCapture {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let is_simple = |action: Action| action.form() == Form::Step && !position.variant.captures_aside;
        let occupied = position.board.occupied();
        list.prefer(
            |action| if is_simple(action) { occupied.contains(action.to()) } else { is_capture(position, action) },
        );
    }

    /// Where nothing can promote and no mechanic adds to them, the noisy moves are just the captures.
    fn count_unlisted(&self, position: &Position<I>) -> Option<u64> {
        let variant = position.variant;
        let us = position.side;
        let may_promote = |kind: Kind| {
            !position.is_pawn(kind) || position.ours(kind).intersects(variant.table(kind.of(us)).near_special)
        };
        let is_plain = variant.extra_moves.is_empty()
            && variant.has_plain_checks
            && variant.racers.is_empty()
            && !variant.rules.captures.takes_own
            && variant.traits.has_plain_pawns
            && !variant.rules.promotion.promoters[us].iter().any(may_promote);
        let count = |wanted| position.count_board_moves(Scope::of(wanted));
        is_plain
            .then(|| Some(count(Wanted::Noisy)).filter(|&captures| captures > 0).unwrap_or_else(|| count(Wanted::All)))
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a side that can capture must".into()
    }
}

impl<I: Instance> Judge<I> for Giveaway {
    /// Until the very end, it is the side with more pieces and more free moves that can force the other's hand.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            let mover = position.for_side(side);
            let captures = mover.count_board_moves(Scope::of(Wanted::Noisy));
            let free = if captures > 0 { captures } else { mover.count_board_moves(Scope::of(Wanted::All)) };
            let men = position.board.side(side).count() as i32;
            let has_king = i32::from(position.king(side).is_some());
            terms.push((side, Feature::Goal(0), 6 * free.min(16) as i32 + 10 * men + 60 * has_king));
        }
    }

    fn changes_stakes(&self) -> bool {
        true
    }

    fn stakes(&self, _: &Position<I>, _: Action, _: Stakes) -> Stakes {
        Stakes::default()
    }
}
