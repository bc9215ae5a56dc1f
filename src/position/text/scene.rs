//! Describes a position to the front ends.

use super::WALL;
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Cell, Scene};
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
}
