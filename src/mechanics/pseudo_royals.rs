//! The last pieces of a kind whose extinction loses may not be left under attack.

use super::{Filter, PseudoRoyals};
use crate::board::{Colour, Kinds, Square, SquareSet};
use crate::game::{Action, Form, Wanted};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Royalty};

pub const KEYS: &[Key] = &[
    Key::when_true("extinctionPseudoRoyal", "Pieces are royal while losing one of them would make their kind extinct.")
        .general(),
    Key::when_true("dupleCheck", "It is check, too, when all of a side's pieces of those kinds are attacked at once.")
        .general(),
];

struct LastOfKind {
    kinds: Kinds,
    /// They are royal while a side has no more than this of their kind.
    most: u32,
    has_duple_check: bool,
    /// Then royals that touch are safe, since neither side may blow up its own.
    captures_explode: bool,
    /// The royal kinds that capturing would turn to stone, and so give no check.
    unarmed: Kinds,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    // A duck can shield a king, so a move's safety is known only with it, as it is here.
    let guards_king = game.value("royalty") == "check" && game.variant.rules.royalty == Royalty::Capture;
    let (kinds, most) = match game.uses("extinctionPseudoRoyal") {
        true => (game.kinds("extinctionPieceTypes")?, game.number("extinctionPieceCount") + 1),
        false if guards_king && game.uses("wallingRule") => (game.keyed("king"), 1),
        false => return Ok(()),
    };
    let royals = game.keep(LastOfKind {
        kinds,
        most,
        has_duple_check: game.flag("dupleCheck"),
        captures_explode: game.flag("blastOnCapture"),
        unarmed: Kinds(game.kinds("petrifyOnCaptureTypes")?.0 & kinds.0),
    });
    game.variant.pseudo_royals = Some(royals);
    if game.changed("wallingRule").is_none() {
        game.add_filter(royals);
    }
    game.claim(Aspect::PseudoRoyals);
    game.exclude(&[Aspect::Fog], "a check cannot be seen");
    game.limit_dead_material(DeadMaterial::Never);
    Ok(())
}

impl LastOfKind {
    fn candidates<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        position.board.any_of(self.kinds) & position.board.side(colour)
    }

    fn royals<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        let by_kind = self.kinds.iter().map(|kind| position.board.pieces(colour, kind));
        by_kind.filter(|pieces| pieces.count() <= self.most).fold(I::Set::EMPTY, |all, pieces| all | pieces)
    }

    fn is_attacked<I: Instance>(&self, position: &Position<I>, square: Square, by: Colour, occupied: I::Set) -> bool {
        let is_sheltered = self.captures_explode && position.neighbours(square).intersects(self.royals(position, by));
        !is_sheltered && position.attackers(square, by, occupied).intersects(!position.board.any_of(self.unarmed))
    }

    /// Those of the royals that are attacked, and all the candidates if they all are.
    fn attacked<I: Instance>(
        &self,
        position: &Position<I>,
        colour: Colour,
        royals: I::Set,
        candidates: I::Set,
    ) -> I::Set {
        let is_attacked = |square| self.is_attacked(position, square, !colour, position.board.occupied());
        if self.has_duple_check && candidates.into_iter().all(is_attacked) {
            candidates | royals.retain(is_attacked)
        } else {
            royals.retain(is_attacked)
        }
    }
}

impl<I: Instance> PseudoRoyals<I> for LastOfKind {
    fn in_check(&self, position: &Position<I>, colour: Colour) -> I::Set {
        self.attacked(position, colour, self.royals(position, colour), self.candidates(position, colour))
    }

    /// What is royal is settled before the move, but for a piece that it drops or promotes to.
    fn allow(&self, position: &Position<I>, action: Action) -> bool {
        let us = position.side;
        let (from, mut to) = (action.from(), action.to());
        let mut royals = self.royals(position, us);
        let next = position.made(action);
        if action.form() == Form::Castle {
            // The wall that goes with the move already shields the king's way.
            let mut walled = *position;
            walled.toggle_walls(position.walls() ^ next.walls());
            let others = position.board.occupied().without(from);
            let is_attacked = |square| self.is_attacked(&walled, square, !us, others);
            if royals.contains(from) && position.castling_passage(from, to).into_iter().any(is_attacked) {
                return false;
            }
            to = position.castled(from, to).0;
        }
        let has_left =
            |squares: I::Set| action.has_origin() && squares.contains(from) && !next.board.side(us).contains(from);
        let moved =
            |squares: I::Set| if has_left(squares) { squares.without(from) | SquareSet::of(to) } else { squares };
        let mut candidates = moved(self.candidates(position, us));
        royals = moved(royals);
        let is_new = action.form() == Form::Drop || action.promotes() && !action.turns_over();
        if is_new && self.kinds.contains(action.kind()) {
            let kin = position.ours(action.kind());
            let has_enough = action.promotes() && kin.count() >= self.most;
            royals = if has_enough { royals & !kin } else { royals | SquareSet::of(to) };
            candidates |= if action.promotes() { SquareSet::of(to) } else { SquareSet::EMPTY };
        }
        let blows_up_theirs = self.captures_explode && self.royals(position, !us).intersects(!next.board.side(!us));
        !royals.intersects(!next.board.side(us))
            && (blows_up_theirs || self.attacked(&next, us, royals, candidates).is_empty())
    }
}

impl<I: Instance> Filter<I> for LastOfKind {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let us = position.side;
        let guarded = if self.has_duple_check { self.candidates(position, us) } else { self.royals(position, us) };
        let suspects = guarded.into_iter().fold(guarded, |suspects, royal| match position.is_attacked(royal, !us) {
            true => SquareSet::FULL,
            false => suspects | position.king_blockers(royal, !us),
        });
        let has_effects = !position.variant.effects.is_empty() || position.variant.captures_aside;
        let is_harmless = |action: Action| match action.form() {
            _ if suspects == SquareSet::FULL || action.tag() != 0 => false,
            Form::Step | Form::DoubleStep => {
                !(suspects.contains(action.from()) || has_effects && position.victims(action).any())
            }
            Form::Drop => !self.kinds.contains(action.kind()),
            _ => false,
        };
        list.retain(|action| is_harmless(action) || self.allow(position, action));
    }

    fn reason(&self, position: &Position<I>, _: Action) -> String {
        format!("a royal piece of {}'s would be in check", position.side)
    }
}
