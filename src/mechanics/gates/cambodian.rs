//! The first leaps of the king and the fers in Cambodian chess.

use super::Gates;
use crate::board::{Kinds, SquareSet, lines};
use crate::game::{Action, Form, Sink, Wanted};
use crate::mechanics::{ExtraMoves, Tracker};
use crate::position::{Instance, MoveList, Position};
use crate::variant::{Aspect, Builder};

struct FirstLeaps {
    gates: Gates,
    ferses: Kinds,
    rooks: Kinds,
}

pub(super) fn install<I: Instance>(game: &mut Builder<I>, gates: Gates) {
    if game.uses("cambodianMoves") {
        let leaps = game.keep(FirstLeaps { gates, ferses: game.keyed("fers"), rooks: game.keyed("rook") });
        game.add_moves(leaps);
        game.variant.trackers.push(leaps);
        game.exclude(&[Aspect::Fog], "where these leaps lead is not seen");
    }
}

impl<I: Instance> ExtraMoves<I> for FirstLeaps {
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        let us = position.side;
        for from in self.gates.squares(position, us).into_iter().filter(|_| wanted == Wanted::All) {
            let piece = position.board.occupant(from);
            let leaps: &[(i32, i32)] = match piece.kind {
                kind if self.ferses.contains(kind) => &[(0, 2)],
                kind if position.is_king(kind) => &[(-2, 1), (2, 1)],
                _ => &[],
            };
            let ends =
                leaps.iter().filter_map(|&(files, ranks)| position.grid().offset(from, (files, ranks * us.sign())));
            let mut ends = ends.collect::<I::Set>() & position.vacant();
            if ends.any() && !(position.is_king(piece.kind) && position.is_checked(us)) {
                ends &= !position.targets(piece, from, SquareSet::EMPTY);
                list.spread(Action::step(from), ends.retain(|to| position.is_safe(Action::step(from).ending(to))));
            }
        }
    }
}

impl<I: Instance> Tracker<I> for FirstLeaps {
    /// A rook that moves into line with the enemy king takes its leap away, whatever stands between them.
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        if let Some(king) = position.king(!position.side)
            && action.form() != Form::Special
            && self.rooks.contains(before.mover(action).kind)
            && lines::rook(action.to(), I::Set::EMPTY).contains(king)
        {
            self.gates.set(position, !position.side, king, false);
        }
    }
}
