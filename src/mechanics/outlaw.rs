//! At some move numbers both sides must break the rules, and put a piece where it could not move.

use super::{ExtraMoves, Filter, Text};
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form, Scene, Sink, Wanted};
use crate::position::{Attempt, Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "illegalMoveEvery",
    Takes::Number(0, 99),
    "0",
    "At every move number that {} divides, a side that can must put a piece on an empty square to which it has no legal move. That may not mate, nor take a pawn to its first or last rank.",
)];

const RULE: &str = "a piece must now go to an empty square to which it has no legal move";

struct Outlaw {
    period: u32,
    tag: usize,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("illegalMoveEvery") || game.number("illegalMoveEvery") == 0 {
        return Ok(());
    }
    let outlaw = game.keep(Outlaw { period: game.number("illegalMoveEvery"), tag: game.next_tag() });
    game.add_moves(outlaw);
    game.add_filter(outlaw);
    game.exclude(&[Aspect::Fog], "which squares are empty is not seen");
    game.variant.texts.push(outlaw);
    game.variant.filters_compare_moves = true;
    game.variant.move_number_period = outlaw.period;
    game.limit_dead_material(DeadMaterial::BareKings);
    // Every other turn nothing can be captured, so a capture is not answered on its square.
    game.variant.params.forgo_exchanges_and_null_move(2);
    Ok(())
}

impl Outlaw {
    fn is_due<I: Instance>(&self, position: &Position<I>) -> bool {
        position.move_number.is_multiple_of(self.period)
    }

    /// The empty squares that the piece on `from` has none of the `legal` moves to.
    fn hideouts<I: Instance>(position: &Position<I>, from: Square, legal: &[Action]) -> I::Set {
        let own = legal.iter().filter(|action| action.has_origin() && action.from() == from);
        let target = |action: &Action| {
            if action.form() == Form::Castle { position.castled(from, action.to()).0 } else { action.to() }
        };
        let mut squares = position.vacant() & !own.map(target).collect::<I::Set>();
        let kind = position.board.occupant(from).kind;
        if position.is_pawn(kind) || position.rules().promotion.all_promoters().contains(kind) {
            let end_ranks =
                position.grid().first_rank::<I::Set>(Colour::White) | position.grid().first_rank(Colour::Black);
            squares &= !(end_ranks | position.forced_promotion_zone(position.side));
        }
        squares
    }
}

impl<I: Instance> Filter<I> for Outlaw {
    /// Mate and stalemate go by the ordinary moves, so a side without one gets no others.
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        if !self.is_due(position) || list.is_empty() {
            return;
        }
        let ordinary = list.to_vec();
        list.clear();
        let suspects = position.suspects();
        for from in position.board.side(position.side) {
            let jump = Action::of(Form::Special).tagged(self.tag).starting(from);
            let is_allowed = |to| {
                (!suspects.contains(from) || position.is_safe(jump.ending(to))) && !position.gives_mate(jump.ending(to))
            };
            list.spread(jump, Self::hideouts(position, from, &ordinary).retain(is_allowed));
        }
        if list.is_empty() {
            list.stack().extend(ordinary);
        }
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        RULE.into()
    }
}

impl<I: Instance> ExtraMoves<I> for Outlaw {
    /// The filter adds them, since they take the place of all others.
    fn add(&self, _: &Position<I>, _: Wanted, _: &mut MoveList) {}

    fn make(&self, position: &mut Position<I>, action: Action) {
        position.count_move();
        position.relocate(action.from(), action.to());
    }
}

impl<I: Instance> Text<I> for Outlaw {
    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        scene.notes.push(format!(
            "This move {}",
            if self.is_due(position) { "must break the rules" } else { "is an ordinary one" }
        ));
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let is_ours = position.board.side(position.side).contains(attempt.from?);
        let limits = "and that must leave its king safe, give no mate, and take no pawn to its first or last rank";
        (self.is_due(position) && is_ours).then(|| format!("{RULE}, {limits}"))
    }
}
