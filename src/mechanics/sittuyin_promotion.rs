//! Promotion as a move of its own, on the spot or by one step of the new piece.

use super::{Ending, ExtraMoves};
use crate::board::{Kinds, SquareSet};
use crate::game::{Action, Sink, Stakes, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "sittuyinPromotion",
    "A pawn in the promotion region, or the last one anywhere, promotes as a move of its own: on the spot, or moving as the new piece to an empty square. It may not attack a piece or give check by that.",
)
.general()];

struct LatePromotion {
    tag: usize,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("sittuyinPromotion") {
        return Ok(());
    }
    let promotion = game.keep(LatePromotion { tag: game.next_tag() });
    game.add_moves(promotion);
    game.variant.endings.push(promotion);
    game.exclude(&[Aspect::Fog], "what the new piece would attack is not seen");
    Ok(())
}

impl<I: Instance> ExtraMoves<I> for LatePromotion {
    fn add(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let us = position.side;
        let pawns = position.pawns(us);
        let choices: Kinds = position.promotions(us, true).iter().copied().collect();
        for from in if pawns.count() > 1 { pawns & position.promotion_zone(us) } else { pawns } {
            let others = position.board.occupied().without(from);
            for piece in choices.iter().map(|kind| kind.of(us)).filter(|&piece| position.may_promote_to(piece)) {
                let promotion = Action::promotion(piece.kind).tagged(self.tag).starting(from);
                let is_harmless = |to| {
                    !position.attacks(piece, to, others).intersects(position.board.side(!us))
                        && position.is_safe(promotion.ending(to))
                        && !position.gives_check(promotion.ending(to))
                };
                let squares = position.attacks(piece, from, others) & position.vacant() | SquareSet::of(from);
                list.spread(promotion, squares.retain(is_harmless));
            }
        }
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        position.count_move();
        position.clock = 0;
        position.lift(action.from());
        position.board.put(action.kind().of(position.side), action.to());
        if position.marks_promoted() {
            position.promoted |= SquareSet::of(action.to());
        }
    }

    fn stakes(&self, position: &Position<I>, action: Action) -> Stakes {
        let risk = position.see_value(action.kind());
        Stakes { gain: risk - position.see_value(position.mover(action).kind), risk }
    }
}

impl<I: Instance> Ending<I> for LatePromotion {
    /// Nobody has to promote, so a side with one pawn and no other move may claim stalemate.
    fn draw(&self, position: &Position<I>) -> Option<&'static str> {
        let us = position.side;
        let is_nearly_bare = position.board.side(us).count() == 2 && position.pawns(us).count() == 1;
        let only_promotes = || position.legal_move_list().iter().all(|action| action.tag() == self.tag);
        (is_nearly_bare && !position.is_checked(us) && only_promotes()).then_some("stalemate")
    }
}
