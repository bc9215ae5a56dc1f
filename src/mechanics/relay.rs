//! A piece lends its moves to the friends that it guards, as in knight relay chess.

use super::Reach;
use crate::board::{Colour, Kind, Kinds, Piece, Square, SquareSet};
use crate::position::{Instance, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "relayTypes",
    Takes::Kinds,
    "-",
    "A piece other than the king may also move as a friendly {} that guards it, though a pawn not to the first or last rank.",
)
.general()];

struct Relay {
    lenders: Kinds,
    borrowers: Kinds,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("relayTypes") {
        return Ok(());
    }
    let lenders = game.kinds("relayTypes")?;
    let relay = game.keep(Relay { lenders, borrowers: game.all_kinds().without(lenders).without(game.keyed("king")) });
    game.add_reach(relay);
    game.exclude(&[Aspect::Reach], "they change how pieces move in different ways");
    game.exclude(&[Aspect::Fog], "where a borrowed move leads is not seen");
    let is_steady =
        |kind: Kind| game.variant.movement(kind).only_leaps && game.variant.rules.captures.immune.contains(kind);
    game.variant.needs_trials |= !lenders.iter().all(is_steady);
    game.variant.pawn_leaps_two = true;
    game.limit_dead_material(DeadMaterial::BareKings);
    Ok(())
}

impl Relay {
    /// Where the piece on a square may go by the moves that it borrows.
    fn borrowed<I: Instance>(&self, position: &Position<I>, colour: Colour, from: Square, occupied: I::Set) -> I::Set {
        let is_lent = |&kind: &Kind| {
            let mut lenders = position.board.pieces(colour, kind).into_iter();
            lenders.any(|lender| position.attacks(kind.of(colour), lender, occupied).contains(from))
        };
        self.lenders
            .iter()
            .filter(is_lent)
            .fold(I::Set::EMPTY, |all, kind| all | position.attacks(kind.of(colour), from, occupied))
    }
}

impl<I: Instance> Reach<I> for Relay {
    fn moved_kinds(&self, _: &Position<I>) -> Kinds {
        self.borrowers
    }

    fn targets(&self, position: &Position<I>, piece: Piece, from: Square, targets: I::Set) -> I::Set {
        let grid = position.grid();
        let mut open = (position.vacant() | position.prey(piece)) & position.variant.table(piece).region;
        if position.is_pawn(piece.kind) {
            open &= !(grid.first_rank::<I::Set>(Colour::White) | grid.first_rank(Colour::Black));
        }
        match self.borrowers.contains(piece.kind) {
            true => targets | self.borrowed(position, piece.colour, from, position.board.occupied()) & open,
            false => targets,
        }
    }

    fn attackers(&self, position: &Position<I>, target: Square, by: Colour, occupied: I::Set, usual: I::Set) -> I::Set {
        let near = self
            .lenders
            .iter()
            .fold(I::Set::EMPTY, |near, kind| near | position.variant.movement(kind).sources(by, target));
        let borrowers = near & position.board.any_of(self.borrowers) & position.board.side(by);
        usual | borrowers.retain(|from| self.borrowed(position, by, from, occupied).contains(target))
    }

    /// A piece that steps out of a rider's way may let it lend its move, or let the borrower through.
    fn king_blockers(&self, position: &Position<I>, _: Square, _: Colour, blockers: I::Set) -> I::Set {
        if position.variant.needs_trials { SquareSet::FULL } else { blockers }
    }
}
