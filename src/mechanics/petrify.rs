//! A piece that captures turns to stone, and stays on its square as a wall.

use super::Effect;
use crate::board::{Kinds, SquareSet};
use crate::game::Action;
use crate::position::{Instance, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new("petrifyOnCaptureTypes", Takes::Kinds, "-", "When it captures, {} turns into a wall.").general(),
    Key::when_true("petrifyBlastPieces", "The other pieces that an explosion takes turn into walls.").general(),
];

struct Petrify {
    kinds: Kinds,
    takes_bystanders: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("petrifyOnCaptureTypes") && !game.uses("petrifyBlastPieces") {
        return Ok(());
    }
    let kinds = game.kinds("petrifyOnCaptureTypes")?;
    let petrify = game.keep(Petrify { kinds, takes_bystanders: game.flag("petrifyBlastPieces") });
    // It finishes what an explosion has begun, so the two are one effect.
    game.variant.effects.push(petrify);
    game.claim(Aspect::Walls);
    game.exclude(&[Aspect::CapturesAside], "the captor turns to stone where its victim stood");
    game.exclude(&[Aspect::Fog], "where a wall has arisen is not seen");
    game.variant.has_walls = true;
    game.limit_dead_material(DeadMaterial::Never);
    game.variant.params.forgo_exchanges(6);
    Ok(())
}

impl<I: Instance> Effect<I> for Petrify {
    fn after(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        let victims = before.victims(action);
        if victims.is_empty() || !action.has_origin() {
            return;
        }
        let captor = I::Set::of(action.to());
        if self.takes_bystanders {
            let gone = before.board.occupied() & !position.board.occupied() & !victims & !captor;
            position.toggle_walls(gone.without(action.from()));
        }
        if self.kinds.contains(before.mover(action).kind) {
            if position.board.occupied().intersects(captor) {
                position.lift(action.to());
            }
            position.toggle_walls(captor);
        }
    }
}
