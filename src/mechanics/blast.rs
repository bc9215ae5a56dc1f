//! A capture blows up the captor, and every piece but a pawn next to its square, as in atomic chess.

use super::{Effect, Judge, Reach, Terms, Text};
use crate::board::{Colour, Kinds, Square, SquareSet};
use crate::game::{Action, Feature, Stakes};
use crate::position::{Attempt, Instance, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Royalty, Takes};

pub const KEYS: &[Key] = &[
    Key::when_true("blastOnCapture", "A capture blows up the captor, and every piece but a pawn next to its square."),
    Key::new("blastImmuneTypes", Takes::Kinds, "-", "No explosion harms {}."),
];

struct Blast {
    immune: Kinds,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("blastOnCapture") {
        return Ok(());
    }
    let blast = game.keep(Blast { immune: game.kinds("blastImmuneTypes")? });
    game.add_effect(blast);
    game.exclude(&[Aspect::Effect], "they change captures in different ways");
    game.exclude(&[Aspect::CapturesAside], "the captor explodes where its victim stood");
    let has_mortal_king = game.variant.roles.king.is_some_and(|king| !blast.immune.contains(king));
    if game.variant.rules.royalty == Royalty::Check {
        game.add_reach(blast);
        game.variant.texts.push(blast);
    }
    if game.variant.rules.royalty != Royalty::None && has_mortal_king {
        game.variant.king_loss = Some("explosion");
    }
    game.variant.judges.push(blast);
    game.limit_dead_material(DeadMaterial::BareKings);
    game.variant.params.sharpen(130);
    game.variant.params.hasten(12);
    game.variant.params.raise_patience(4);
    // The captor is gone too, so nothing is taken back, and the stakes are the whole of a capture.
    game.variant.params.exchanges = false;
    game.variant.params.shorten_quiescence(6);
    Ok(())
}

impl Blast {
    /// The pieces next to a square that an explosion there takes.
    fn bystanders<I: Instance>(&self, position: &Position<I>, square: Square) -> I::Set {
        let pawns = position.pawns(Colour::White) | position.pawns(Colour::Black);
        let mortal = position.board.occupied() & !pawns & !position.board.any_of(self.immune);
        position.neighbours(square) & mortal
    }
}

impl<I: Instance> Effect<I> for Blast {
    fn after(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        if before.victims(action).any() {
            let captor = I::Set::of(action.to()) & position.board.occupied() & !position.board.any_of(self.immune);
            for square in self.bystanders(position, action.to()) | captor {
                position.capture_for(!position.board.occupant(square).colour, square);
            }
        }
    }
}

impl<I: Instance> Reach<I> for Blast {
    fn moved_kinds(&self, _: &Position<I>) -> Kinds {
        Kinds::NONE
    }

    /// Nothing next to its own king can be taken, and a side that has lost its king takes nothing.
    fn attackers(&self, position: &Position<I>, target: Square, by: Colour, _: I::Set, attackers: I::Set) -> I::Set {
        let is_armed = match position.king(by) {
            Some(king) => position.variant.king_loss.is_none() || position.grid().distance(king, target) > 1,
            None => !position.rules().has_king[by],
        };
        // A king that captured would blow itself up.
        let able = if position.variant.king_loss.is_some() { !position.kings() } else { SquareSet::FULL };
        if is_armed { attackers & able } else { SquareSet::EMPTY }
    }

    /// Any capture may open a line, or blow up the king itself.
    fn king_blockers(&self, position: &Position<I>, _: Square, by: Colour, blockers: I::Set) -> I::Set {
        let board = &position.board;
        let can_capture =
            |from| position.attacks(board.occupant(from), from, board.occupied()).intersects(board.side(by));
        blockers | board.side(!by).retain(can_capture)
    }
}

impl<I: Instance> Text<I> for Blast {
    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let to = attempt.to.filter(|&to| position.board.side(!position.side).contains(to))?;
        let is_fatal = self.bystanders(position, to).contains(position.king(position.side)?);
        is_fatal.then(|| "no capture may blow up its own king".into())
    }
}

impl<I: Instance> Judge<I> for Blast {
    /// Each piece next to a king that the enemy attacks is a threat to win.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for colour in Colour::BOTH.into_iter().filter(|_| position.variant.king_loss.is_some()) {
            let fuses = position.king(colour).map_or(I::Set::EMPTY, |king| position.neighbours(king))
                & position.board.side(colour);
            let lit = fuses.retain(|fuse| position.is_attacked(fuse, !colour));
            terms.push((colour, Feature::Goal(0), -15 * fuses.count() as i32 - 200 * lit.count() as i32));
        }
    }

    fn changes_stakes(&self) -> bool {
        true
    }

    fn stakes(&self, position: &Position<I>, action: Action, direct: Stakes) -> Stakes {
        if position.victims(action).is_empty() {
            return direct;
        }
        let captor = if action.has_origin() { SquareSet::of(action.from()) } else { SquareSet::EMPTY };
        // Even a trade of equals can open the way to a king.
        Stakes {
            gain: direct.gain + position.capture_values(self.bystanders(position, action.to()) | captor) + 1,
            ..direct
        }
    }
}
