//! Pieces that capture as in draughts: by jumping over the victim to the empty square behind it.

use super::{Reach, Text};
use crate::board::{Colour, Kinds, Piece, Square, SquareSet};
use crate::position::{Attempt, Instance, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "jumpCaptureTypes",
    Takes::Kinds,
    "-",
    "These capture only by jumping over a piece that they attack, to the empty square behind it: {}.",
)];

struct JumpCaptures {
    kinds: Kinds,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("jumpCaptureTypes") {
        return Ok(());
    }
    let kinds = game.kinds("jumpCaptureTypes")?;
    if let Some(piece) = kinds.iter().map(|kind| &game.pieces[kind.index()]).find(|piece| !piece.moves_in_lines()) {
        let key = ["reflectingTypes", "movementZones"].into_iter().find(|key| game.changed(key).is_some());
        let reason =
            format!("only a piece that steps or slides in straight lines can jump, and {} does not", piece.title());
        return Err(key.map_or_else(|| game.contradiction_with(piece, &reason), |key| game.contradiction(key, &reason)));
    }
    let jumps = game.keep(JumpCaptures { kinds });
    game.add_reach(jumps);
    game.claim(Aspect::CapturesAside);
    game.exclude(&[Aspect::Reach], "they change how pieces capture in different ways");
    game.exclude(&[Aspect::Fog], "the square behind a victim is not seen");
    game.variant.captures_aside = true;
    game.variant.texts.push(jumps);
    game.limit_dead_material(DeadMaterial::Never);
    game.variant.params.forgo_exchanges(8);
    Ok(())
}

/// The square so many steps past `to`, on the line from `from`.
#[inline]
fn past<I: Instance>(position: &Position<I>, from: Square, to: Square, steps: i32) -> Option<Square> {
    let (files, ranks) = position.grid().vector(from, to);
    position.grid().offset(to, (steps * files.signum(), steps * ranks.signum()))
}

impl<I: Instance> Reach<I> for JumpCaptures {
    fn moved_kinds(&self, _: &Position<I>) -> Kinds {
        self.kinds
    }

    fn targets(&self, position: &Position<I>, piece: Piece, from: Square, targets: I::Set) -> I::Set {
        if !self.kinds.contains(piece.kind) {
            return targets;
        }
        let victims = targets & position.board.occupied() & !position.uncapturable();
        let landings: I::Set = victims.into_iter().filter_map(|victim| past(position, from, victim, 1)).collect();
        (targets | landings) & position.vacant()
    }

    fn victim(&self, position: &Position<I>, from: Square, to: Square) -> Option<Square> {
        let is_jumper = self.kinds.contains(position.board.occupant(from).kind);
        past(position, from, to, -1).filter(|&square| is_jumper && square != from)
    }

    fn attackers(
        &self,
        position: &Position<I>,
        target: Square,
        _: Colour,
        occupied: I::Set,
        attackers: I::Set,
    ) -> I::Set {
        let can_land = |from| past(position, from, target, 1).is_some_and(|landing| !occupied.contains(landing));
        attackers.retain(|from| !self.kinds.contains(position.board.occupant(from).kind) || can_land(from))
    }

    /// The piece behind the king shields it too. An enemy's piece is a shield that any capture might remove.
    fn king_blockers(&self, position: &Position<I>, king: Square, by: Colour, blockers: I::Set) -> I::Set {
        let in_line = position.table_attackers(king, by, position.board.occupied());
        let blockers = blockers | in_line.into_iter().filter_map(|from| past(position, from, king, 1)).collect();
        if blockers.intersects(position.board.side(by)) { SquareSet::FULL } else { blockers }
    }
}

impl<I: Instance> Text<I> for JumpCaptures {
    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let is_jumper = self.kinds.contains(position.board.piece_at(attempt.from?)?.kind);
        (is_jumper && position.board.side(!position.side).contains(attempt.to?))
            .then(|| "a capture jumps over its victim, to the empty square behind it".into())
    }
}
