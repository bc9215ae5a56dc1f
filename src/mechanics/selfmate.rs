//! How to play a game in which the side that is mated wins.

use super::{Judge, Terms};
use crate::board::{Colour, SquareSet};
use crate::game::{Feature, Wanted};
use crate::position::{Instance, Position, Scope};
use crate::variant::{Aspect, Builder, Fault, Key, Value};

/// `checkmateValue = win` switches it on.
pub const KEYS: &[Key] = &[];

struct Selfmate {
    must_mate: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.variant.values.checkmate != Value::Win || !game.uses("checkmateValue") {
        return Ok(());
    }
    game.exclude(&[Aspect::ForbiddenCheck], "one needs checks, which the other forbids");
    let judge = game.keep(Selfmate { must_mate: game.flag("mustMate") });
    game.variant.judges.push(judge);
    game.variant.traits.has_material = false;
    game.variant.traits.is_positional = false;
    // Checks are how the opponent is forced.
    game.variant.traits.check_promise *= 3;
    game.variant.params.forgo_pruning(0);
    Ok(())
}

impl<I: Instance> Judge<I> for Selfmate {
    /// It takes many pieces to force a mate, and the side that has them is the one whose plans count.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        let force = Colour::BOTH
            .map(|side| (position.officers_worth(side) / 3 + 40 * position.pawns(side).count() as i32).min(4000));
        for us in Colour::BOTH {
            let value = if self.must_mate {
                force[!us] / 4 + weapon(position, !us) + confinement(position, us)
            } else {
                let say = 100 * force[us].pow(2) / (force[us].pow(2) + force[!us].pow(2) + 1);
                let plans = confinement(position, us) + coercion(position, !us);
                force[us].min(1500) + (weapon(position, !us) + plans) * say / 100
            };
            terms.push((us, Feature::Goal(0), value));
        }
    }
}

/// What a side's best piece for giving mate is worth to the other.
fn weapon<I: Instance>(position: &Position<I>, side: Colour) -> i32 {
    let value = |kind| match position.variant.worth(kind) {
        _ if position.is_king(kind) => 0,
        _ if position.is_pawn(kind) => 1100,
        800.. => 1800,
        450.. => 1500,
        _ => 800,
    };
    position.kinds_on_board(side).iter().map(value).max().unwrap_or(0)
}

/// How near a king is to having nowhere to go.
fn confinement<I: Instance>(position: &Position<I>, us: Colour) -> i32 {
    let board = &position.board;
    let Some(king) = position.king(us) else { return 0 };
    let attacks = |all, from| all | position.attacks(board.occupant(from), from, board.occupied());
    let attacked = board.side(!us).into_iter().fold(I::Set::EMPTY, attacks);
    let ring = position.attacks(board.occupant(king), king, board.occupied());
    let nearest =
        position.officers(!us).into_iter().map(|from| position.grid().distance(from, king)).min().unwrap_or(8);
    25 * (ring & attacked).count() as i32 - 45 * (ring & !board.side(us) & !attacked).count() as i32 - 12 * nearest
}

/// How near a side is to having only moves that mate, were it to move.
fn coercion<I: Instance>(position: &Position<I>, side: Colour) -> i32 {
    let turn = position.for_side(side);
    let mut mates = 0;
    let mut others = 0;
    for action in turn.board_move_list(Scope::of(Wanted::All)) {
        match turn.gives_mate(action) {
            true => mates += 1,
            false => others += if turn.is_king(turn.mover(action).kind) { 5 } else { 1 },
        }
    }
    [0, 300, 400, 450][mates.min(3)] - 7 * others
}
