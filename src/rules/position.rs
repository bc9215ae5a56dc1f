//! The whole state of a board game.

use super::{Hands, Rules};
use crate::board::hash::state_key;
use crate::board::{Army, Board, Colour, KING, Kind, PAWN, Piece, Shape, SquareSet};
use crate::game::{Action, Game, Notation, Outcome, Phase, Seat, Sink, Wanted};

/// A set of squares of a game's board.
pub type Set<R> = <<R as Rules>::Shape as Shape>::Set;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<R: Rules> {
    pub board: Board<R::Shape>,
    pub side: Colour,
    /// The squares of the rooks that may still castle.
    pub castling: Set<R>,
    /// The squares that pawns have just skipped. Between turns, only if a capture there is legal.
    pub en_passant: Set<R>,
    pub promoted: Set<R>,
    hands: [<R::Shape as Shape>::ByKind<u8>; 2],
    /// Board moves since the last capture or pawn move.
    pub clock: u16,
    pub move_number: u32,
    /// Whether castling is written as the king taking its rook.
    pub chess960: bool,
    pub rules: R,
}

impl<R: Rules> Position<R> {
    pub fn start(rules: R, chess960: bool) -> Self {
        Self::empty(rules, chess960).read_fen(&rules.start()).expect("a game's start is a valid FEN")
    }

    pub(super) fn empty(rules: R, chess960: bool) -> Self {
        Position {
            board: Board::empty(),
            side: Colour::White,
            castling: SquareSet::EMPTY,
            en_passant: SquareSet::EMPTY,
            promoted: SquareSet::EMPTY,
            hands: [R::Shape::by_kind(0); 2],
            clock: 0,
            move_number: 1,
            chess960,
            rules,
        }
    }

    #[inline(always)]
    pub fn army(&self) -> &'static Army<R::Shape> {
        self.rules.army()
    }

    /// The mover's pieces of one kind.
    #[inline(always)]
    pub fn ours(&self, kind: Kind) -> Set<R> {
        self.board.pieces(self.side, kind)
    }

    /// A side's pieces other than pawns and the king.
    #[inline(always)]
    pub fn officers(&self, colour: Colour) -> Set<R> {
        self.board.side(colour) & !self.board.all(PAWN) & !self.board.all(KING)
    }

    /// The pieces of both colours that take a chessman's place.
    #[inline(always)]
    pub fn in_place_of(&self, chessman: Kind) -> Set<R> {
        let kinds = R::Shape::kinds().filter(|&kind| R::place(kind) == chessman);
        kinds.fold(SquareSet::EMPTY, |pieces, kind| pieces | self.board.all(kind))
    }

    #[inline(always)]
    pub fn in_hand(&self, piece: Piece) -> u8 {
        if R::HANDS == Hands::None { 0 } else { self.hands[piece.colour].as_ref()[piece.kind.index()] }
    }

    #[inline(always)]
    pub fn in_hand_mut(&mut self, piece: Piece) -> &mut u8 {
        &mut self.hands[piece.colour].as_mut()[piece.kind.index()]
    }

    /// The pieces on the board and in both hands.
    pub fn men(&self) -> u32 {
        let held = self.hands.iter().flat_map(AsRef::as_ref).map(|&count| u32::from(count));
        self.board.occupied().count() + held.sum::<u32>()
    }

    /// The position as it would be with this side to move.
    #[inline(always)]
    pub fn for_side(&self, side: Colour) -> Self {
        Position { side, en_passant: SquareSet::EMPTY, ..*self }
    }

    #[inline(always)]
    pub fn end_turn(&mut self) {
        self.move_number = self.move_number.saturating_add(u32::from(self.side == Colour::Black));
        self.side = !self.side;
        self.forget_idle_en_passant();
    }
}

impl<R: Rules> Game for Position<R> {
    #[inline(always)]
    fn side(&self) -> Colour {
        self.side
    }

    fn seat(&self) -> Seat {
        Seat::Side(R::actor(self))
    }

    #[inline(always)]
    fn phase(&self) -> Phase {
        self.rules.phase()
    }

    #[inline(always)]
    fn is_chance(&self) -> bool {
        self.rules.is_chance()
    }

    #[inline(always)]
    fn actions(&self, wanted: Wanted, sink: &mut impl Sink) {
        if R::goal(self).is_none() {
            R::actions(self, wanted, sink);
        }
    }

    fn weight(&self, action: Action) -> u32 {
        R::weight(self, action)
    }

    #[inline(always)]
    fn play(&mut self, action: Action) {
        R::play(self, action);
    }

    #[inline(always)]
    fn goal(&self) -> Option<Outcome> {
        R::goal(self)
    }

    fn stuck(&self) -> Outcome {
        R::stuck(self)
    }

    #[inline]
    fn draw(&self) -> Option<Outcome> {
        R::draw(self)
    }

    fn repeated(&self, turns: usize) -> Outcome {
        R::repeated(self, turns)
    }

    #[inline]
    fn key(&self) -> u64 {
        let mut key = self.board.key() ^ state_key((self.side, self.castling ^ self.en_passant, self.rules.identity()));
        if R::HANDS != Hands::None || R::MARKS_PROMOTED {
            key ^= state_key((self.promoted, self.hands)).rotate_left(32);
        }
        key
    }
}
