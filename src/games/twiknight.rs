//! Twiknight, from Jens Bæk Nielsen's collection: once a game, each side may move a knight twice as one action.

use anyhow::Result;

use crate::board::{Colour, KNIGHT, Narrow, Shape, Square, SquareSet, Standard};
use crate::game::{Action, Feature, Form, Outcome, Sink, Stakes, Tally, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

/// About what a well-timed double move wins.
const RIGHT_WORTH: i32 = 330;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Twiknight {
    is_used: [bool; 2],
}

/// The square between the two legs, if the action has two.
fn stopover(action: Action) -> Option<Square> {
    (action.form() == Form::Special).then_some(Square(action.detail() as u8))
}

fn double_moves(position: &Position<Twiknight>, wanted: Wanted, sink: &mut impl Sink) {
    position.each_move(Scope::of(Wanted::All).starting(position.ours(KNIGHT)), &mut |first| {
        let halfway = position.made(first);
        if !halfway.is_checked(!position.side) {
            let wanted = if position.board.occupied().contains(first.to()) { Wanted::All } else { wanted };
            let double = Action::new(Form::Special, first.to().index()).starting(first.from());
            halfway.each_move(Scope::of(wanted).starting(Narrow::of(first.to())), &mut |second| {
                sink.one(double.ending(second.to()))
            });
        }
    });
}

impl Rules for Twiknight {
    type Shape = Standard;

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        position.moves(Scope::of(wanted), sink);
        if !position.rules.is_used[position.side] {
            double_moves(position, wanted, sink);
        }
    }

    fn make(position: &mut Position<Self>, action: Action) {
        let Some(via) = stopover(action) else { return position.usual_make(action) };
        position.rules.is_used[position.side] = true;
        position.count_move();
        let knight = position.lift(action.from());
        position.capture(via);
        position.capture(action.to());
        position.board.put(knight, action.to());
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_dead_material()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        let used = words.take_one_of("used", &["-", "w", "b", "wb"])?.unwrap_or(0);
        position.rules.is_used = [used & 1 != 0, used & 2 != 0];
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        let sides: String =
            "wb".chars().zip(position.rules.is_used).filter_map(|(side, is_used)| is_used.then_some(side)).collect();
        words.add_flag("used", &sides, !sides.is_empty());
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        let legs = |via| Position::<Self>::squares_text(&[action.from(), via, action.to()]);
        stopover(action).map_or_else(|| position.usual_spelling(action), legs)
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        Standard::parse_square(attempt.text.get(4..)?)?;
        Some(match position.rules.is_used[position.side] {
            true => format!("{} has used its double move", position.side),
            false => "a double move is two legal moves of one knight, and the first may not check".into(),
        })
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        let note =
            |side| format!("{side}'s double move: {}", if position.rules.is_used[side] { "used" } else { "unused" });
        Colour::BOTH.map(note).into()
    }

    fn stakes(position: &Position<Self>, action: Action) -> Stakes {
        let Some(via) = stopover(action) else { return position.usual_stakes(action) };
        // The right that is spent makes small captures not worth a look.
        let gain = position.booty(via) + position.booty(action.to()).max(0) - RIGHT_WORTH / 2;
        Stakes { gain, risk: position.price(KNIGHT) }
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            let can_use = !position.rules.is_used[side] && position.board.pieces(side, KNIGHT).any();
            tally.add(side, Feature::Goal(0), RIGHT_WORTH * i32::from(can_use));
        }
    }
}
