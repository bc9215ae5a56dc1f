//! A side may pass, always or when it has no move. Two passes in a row end the game.

use super::{Ending, ExtraMoves, Filter};
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form, Outcome, Sink, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, Fault, Key, Royalty};

pub const KEYS: &[Key] = &[
    Key::when_true("pass", "A side that is not in check may pass. Two passes in a row end the game.").sided().general(),
    Key::when_true(
        "passOnStalemate",
        "A side that has no move and is not in check passes. Two passes in a row end the game.",
    )
    .sided()
    .general(),
];

struct Passing {
    tag: usize,
    is_allowed: [bool; 2],
    is_last_resort: [bool; 2],
    /// Whether a filter might take all other moves away, so that only a later one can tell if the pass is needed.
    waits_for_filters: bool,
    /// See [`super::bikjang`].
    accepts_facing: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    let is_last_resort = game.flags_by_side("passOnStalemate");
    let is_allowed = Colour::BOTH.map(|colour| game.flags_by_side("pass")[colour] || is_last_resort[colour]);
    if is_allowed == [false; 2] {
        return Ok(());
    }
    game.uses_sided(if is_last_resort == [false; 2] { "pass" } else { "passOnStalemate" });
    let passing = game.keep(Passing {
        tag: game.next_tag(),
        is_allowed,
        is_last_resort,
        waits_for_filters: is_last_resort != [false; 2] && !game.variant.filters.is_empty(),
        accepts_facing: game.flag("bikjangRule"),
    });
    game.add_moves(passing);
    if passing.waits_for_filters {
        game.add_filter(passing);
    }
    game.variant.filters_compare_moves |= passing.waits_for_filters;
    game.variant.endings.push(passing);
    game.exclude(&[Aspect::Fog], "a pass is written with a piece's square, which is not seen");
    Ok(())
}

/// A move that goes nowhere.
pub(super) fn is_pass(action: Action) -> bool {
    action.form() == Form::Special && action.from() == action.to()
}

/// As Fairy-Stockfish has it, a pass is written as a move of the royal king, or else of the first piece, to its own square.
fn staying_put<I: Instance>(position: &Position<I>) -> Option<Action> {
    let king = position.king(position.side).filter(|_| position.rules().royalty == Royalty::Check);
    king.or(position.board.side(position.side).first()).map(staying_on)
}

pub(super) fn staying_on(square: Square) -> Action {
    Action::of(Form::Special).starting(square).ending(square)
}

impl Passing {
    fn pass<I: Instance>(&self, position: &Position<I>, has_other_moves: bool) -> Option<Action> {
        let us = position.side;
        let is_needless = self.is_last_resort[us] && has_other_moves && !self.waits_for_filters;
        let is_safe = || !position.is_checked(us) || self.accepts_facing && super::bikjang::do_kings_face(position);
        (self.is_allowed[us] && !is_needless && is_safe()).then(|| staying_put(position)).flatten()
    }
}

impl<I: Instance> ExtraMoves<I> for Passing {
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        if let Some(pass) = (wanted == Wanted::All).then(|| self.pass(position, !list.is_empty())).flatten() {
            list.one(pass.tagged(self.tag));
        }
    }

    fn count(&self, position: &Position<I>, others: u64) -> u64 {
        self.pass(position, others > 0).is_some().into()
    }

    fn make(&self, position: &mut Position<I>, _: Action) {
        position.count_move();
    }
}

impl<I: Instance> Filter<I> for Passing {
    fn is_idle(&self, position: &Position<I>) -> bool {
        !self.is_last_resort[position.side]
    }

    fn apply(&self, _: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.prefer(|action| action.tag() != self.tag);
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "only a side that has no move may pass".into()
    }
}

impl<I: Instance> Ending<I> for Passing {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        let pass = |back| position.recent_move(back).filter(|action| action.tag() == self.tag);
        // The two sides' passes are written with different squares.
        (pass(0)? != pass(1)?).then_some(Outcome::draw("passes"))
    }
}
