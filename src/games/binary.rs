//! Binary chess, from the audience of Cheaters Chess: after a move the mover may roll a die,
//! and every piece of the kind that it names changes colour.

use anyhow::{Result, ensure};

use crate::board::{Colour, KING, Kind, Narrow, PAWN, ROOK, Shape, SquareSet, Standard};
use crate::game::{Action, Habits, Outcome, Phase, Sink, Wanted};
use crate::rules::dice::{self, ROLL, STOP, Throw};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Binary {
    #[default]
    Move,
    Choice,
    Die,
}

fn change_colours(position: &mut Position<Binary>, kind: Kind) {
    let mut changed = *position;
    for square in position.board.all(kind) {
        let piece = changed.board.take(square);
        changed.board.put(kind.of(!piece.colour), square);
    }
    match kind {
        ROOK | KING => changed.castling = Narrow::EMPTY,
        PAWN => changed.en_passant = Narrow::EMPTY,
        _ => {}
    }
    if !changed.is_checked(position.side) {
        *position = changed;
    }
}

fn has_reply(position: &Position<Binary>) -> bool {
    let mut next = *position;
    next.end_turn();
    next.has_move(Scope::of(Wanted::All))
}

impl Rules for Binary {
    type Shape = Standard;
    const HABITS: Habits = Habits { null_move: false, breadth: 8, ..Habits::SHARP };

    fn phase(&self) -> Phase {
        if *self == Binary::Move { Phase::Start } else { Phase::Closing }
    }

    fn is_chance(&self) -> bool {
        *self == Binary::Die
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        match position.rules {
            Binary::Move => position.moves(Scope::of(wanted), sink),
            Binary::Choice => [STOP, ROLL].into_iter().for_each(|choice| sink.one(choice)),
            Binary::Die => Throw::all(1).for_each(|die| sink.one(die.action())),
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        match std::mem::take(&mut position.rules) {
            Binary::Move => {
                let was_checked = position.is_checked(position.side);
                Self::make(position, action);
                if !was_checked && has_reply(position) {
                    return position.rules = Binary::Choice;
                }
            }
            Binary::Choice if action == ROLL => return position.rules = Binary::Die,
            Binary::Choice => {}
            Binary::Die => Throw::of(action).kinds().for_each(|kind| change_colours(position, kind)),
        }
        position.end_turn();
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        let due = words.take_one_of("due", &["choice", "dice"])?;
        position.rules = due.map_or(Binary::Move, |index| [Binary::Choice, Binary::Die][index]);
        let end_ranks = Standard::last_rank(Colour::White) | Standard::last_rank(Colour::Black);
        ensure!(!position.board.all(PAWN).intersects(end_ranks), "a pawn on its first rank could not change colour");
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        words.add_flag("due", "choice", position.rules == Binary::Choice);
        words.add_flag("due", "dice", position.rules == Binary::Die);
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        match position.rules {
            Binary::Move => position.usual_spelling(action),
            Binary::Choice => dice::spell_choice(action),
            Binary::Die => Throw::of(action).spelling(),
        }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        match position.rules {
            Binary::Move => ["stop", "roll"].contains(&attempt.text).then(|| "a move comes first".into()),
            _ => Self::notes(position).pop().map(|note| note.to_lowercase()),
        }
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        match position.rules {
            Binary::Move => Vec::new(),
            Binary::Choice => vec!["The mover must say stop or roll".into()],
            Binary::Die => vec!["One die is to be thrown".into()],
        }
    }

    /// Past the horizon only one of the two is searched, and only a stop can be evaluated.
    fn promise(position: &Position<Self>, action: Action) -> i32 {
        if action == STOP { 1000 } else { position.usual_promise(action) }
    }
}
