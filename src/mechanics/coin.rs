//! After each move, a coin closes one empty square to the reply.

use anyhow::Result;

use super::{Filter, Step, Text};
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form, Game, Phase, Scene, Sink, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key};

pub const KEYS: &[Key] = &[Key::step(
    "coin",
    "The mover puts the coin on another empty square. The next move may pass over it, but leave no piece there.",
)];

struct Coin {
    square: Cell<Option<Square>>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses_step("coin") {
        return Ok(());
    }
    game.require_order("move", "coin")?;
    let coin = Coin { square: game.cell() };
    let coin = game.keep(coin);
    game.add_step("coin", coin);
    game.add_filter(coin);
    game.exclude(&[Aspect::Fog], "which squares are empty is not seen");
    game.variant.texts.push(coin);
    game.variant.legend.push("$ is the coin: no move may end on its square".into());
    game.limit_dead_material(DeadMaterial::BareKings);
    Ok(())
}

impl Coin {
    #[inline]
    fn free_squares<I: Instance>(&self, position: &Position<I>) -> I::Set {
        position.vacant() & !position.get(self.square).into_iter().collect::<I::Set>()
    }
}

impl<I: Instance> Filter<I> for Coin {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let Some(coin) = position.get(self.square) else { return };
        list.retain(|action| match action.form() {
            Form::Castle => !<[Square; 2]>::from(position.castled(action.from(), action.to())).contains(&coin),
            _ => action.to() != coin,
        });
    }

    fn reason(&self, position: &Position<I>, _: Action) -> String {
        format!(
            "the coin is on {}",
            position.get(self.square).map(|coin| position.grid().name(coin)).unwrap_or_default()
        )
    }
}

impl<I: Instance> Step<I> for Coin {
    fn is_due(&self, position: &Position<I>) -> bool {
        self.free_squares(position).any()
    }

    fn phase(&self, _: &Position<I>) -> Phase {
        Phase::Closing
    }

    fn actions(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        list.spread(Action::choice(0), self.free_squares(position));
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        position.set(self.square, Some(action.to()));
        position.en_passant = position.en_passant.without(action.to());
        position.finish_step();
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        format!("coin:{}", position.grid().name(action.to()))
    }

    fn objection(&self, _: &Position<I>, attempt: &Attempt) -> Option<String> {
        Some(match attempt.text.starts_with("coin:") {
            true => "the coin goes to an empty square other than the one it is on".into(),
            false => "the coin must be put down first, as in coin:e5".into(),
        })
    }

    /// After a check, the coin should leave the fewest answers. Otherwise the search learns where it hurts.
    fn promise(&self, position: &Position<I>, action: Action) -> Option<i32> {
        position.is_checked(!position.side).then(|| -400 * position.after(action).count_actions() as i32)
    }
}

impl<I: Instance> Text<I> for Coin {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let empty_square =
            |name: &str| position.grid().parse_square(name).filter(|&square| position.vacant().contains(square));
        position.set(self.square, words.take("coin", "an empty square", empty_square)?);
        if words.take_exactly("due", "coin") {
            position.go_to_step(self);
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        position.get(self.square).into_iter().for_each(|coin| words.add("coin", position.grid().name(coin)));
        words.add_flag("due", "coin", position.is_at_step(self));
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let coin = position.get(self.square);
        coin.into_iter().for_each(|coin| position.cell_in(scene, coin).mark = Some('$'));
        let place = coin.map_or("not yet down".into(), |coin| position.grid().name(coin));
        scene
            .notes
            .push(format!("Coin: {place}{}", if position.is_at_step(self) { ", and it is to be moved" } else { "" }));
    }

    fn objection(&self, _: &Position<I>, attempt: &Attempt) -> Option<String> {
        attempt.text.starts_with("coin:").then(|| "the coin is put down after the move".into())
    }
}
