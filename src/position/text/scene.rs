//! Describes a position and its pieces to the front ends.

use super::WALL;
use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::{Cell, Figure, Layout, Look, Scene};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    #[cold]
    pub(super) fn describe(&self, viewer: Option<Colour>) -> Scene {
        let checked = Colour::BOTH.map(|side| self.royals_in_check(side));
        let cell = |square| Cell {
            piece: self.board.piece_at(square).map(|piece| self.variant.letter(piece)),
            unpromoted: self
                .unpromoted(square)
                .map(|kind| self.variant.letter(kind.of(self.board.occupant(square).colour))),
            mark: self.promoted.contains(square).then_some('~').or(self.walls().contains(square).then_some(WALL)),
            is_dark: false,
            is_checked: (checked[0] | checked[1]).contains(square),
        };
        let mut scene = Scene {
            rows: self.grid().rows().map(|row| row.map(cell).collect()).collect(),
            hands: self.has_hands().then(|| Colour::BOTH.map(|colour| self.hand_text(colour))),
            legend: self.variant.legend.clone(),
            turn: format!("{}'s turn{}", self.side, if checked[self.side].any() { ", in check" } else { "" }),
            ..Scene::default()
        };
        match self.moves_this_turn() {
            _ if self.variant.turn.moves == 1 => {}
            1 => scene.notes.push("This turn is a single move".into()),
            _ => scene.notes.push(format!("Move {} of the turn", self.moves_made + 1)),
        }
        self.variant.texts.iter().for_each(|text| text.show(self, viewer, &mut scene));
        scene
    }

    /// A square's cell in a scene of this position.
    pub fn cell_in<'a>(&self, scene: &'a mut Scene, square: Square) -> &'a mut Cell {
        &mut scene.rows[self.grid().rank(square) as usize][self.grid().file(square) as usize]
    }

    #[cold]
    pub(super) fn lay_out(&self) -> Layout {
        let kinds = self.roles().kinds().filter(|&kind| !self.is_king(kind)).chain(self.roles().king);
        let mut taken: Vec<Look> = self.roles().kinds().filter_map(|kind| self.own_look(kind)).collect();
        Layout {
            files: self.grid().files,
            ranks: self.grid().ranks,
            figures: kinds.map(|kind| self.figure(kind, &mut taken)).collect(),
            has_hands: self.has_hands(),
            refills_hands: self.variant.hands.take_captures,
            harmless_king: self
                .roles()
                .king
                .filter(|_| self.variant.is_bare_king_harmless)
                .map(|king| self.variant.piece_type(king).letter),
            is_shuffled: self.chess960,
            partnership: self.variant.hands.partnership,
        }
    }

    fn own_look(&self, kind: Kind) -> Option<Look> {
        let piece = self.variant.piece_type(kind);
        piece.chessman.map(|chessman| Look::CHESSMEN[chessman.index()]).or_else(|| Look::named(piece.name.as_ref()?))
    }

    fn figure(&self, kind: Kind, taken: &mut Vec<Look>) -> Figure {
        let piece = self.variant.piece_type(kind);
        let movement = self.variant.movement(kind);
        let middle = self.grid().square((self.grid().files - 1) / 2, (self.grid().ranks - 1) / 2);
        let leaps = |targets: I::Set| targets.into_iter().map(|to| self.grid().vector(middle, to)).collect::<Vec<_>>();
        let captures = leaps(movement.attacks(Colour::White, middle, SquareSet::EMPTY));
        let look = self.own_look(kind).unwrap_or_else(|| Look::fitting(&captures, piece.betza.contains('p'), taken));
        taken.push(look);
        let lines = (-1..=1).flat_map(|files| (-1..=1).map(move |ranks| (2 * files, 2 * ranks)));
        let screens = lines.filter(|&leap| leap != (0, 0)).filter_map(|leap| self.grid().offset(middle, leap));
        let mut hops = leaps(movement.reach(Colour::White, middle, screens.collect()));
        let is_beyond = |&(x, y): &(i32, i32)| x.abs().max(y.abs()) > 2 && (x * y == 0 || x.abs() == y.abs());
        hops.retain(|leap| piece.betza.contains(['p', 'g']) && is_beyond(leap));
        Figure {
            letter: piece.letter,
            name: piece.name.as_deref(),
            betza: piece.chessman.is_none().then_some(&piece.betza),
            look,
            steps: leaps(movement.steps(Colour::White, middle, SquareSet::EMPTY)),
            captures,
            hops,
        }
    }
}
