//! The state of a board game: its legal actions, playing one, and its text.

mod annex;
mod attacks;
mod check_runs;
mod checks;
mod endings;
mod instance;
mod make;
mod move_list;
mod movegen;
mod planes;
mod quiet_inputs;
mod repetition;
mod search_hints;
mod see;
mod state;
mod text;
mod turn;

pub use instance::{Chess, ChessWithHands, Chessmen, General, Instance};
pub use move_list::MoveList;
pub use movegen::Scope;
pub use repetition::Past;
pub use state::{Cell, MOST_CELLS, Packed};
pub use text::{Attempt, Placed, WALL, Words, read_placement};

use crate::board::hash::state_key;
use crate::board::{Board, Colour, Grid, Kind, Kinds, Piece, Square, SquareSet};
use crate::game::{Action, Game, Outcome, Phase, Seat, Sink, Wanted};
use crate::variant::{Roles, Rules, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<I: Instance> {
    pub board: Board<I>,
    /// Whose turn it is.
    pub side: Colour,
    /// The squares of the rooks that may still castle.
    pub castling: I::Set,
    /// The squares that pawns have just skipped. Before a move, only if a capture there is legal.
    pub en_passant: I::Set,
    /// The squares that the mover's pawns skipped earlier in a turn of several moves.
    pub skipped: I::Set,
    pub promoted: I::Set,
    hands: [I::ByKind<u8>; 2],
    /// Board moves since the last capture or pawn move.
    pub clock: u16,
    pub move_number: u32,
    /// The checks that each side has yet to give. Both are 0 where checks are not counted.
    pub checks_needed: [u8; 2],
    /// The step of the turn's script that is due.
    pub step: u8,
    /// How many moves of this turn are done, each with all its steps.
    pub moves_made: u8,
    /// Whether castling is written as the king taking its rook.
    pub chess960: bool,
    /// The state of the game's mechanics. Each [`Cell`] is one of these.
    cells: I::Cells,
    annexes: I::Annexes,
    pub variant: &'static Variant<I>,
}

impl<I: Instance> Position<I> {
    pub fn empty(variant: &'static Variant<I>, chess960: bool) -> Self {
        Position {
            board: Board::empty(),
            side: Colour::White,
            castling: SquareSet::EMPTY,
            en_passant: SquareSet::EMPTY,
            skipped: SquareSet::EMPTY,
            promoted: SquareSet::EMPTY,
            hands: [I::by_kind(0); 2],
            clock: 0,
            move_number: 1,
            checks_needed: [0; 2],
            step: 0,
            moves_made: 0,
            chess960,
            cells: Default::default(),
            annexes: I::NEW_ANNEXES,
            variant,
        }
    }

    /// A constant where the instance fixes it, so that the compiler folds all that depends on it.
    #[inline(always)]
    pub fn roles(&self) -> &'static Roles {
        if I::CHESSMEN { &Roles::CHESS } else { &self.variant.roles }
    }

    /// Like [`Position::roles`], a constant where it can be.
    #[inline(always)]
    pub fn rules(&self) -> &'static Rules {
        if I::FIDE { &Rules::FIDE } else { &self.variant.rules }
    }

    #[inline(always)]
    pub fn grid(&self) -> &'static Grid {
        &self.roles().grid
    }

    #[inline(always)]
    pub fn vacant(&self) -> I::Set {
        self.grid().area::<I::Set>() & !self.obstacles()
    }

    /// The pieces and the walls.
    #[inline(always)]
    pub fn obstacles(&self) -> I::Set {
        self.board.occupied() | self.walls()
    }

    /// The mover's pieces of one kind.
    #[inline(always)]
    pub fn ours(&self, kind: Kind) -> I::Set {
        self.board.pieces(self.side, kind)
    }

    /// Both sides' kings.
    #[inline(always)]
    pub fn kings(&self) -> I::Set {
        self.roles().king.map_or(SquareSet::EMPTY, |king| self.board.all(king))
    }

    #[inline(always)]
    pub fn king(&self, colour: Colour) -> Option<Square> {
        (self.kings() & self.board.side(colour)).first()
    }

    #[inline(always)]
    pub fn pawns(&self, colour: Colour) -> I::Set {
        self.roles().pawn.map_or(SquareSet::EMPTY, |pawn| self.board.pieces(colour, pawn))
    }

    #[inline(always)]
    pub fn is_king(&self, kind: Kind) -> bool {
        self.roles().king == Some(kind)
    }

    #[inline(always)]
    pub fn is_pawn(&self, kind: Kind) -> bool {
        self.roles().pawn == Some(kind)
    }

    /// A side's pieces other than pawns and the king.
    #[inline(always)]
    pub fn officers(&self, colour: Colour) -> I::Set {
        self.board.side(colour) & !self.pawns(colour) & !self.kings()
    }

    /// The kinds of which a side has a piece on the board.
    pub fn kinds_on_board(&self, colour: Colour) -> Kinds {
        self.roles().kinds().filter(|&kind| self.board.pieces(colour, kind).any()).collect()
    }

    #[inline(always)]
    pub fn has_hands(&self) -> bool {
        I::HANDS && (I::FIDE || self.variant.hands.exist)
    }

    #[inline(always)]
    pub fn in_hand(&self, piece: Piece) -> u8 {
        if I::HANDS { self.hands[piece.colour].as_ref()[piece.kind.index()] } else { 0 }
    }

    #[inline(always)]
    pub fn hand(&self, colour: Colour) -> I::ByKind<u8> {
        self.hands[colour]
    }

    #[inline]
    pub fn holds_nothing(&self, colour: Colour) -> bool {
        self.hands[colour] == I::by_kind(0)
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

    /// Most games fill only the first word of a general instance's hands.
    #[inline(always)]
    fn hands_key(&self) -> u64 {
        match self.hands.each_ref().map(|hand| hand.as_ref().first_chunk::<8>()) {
            [Some(white), Some(black)] if self.roles().kinds <= 8 => state_key((self.promoted, white, black)),
            _ => state_key((self.promoted, self.hands)),
        }
    }

    /// The same, writing castling as Chess960 does if asked to.
    pub fn with_chess960(&self, chess960: bool) -> Self {
        Position { chess960: self.chess960 || chess960, ..*self }
    }

    /// The position as it would be with this side to move.
    #[inline(always)]
    pub fn for_side(&self, side: Colour) -> Self {
        Position { side, en_passant: SquareSet::EMPTY, ..*self }
    }
}

