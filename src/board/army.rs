//! The kinds of piece in a game: their letters, moves and worth.

use std::any::Any;
use std::ops::Index;
use std::sync::LazyLock;

use super::hash::scramble;
use super::{Colour, KING, Kind, Movement, PAWN, Piece, Shape, Square, SquareSet, Standard};

/// The letter and the Betza text of each.
pub const CHESSMEN: [(char, &str); 6] = [('P', "mfWcfF"), ('N', "N"), ('B', "B"), ('R', "R"), ('Q', "Q"), ('K', "K")];

/// In hundredths of a pawn, with room for any three bits.
pub const CHESSMEN_WORTH: [i32; 8] = [100, 320, 340, 510, 970, 400, 0, 0];

/// One kind of piece.
#[derive(Clone, Debug)]
pub struct Figure<S: Shape> {
    pub letter: char,
    pub betza: Option<&'static str>,
    pub movement: Movement<S>,
    /// In hundredths of a pawn.
    pub worth: i32,
}

#[derive(Clone, Debug)]
pub struct Army<S: Shape>(Vec<Figure<S>>);

impl<S: Shape> Army<S> {
    fn new(figures: impl IntoIterator<Item = (char, Option<&'static str>, Movement<S>)>) -> Self {
        let figure = |(letter, betza, movement): (_, _, Movement<S>)| Figure {
            letter,
            betza,
            worth: movement.appraise(),
            movement,
        };
        let mut army = Army(figures.into_iter().map(figure).collect());
        assert!(army.0.len() == usize::from(S::KINDS) && army.0.len() > KING.index());
        army.0[PAWN.index()].worth = 100;
        army
    }

    /// An army from a letter and the moves of each [`Kind`], in order.
    pub fn from_betza(figures: impl IntoIterator<Item = (char, &'static str)>) -> Self {
        Self::new(figures.into_iter().map(|(letter, betza)| (letter, Some(betza), Movement::of(betza))))
    }

    /// The six chessmen, each moving as `movement` makes of its kind and its usual Betza text.
    pub fn chessmen_with(movement: impl Fn(Kind, &str) -> Movement<S>) -> Self {
        Self::new(S::kinds().zip(CHESSMEN).map(|(kind, (letter, betza))| (letter, None, movement(kind, betza))))
    }

    /// The chessmen on their own board, which must be the shape `S`.
    #[inline(always)]
    pub fn chess() -> &'static Self {
        static CHESS: LazyLock<Army<Standard>> = LazyLock::new(|| Army::from_betza(CHESSMEN));
        (&*CHESS as &dyn Any).downcast_ref().expect("a game on another board brings its own army")
    }

    pub fn letter(&self, piece: Piece) -> char {
        piece.colour.case(self[piece.kind].letter)
    }

    /// The piece that a letter names, in the colour of its case.
    pub fn piece(&self, letter: char) -> Option<Piece> {
        let kind = S::kinds().find(|&kind| self[kind].letter == letter.to_ascii_uppercase())?;
        Some(kind.of(Colour::of_case(letter)))
    }
}

impl<S: Shape> Index<Kind> for Army<S> {
    type Output = Figure<S>;

    #[inline(always)]
    fn index(&self, kind: Kind) -> &Figure<S> {
        &self.0[kind.index()]
    }
}

impl<S: Shape> Movement<S> {
    /// A piece's worth from the squares it reaches on boards that are three tenths full, after Ralph Betza's studies.
    /// The curve passes through the usual worth of the knight and the queen.
    pub fn appraise(&self) -> i32 {
        const BOARDS: u64 = 24;
        let mut reached = 0;
        for board in 0..BOARDS {
            let occupied = S::AREA.retain(|Square(index)| scramble(board << 8 | u64::from(index)) % 10 < 3);
            for from in S::AREA {
                reached += self.steps(Colour::White, from, occupied).count();
                reached += 2 * self.attacks(Colour::White, from, occupied).count();
            }
        }
        let mobility = f64::from(reached) / f64::from(3 * BOARDS as u32 * S::AREA.count());
        (mobility * (54.0 + 1.3 * mobility)) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chessmen_come_out_near_their_known_worth() {
        for (kind, known) in Standard::kinds().zip(CHESSMEN_WORTH).take(KING.index()) {
            let worth = Army::<Standard>::chess()[kind].worth;
            assert!((worth - known).abs() * 12 < known, "{kind:?} is worth {worth}");
        }
    }
}
