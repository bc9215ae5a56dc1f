//! Writes a FEN.

use super::{WALL, Words};
use crate::board::{Colour, Square, SquareSet};
use crate::game::board_text;
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    #[cold]
    pub(super) fn write_fen(&self) -> String {
        let mut words = Words::default();
        if self.variant.turn.moves > 1 {
            words.add_flag("move", &(self.moves_made + 1).to_string(), self.moves_made > 0);
            self.write_skipped(&mut words);
        }
        self.variant.texts.iter().for_each(|text| text.write_words(self, &mut words));
        let mut pieces = board_text(self.grid().rows().map(|row| row.map(|square| self.piece_text(square))));
        if self.has_hands() && !self.variant.hands.are_endless {
            pieces += &format!("[{}{}]", self.hand_text(Colour::White), self.hand_text(Colour::Black));
        }
        let mut fields = vec![pieces, ["w", "b"][self.side].into(), self.castling_text()];
        let mut open = self.en_passant.into_iter().map(|square| self.grid().name(square));
        // The squares of one long move are written in a row.
        let first: String = open.by_ref().take(if self.has_long_en_passant() { usize::MAX } else { 1 }).collect();
        let [limit, clock] = words.count.take().unwrap_or([0, self.clock]);
        fields.push(match (limit, first.is_empty()) {
            (0, true) => "-".into(),
            (0, false) => first,
            (_, true) => limit.to_string(),
            (_, false) => {
                words.add("ep", first);
                limit.to_string()
            }
        });
        fields.extend(words.checks.take());
        fields.extend([clock.to_string(), self.move_number.to_string()]);
        fields.extend(open.reduce(|names, name| names + "," + &name).map(|names| format!("ep={names}")));
        fields.extend(words.pairs());
        fields.join(" ")
    }

    pub fn write_skipped(&self, words: &mut Words) {
        if self.skipped.any() {
            words.add_squares("skipped", self.grid(), self.skipped);
        }
    }

    fn piece_text(&self, square: Square) -> Option<String> {
        let Some(piece) = self.board.piece_at(square) else {
            return self.walls().contains(square).then(|| WALL.into());
        };
        if let Some(kind) = self.unpromoted(square) {
            return Some(format!("+{}", self.variant.letter(kind.of(piece.colour))));
        }
        let letter = self.variant.letter(piece);
        Some(format!("{letter}{}", if self.promoted.contains(square) { "~" } else { "" }))
    }

    pub(super) fn hand_text(&self, colour: Colour) -> String {
        let copies = |piece| std::iter::repeat_n(self.variant.letter(piece), self.in_hand(piece).into());
        self.roles().kinds().rev().flat_map(|kind| copies(kind.of(colour))).collect()
    }

    /// Chess960 names the rooks' files, but for the k-file, whose letter is taken.
    fn castling_text(&self) -> String {
        let mut text = String::new();
        for colour in Colour::BOTH {
            let rooks: Vec<Square> = (self.castling & self.board.side(colour)).into_iter().collect();
            for &rook in rooks.iter().rev() {
                let wing = if Some(rook) < self.castling_king(colour) { 'q' } else { 'k' };
                let file = Some(self.grid().file_letter(rook)).filter(|&file| self.chess960 && file != 'k');
                text.push(colour.case(file.unwrap_or(wing)));
            }
            self.variant.texts.iter().for_each(|mechanic| mechanic.write_rights(self, colour, &mut text));
        }
        if text.is_empty() { "-".into() } else { text }
    }
}