impl<I: Instance> Game for Position<I> {
    #[inline(always)]
    fn side(&self) -> Colour {
        self.side
    }

    fn seat(&self) -> Seat {
        Seat::Side(self.current_step().map_or(self.side, |step| step.actor(self)))
    }

    #[inline(always)]
    fn phase(&self) -> Phase {
        self.current_step().map_or_else(|| self.phase_before_move(), |step| step.phase(self))
    }

    #[inline(always)]
    fn is_chance(&self) -> bool {
        self.current_step().is_some_and(|step| step.is_chance(self))
    }

    #[inline(always)]
    fn actions(&self, wanted: Wanted, sink: &mut impl Sink) {
        if self.goal().is_some() {
            return;
        }
        if I::FIDE {
            self.orthodox_moves(Scope::of(wanted), sink);
        } else if self.variant.has_plain_moves && self.current_step().is_none() {
            self.board_moves(Scope::of(wanted), sink);
        } else {
            sink.listed(
                |actions| self.step_actions(wanted, &mut MoveList::after(actions)),
                || self.count_step_actions(),
            );
        }
    }

    fn weight(&self, action: Action) -> u32 {
        self.current_step().map_or(1, |step| step.weight(self, action))
    }

    #[inline(always)]
    fn play(&mut self, action: Action) {
        if I::HANDS && action.is_arrival() {
            *self.in_hand_mut(action.arrival()) += 1;
        } else if I::FIDE {
            self.play_move(action);
            self.end_turn();
        } else {
            let before = *self;
            self.play_step(&before, action);
        }
    }

    /// The mechanics compare a move's result with the state before it, which is at hand here without another copy.
    #[inline(always)]
    fn play_from(&mut self, before: &Self, action: Action) {
        if I::FIDE || action.is_arrival() { self.play(action) } else { self.play_step(before, action) }
    }

    #[inline(always)]
    fn goal(&self) -> Option<Outcome> {
        self.reached_goal()
    }

    fn stuck(&self) -> Outcome {
        self.outcome_without_action()
    }

    #[inline]
    fn draw(&self) -> Option<Outcome> {
        self.claimable_draw()
    }

    fn repeated(&self, turns: usize) -> Outcome {
        self.outcome_of_cycle(turns)
    }

    fn claim(&self, turns: &[&Self]) -> Option<Outcome> {
        self.claimable_end(turns)
    }

    #[inline]
    fn key(&self) -> u64 {
        let mut key = self.board.key() ^ state_key((self.side, self.castling ^ self.en_passant)) ^ self.annex_key();
        if self.has_hands() || self.marks_promoted() {
            key ^= self.hands_key().rotate_left(32);
        }
        if self.checks_needed != [0; 2] {
            key ^= state_key(self.checks_needed).rotate_left(16);
        }
        if !I::FIDE && self.variant.has_own_state {
            key ^= self.own_state_key().rotate_left(48);
        }
        key
    }
}
