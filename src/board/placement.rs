//! Where the pieces stand.

use super::hash::piece_key;
use super::{Colour, Kind, Kinds, Piece, Shape, Square, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<S: Shape> {
    by_kind: S::ByKind<S::Set>,
    by_colour: [S::Set; 2],
    mailbox: S::Mailbox,
    key: u64,
}

impl<S: Shape> Board<S> {
    pub fn empty() -> Self {
        let none = S::Set::EMPTY;
        Board { by_kind: S::by_kind(none), by_colour: [none; 2], mailbox: S::EMPTY_MAILBOX, key: 0 }
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub fn occupied(&self) -> S::Set {
        self.by_colour[0] | self.by_colour[1]
    }

    #[inline(always)]
    pub fn side(&self, colour: Colour) -> S::Set {
        self.by_colour[colour]
    }

    #[inline(always)]
    pub fn all(&self, kind: Kind) -> S::Set {
        self.by_kind.as_ref()[kind.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, colour: Colour, kind: Kind) -> S::Set {
        self.side(colour) & self.all(kind)
    }

    #[inline(always)]
    pub fn by_kind(&self) -> &[S::Set] {
        self.by_kind.as_ref()
    }

    #[inline(always)]
    pub fn any_of(&self, kinds: Kinds) -> S::Set {
        kinds.iter().fold(S::Set::EMPTY, |pieces, kind| pieces | self.all(kind))
    }

    /// The piece on a square that is known to hold one.
    #[inline(always)]
    pub fn occupant(&self, square: Square) -> Piece {
        let colour = if self.by_colour[Colour::Black].contains(square) { Colour::Black } else { Colour::White };
        S::read(&self.mailbox, square).of(colour)
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.occupied().contains(square).then(|| self.occupant(square))
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        debug_assert!(!self.occupied().contains(square));
        self.toggle(piece, square);
        S::write(&mut self.mailbox, square, piece.kind);
    }

    /// Lifts the piece off an occupied square.
    #[inline(always)]
    pub fn take(&mut self, square: Square) -> Piece {
        debug_assert!(self.occupied().contains(square));
        let piece = self.occupant(square);
        self.toggle(piece, square);
        S::write(&mut self.mailbox, square, Kind::default());
        piece
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind.as_mut()[piece.kind.index()] ^= S::Set::of(square);
        self.by_colour[piece.colour] ^= S::Set::of(square);
        self.key ^= piece_key(piece, square);
    }
}
