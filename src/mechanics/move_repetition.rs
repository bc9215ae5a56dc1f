//! A side may not go back and forth with one piece, as janggi is played online.

use super::Ending;
use super::passing::is_pass;
use crate::board::SquareSet;
use crate::game::{Action, Form, Outcome};
use crate::position::{Instance, Past};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[Key::when_true(
    "moveRepetitionIllegal",
    "A side loses if it makes the same move for the third time by going back and forth, unless it was in check or the piece is confined to its palace.",
)
.general()];

struct BackAndForth;

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if game.uses("moveRepetitionIllegal") {
        game.variant.endings.push(&BackAndForth);
    }
    Ok(())
}

fn undoes(one: Action, other: Action) -> bool {
    one == Action::step(other.to()).ending(other.from())
}

impl<I: Instance> Ending<I> for BackAndForth {
    /// Goes back over the last mover's moves: four that undo each other, after one that brought the piece there.
    fn claim(&self, past: Past<I>) -> Option<Outcome> {
        let now = past.now();
        let made = |ago| past.ago(ago)?.recent_move(0);
        let last = made(0).filter(|last| last.form() == Form::Step && last.tag() == 0)?;
        let region = |piece| now.variant.table(piece).region;
        let palace = now.roles().king.map_or(SquareSet::FULL, |king| region(king.of(now.side)));
        if !region(now.board.piece_at(last.to())?).intersects(palace) {
            return None;
        }
        // One pass just before the last move does not break the series.
        let first = if is_pass(made(2)?) { 4 } else { 2 };
        let mut later = last;
        for ago in (first..first + 6).step_by(2) {
            later = made(ago).filter(|&earlier| undoes(earlier, later))?;
        }
        let start = first + 6;
        let was_capture = past.ago(start + 1)?.board.occupied().count() > past.ago(start)?.board.occupied().count();
        let was_forced = (1..=start + 1).step_by(2).any(|ago| ago <= now.clock.into() && past.was_check(ago));
        let is_broken = usize::from(now.clock) < start || was_capture || was_forced;
        (!is_broken && made(start)?.to() == later.from()).then_some(Outcome::win(now.side, "repetition"))
    }
}
