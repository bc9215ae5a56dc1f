//! Writes a FEN.

use super::Words;
use crate::board::{Colour, Shape, Square, SquareSet};
use crate::game::board_text;
use crate::rules::{Hands, Position, Rules};

impl<R: Rules> Position<R> {
    #[cold]
    pub(super) fn write_fen(&self) -> String {
        let mut words = Words::default();
        R::write_words(self, &mut words);
        let mut skipped = self.en_passant.into_iter().map(R::Shape::name);
        let mut pieces = board_text(Self::rows().map(|row| row.map(|square| self.piece_text(square))));
        if R::HANDS != Hands::None {
            pieces += &format!("[{}{}]", self.hand_text(Colour::White), self.hand_text(Colour::Black));
        }
        let mut fields = vec![pieces, ["w", "b"][self.side].into(), self.castling_text()];
        fields.push(skipped.next().unwrap_or("-".into()));
        fields.extend(words.checks.take());
        fields.extend([self.clock.to_string(), self.move_number.to_string()]);
        fields.extend(skipped.map(|name| format!("ep={name}")).chain(words.pairs()));
        fields.join(" ")
    }

    fn piece_text(&self, square: Square) -> Option<String> {
        let letter = self.army().letter(self.board.piece_at(square)?);
        Some(format!("{letter}{}", if self.promoted.contains(square) { "~" } else { "" }))
    }

    pub(super) fn hand_text(&self, colour: Colour) -> String {
        let copies = |piece| std::iter::repeat_n(self.army().letter(piece), self.in_hand(piece).into());
        R::Shape::kinds().rev().flat_map(|kind| copies(kind.of(colour))).collect()
    }

    fn castling_text(&self) -> String {
        let mut text = String::new();
        for colour in Colour::BOTH {
            let rooks = self.castling & self.board.side(colour);
            for file in (0..R::Shape::FILES).rev().filter(|&file| rooks.intersects(R::Shape::file_set(file))) {
                let wing = if file == 0 { 'q' } else { 'k' };
                text.push(colour.case(if self.chess960 && R::ORTHODOX { R::Shape::file_letter(file) } else { wing }));
            }
        }
        if text.is_empty() { "-".into() } else { text }
    }
}
