//! Rights that pieces have until they first move. A FEN lists their files among the castling rights.

mod cambodian;
mod seirawan;

use anyhow::{Result, ensure};

use super::{Text, Tracker};
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form};
use crate::position::{Cell, Instance, Position, Words};
use crate::variant::{Builder, Fault, Key};

pub const KEYS: &[Key] = &[
    Key::when_true("gating", "The pieces whose files the FEN lists with the castling rights have a right until they first move.")
        .general(),
    Key::when_true("seirawanGating", "A piece from the hand may enter on the square that such a piece leaves.").general(),
    Key::when_true(
        "cambodianMoves",
        "Such a fers may leap two squares forward. Such a king may leap like a knight to the next rank, unless it is in check or a rook has ever moved into line with it. Neither captures so.",
    )
    .general(),
];

#[derive(Clone, Copy)]
struct Gates {
    /// White's and Black's, a bit for each file. As in Fairy-Stockfish, they need not recur for a repetition.
    files: Cell<[u16; 2]>,
    /// Whether they close for good when a side's hand is empty.
    need_hand: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("gating") {
        let idle = KEYS.iter().find(|key| game.uses(key.name));
        return idle.map_or(Ok(()), |_| Err(game.contradiction("gating", "it says which pieces have that right")));
    }
    if game.changed("royalChoice").is_some() {
        return Err(
            game.contradiction("royalChoice", "a FEN cannot tell which king's gate a castling right stands for")
        );
    }
    let need_hand = game.flag("seirawanGating") && !game.variant.hands.take_captures;
    let gates = Gates { files: game.passing_cell(), need_hand };
    let gates = game.keep(gates);
    game.variant.trackers.push(gates);
    game.variant.texts.push(gates);
    seirawan::install(game, *gates);
    cambodian::install(game, *gates);
    Ok(())
}

impl Gates {
    #[inline]
    fn squares<I: Instance>(self, position: &Position<I>, colour: Colour) -> I::Set {
        let files = position.get(self.files)[colour];
        let Some(first) = position.castling_rank(colour).first().filter(|_| files != 0) else {
            return SquareSet::EMPTY;
        };
        if I::Set::CAPACITY == 64 {
            return I::Set::from_words(&[u64::from(files) << first.index()]);
        }
        let bits = u128::from(files) << (first.index() % 64);
        let word =
            |index: usize| index.checked_sub(first.index() / 64).and_then(|word| bits.checked_shr(64 * word as u32));
        I::Set::from_words(&[0, 1, 2, 3].map(|index| word(index).unwrap_or(0) as u64))
    }

    /// The files of those of some squares that are on a side's rank of gates.
    #[inline]
    fn files_of<I: Instance>(position: &Position<I>, colour: Colour, squares: I::Set) -> u16 {
        let rank = position.castling_rank(colour);
        match rank.first() {
            Some(first) if I::Set::CAPACITY == 64 => ((squares & rank).word(0) >> first.index()) as u16,
            _ => (squares & rank).into_iter().map(|square| 1 << position.grid().file(square)).sum(),
        }
    }

    fn set<I: Instance>(self, position: &mut Position<I>, colour: Colour, square: Square, is_open: bool) {
        if position.castling_rank(colour).contains(square) {
            let mut files = position.get(self.files);
            let bit = 1 << position.grid().file(square);
            files[colour] = if is_open { files[colour] | bit } else { files[colour] & !bit };
            position.set(self.files, files);
        }
    }

    fn are_closed<I: Instance>(self, position: &Position<I>, colour: Colour) -> bool {
        self.need_hand && position.holds_nothing(colour)
    }

    /// The gates that a side's castling rights speak for.
    fn implied<I: Instance>(position: &Position<I>, colour: Colour) -> I::Set {
        let rooks = position.castling & position.board.side(colour);
        rooks | position.castling_king(colour).filter(|_| rooks.any()).into_iter().collect()
    }
}

impl<I: Instance> Tracker<I> for Gates {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        let files = position.get(self.files);
        if files == [0; 2] {
            return;
        }
        let touched = match action.form() {
            Form::Special => before.victims(action),
            _ if action.has_origin() => I::Set::of(action.from()) | I::Set::of(action.to()),
            _ => SquareSet::EMPTY,
        };
        let still_open = |colour: Colour| {
            let kept = before.board.side(colour) & position.board.side(colour) & !touched;
            let is_closed = self.are_closed(position, colour);
            if is_closed { 0 } else { files[colour] & Gates::files_of(position, colour, kept) }
        };
        let files = [still_open(Colour::White), still_open(Colour::Black)];
        position.set(self.files, files);
    }
}

impl<I: Instance> Text<I> for Gates {
    /// A file's letter is left for castling if it names a rook whose king has its gate, as in Chess960.
    fn read_rights(&self, position: &mut Position<I>, letters: &mut String) -> Result<()> {
        let grid = position.grid();
        let mut left = String::new();
        for letter in letters.chars() {
            let colour = Colour::of_case(letter);
            let is_named = |&square: &Square| colour.case(grid.file_letter(square)) == letter;
            let named = position.castling_rank(colour).into_iter().find(is_named).filter(|_| !"Kk".contains(letter));
            let Some(square) = named.filter(|_| !self.are_closed(position, colour)) else {
                left.push(letter);
                continue;
            };
            ensure!(position.board.side(colour).contains(square), "the right '{letter}' has no piece of {colour}'s");
            self.set(position, colour, square, true);
            let has_right = |right: char| letters.contains(colour.case(right));
            let king_has_gate = position.castling_king(colour).is_some_and(|king| has_right(grid.file_letter(king)));
            let is_rook = position.rules().castling.rooks.contains(position.board.occupant(square).kind);
            if is_rook && king_has_gate && !has_right('k') && !has_right('q') {
                left.push(letter);
            }
        }
        *letters = left;
        Ok(())
    }

    fn read_words(&self, position: &mut Position<I>, _: &mut Words) -> Result<()> {
        for colour in Colour::BOTH {
            if !self.are_closed(position, colour) {
                Gates::implied(position, colour)
                    .into_iter()
                    .for_each(|square| self.set(position, colour, square, true));
            }
        }
        Ok(())
    }

    fn write_rights(&self, position: &Position<I>, colour: Colour, letters: &mut String) {
        let implied = if position.chess960 { position.castling } else { Gates::implied(position, colour) };
        let unsaid = self.squares(position, colour) & !implied;
        letters.extend(unsaid.into_iter().map(|square| colour.case(position.grid().file_letter(square))));
    }
}
