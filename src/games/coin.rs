//! Coin chess, from Jens Bæk Nielsen's collection: after each move, a coin closes one empty square to the reply.

use anyhow::Result;

use crate::board::{Narrow, Shape, Square, SquareSet, Standard};
use crate::game::{Action, Game, Outcome, Phase, Sink, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coin {
    /// Empty until the coin is first put down.
    square: Narrow,
    is_due: bool,
}

impl Rules for Coin {
    type Shape = Standard;

    fn phase(&self) -> Phase {
        if self.is_due { Phase::Closing } else { Phase::Start }
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        if position.rules.is_due {
            sink.spread(Action::choice(0), position.board.vacant() & !position.rules.square);
        } else {
            position.moves(Scope::of(wanted).ending(!position.rules.square), sink);
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        position.rules.is_due ^= true;
        if position.rules.is_due {
            Self::make(position, action);
        } else {
            position.rules.square = Narrow::of(action.to());
            position.en_passant &= !position.rules.square;
            position.end_turn();
        }
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        let empty_square =
            |name: &str| Standard::parse_square(name).filter(|&square| position.board.vacant().contains(square));
        let square = words.take("coin", "an empty square", empty_square)?.into_iter().collect();
        position.rules = Coin { square, is_due: words.take_flag("due", "coin")? };
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        if position.rules.square.any() {
            words.add_squares::<Standard>("coin", position.rules.square);
        }
        words.add_flag("due", "coin", position.rules.is_due);
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        if position.rules.is_due {
            format!("coin:{}", Standard::name(action.to()))
        } else {
            position.usual_spelling(action)
        }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        Some(match (position.rules.is_due, attempt.text.starts_with("coin:")) {
            (true, true) => "the coin goes to an empty square other than the one it is on".into(),
            (true, false) => "the coin must be put down first, as in coin:e5".into(),
            (false, true) => "the coin is put down after the move".into(),
            (false, false) => attempt
                .board_move
                .and(position.rules.square.first())
                .map(|coin| format!("the coin is on {}", Standard::name(coin)))?,
        })
    }

    fn mark(position: &Position<Self>, square: Square) -> Option<char> {
        position.rules.square.contains(square).then_some('$')
    }

    fn legend(&self) -> Vec<String> {
        vec!["$ is the coin".into()]
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        let place = position.rules.square.first().map_or("not yet down".into(), Standard::name);
        vec![format!("Coin: {place}{}", if position.rules.is_due { ", and it is to be moved" } else { "" })]
    }

    /// After a check, the coin should leave the fewest answers. Otherwise the search learns where it hurts.
    fn promise(position: &Position<Self>, action: Action) -> i32 {
        match position.rules.is_due {
            true if position.is_checked(!position.side) => -400 * position.after(action).count_actions() as i32,
            _ => position.usual_promise(action),
        }
    }
}
