//! Draws a position in text.

use crate::board::{Colour, Shape, Square, SquareSet};
use crate::rules::{Hands, Position, Rules};

impl<R: Rules> Position<R> {
    #[cold]
    pub(super) fn draw_picture(&self) -> String {
        let mut lines = Self::diagram(|square| {
            let piece = self.board.piece_at(square).map(|piece| self.army().letter(piece));
            let mark = R::mark(self, square).or(self.promoted.contains(square).then_some('~'));
            piece.into_iter().chain(mark).collect()
        });
        if R::HANDS != Hands::None {
            for colour in Colour::BOTH {
                let hand = self.hand_text(colour);
                lines.push(format!("{colour}'s hand: {}", if hand.is_empty() { "empty" } else { &hand }));
            }
        }
        lines.extend(self.rules.legend());
        let cards = Colour::BOTH.into_iter().zip(self.rules.cards().into_iter().flatten());
        lines.extend(cards.map(|(colour, cards)| format!("{colour}'s cards: {cards}")));
        lines.extend(R::notes(self));
        lines.push(format!("{}'s turn{}", self.side, if self.is_checked(self.side) { ", in check" } else { "" }));
        lines.join("\n")
    }

    /// The board's lines, from up to two signs for each square.
    pub fn diagram(signs: impl Fn(Square) -> String) -> Vec<String> {
        let row = |label: String, cell: &dyn Fn(i32) -> String| {
            let cells: String = (0..R::Shape::FILES).map(|file| format!("{:3}", cell(file))).collect();
            format!("{label:>2}  {}", cells.trim_end())
        };
        let shown = |square| Some(signs(square)).filter(|text| !text.is_empty()).unwrap_or(".".into());
        let ranks = (0..R::Shape::RANKS).rev();
        let rows = ranks.map(|rank| row((rank + 1).to_string(), &|file| shown(R::Shape::square(file, rank))));
        rows.chain([row(String::new(), &|file| R::Shape::file_letter(file).into()), String::new()]).collect()
    }
}
