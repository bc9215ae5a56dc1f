//! An action of any game, in 32 bits.

use crate::board::{Colour, Kind, Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Step,
    DoubleStep,
    EnPassant,
    /// From the king's square to the rook's.
    Castle,
    Promotion,
    Drop,
    /// A board move that only its mechanic can explain.
    Special,
    /// No board move: a throw, a card, a declaration.
    Choice,
}

/// From the lowest bits up: origin (8), target (8), form (3), and a detail (13) such as a kind or a die's face.
/// In a move, the detail's top five bits are a tag that says which mechanic added it, if any did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Action(pub u32);

impl Action {
    /// The choice whether to throw. No throw has these digits.
    pub const STOP: Action = Action::choice(1000);
    pub const ROLL: Action = Action::choice(2000);
    /// No square has this index, so as an origin it marks a piece that arrives from another board.
    const ELSEWHERE: Square = Square(u8::MAX);
    const TAG_SHIFT: u32 = 27;
    /// The whole top byte of a move that changes its piece in a way that its form does not tell.
    const CHANGES_PIECE: u32 = 1 << 24;

    /// An action that still lacks its squares.
    pub const fn new(form: Form, detail: usize) -> Action {
        Action((form as u32) << 16 | (detail as u32) << 19)
    }

    pub const fn of(form: Form) -> Action {
        Action::new(form, 0)
    }

    pub const fn step(from: Square) -> Action {
        Action::of(Form::Step).starting(from)
    }

    pub const fn promotion(kind: Kind) -> Action {
        Action::new(Form::Promotion, kind.index())
    }

    pub const fn drop(kind: Kind) -> Action {
        Action::new(Form::Drop, kind.index())
    }

    pub const fn choice(detail: usize) -> Action {
        Action::new(Form::Choice, detail)
    }

    /// A piece arrives in its side's hand, which is no turn.
    pub const fn arrival_of(piece: Piece) -> Action {
        Action::choice(piece.index()).starting(Action::ELSEWHERE)
    }

    pub const fn is_arrival(self) -> bool {
        self.from().0 == Action::ELSEWHERE.0
    }

    pub const fn arrival(self) -> Piece {
        Kind(self.detail() as u8 / 2).of(Colour::BOTH[self.detail() % 2])
    }

    /// This promotion or drop, with its piece turned over as in shogi. A promotion names the kind that comes up.
    pub const fn turning_over(self) -> Action {
        Action(self.0 | Action::CHANGES_PIECE)
    }

    /// This capture en passant, with a promotion.
    pub const fn promoting_in_passing(self, kind: Kind) -> Action {
        Action(self.0 | Action::new(Form::EnPassant, kind.index()).0 | Action::CHANGES_PIECE)
    }

    const fn changes_piece(self) -> bool {
        self.0 & 0xff00_0000 == Action::CHANGES_PIECE
    }

    pub const fn tagged(self, tag: usize) -> Action {
        Action(self.0 | (tag as u32) << Action::TAG_SHIFT)
    }

    /// For a move that was tagged after it was made up.
    pub const fn untagged(self) -> Action {
        Action(self.0 & ((1 << Action::TAG_SHIFT) - 1))
    }

    /// 0 for a choice, and for a move of the usual sorts.
    pub const fn tag(self) -> usize {
        if matches!(self.form(), Form::Choice) { 0 } else { (self.0 >> Action::TAG_SHIFT) as usize }
    }

    pub const fn starting(self, from: Square) -> Action {
        Action(self.0 | from.0 as u32)
    }

    pub const fn ending(self, to: Square) -> Action {
        Action(self.0 | (to.0 as u32) << 8)
    }

    pub const fn from(self) -> Square {
        Square(self.0 as u8)
    }

    pub const fn to(self) -> Square {
        Square((self.0 >> 8) as u8)
    }

    pub const fn form(self) -> Form {
        use Form::*;
        match self.0 >> 16 & 7 {
            0 => Step,
            1 => DoubleStep,
            2 => EnPassant,
            3 => Castle,
            4 => Promotion,
            5 => Drop,
            6 => Special,
            _ => Choice,
        }
    }

    pub const fn detail(self) -> usize {
        (self.0 >> 19) as usize
    }

    /// The kind that is dropped or promoted to.
    pub const fn kind(self) -> Kind {
        Kind((self.detail() % Kind::LIMIT) as u8)
    }

    pub const fn promotes(self) -> bool {
        matches!(self.form(), Form::Promotion) || matches!(self.form(), Form::EnPassant) && self.changes_piece()
    }

    pub const fn turns_over(self) -> bool {
        matches!(self.form(), Form::Promotion | Form::Drop) && self.changes_piece()
    }

    /// Whether a piece leaves [`Action::from`].
    pub const fn has_origin(self) -> bool {
        !matches!(self.form(), Form::Drop | Form::Choice)
    }
}
