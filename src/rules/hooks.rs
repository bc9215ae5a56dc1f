//! Everything that a game can say about itself. Each default is the rule of chess.

use std::fmt::Debug;
use std::hash::Hash;

use anyhow::Result;

use super::{Attempt, Position, Scope, Set, Words};
use crate::board::{
    Army, BISHOP, CHESSMEN_WORTH, Colour, KNIGHT, Kind, PAWN, Piece, QUEEN, ROOK, Shape, Square, SquareSet,
};
use crate::game::{Action, Cards, Habits, Outcome, Partnership, Phase, Sink, Stakes, Tally, Wanted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum King {
    /// May not be left in check.
    Royal,
    /// There is no check, and losing the king loses the game.
    Prize,
    /// A piece like any other.
    Ordinary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoubleStep {
    Never,
    SecondRank,
    FirstTwoRanks,
    Anywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hands {
    None,
    /// Pieces can be dropped, but captures add none.
    Stocked,
    /// A captured piece joins its captor's hand.
    Refilled,
}

/// The rules of a game. The implementing type holds whatever state the game has beyond a chess position.
pub trait Rules: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    type Shape: Shape;

    // The pieces.

    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    const KING: King = King::Royal;
    /// Whether White and Black always have their royal king.
    const NEEDS_KING: [bool; 2] = [true; 2];
    /// Whether the six chessmen move and capture as in chess, which allows the fastest generator.
    /// A game says no if it changes [`Rules::army`], or has a royal king and changes how a piece moves or attacks.
    const ORTHODOX: bool = true;
    const CASTLING: bool = true;
    const DOUBLE_STEP: DoubleStep = DoubleStep::SecondRank;
    const EN_PASSANT: bool = true;
    const HANDS: Hands = Hands::None;
    /// Whether promoted pieces are told apart from the others, by `~` in a FEN.
    const MARKS_PROMOTED: bool = false;

    /// For a game whose start depends on its options.
    fn start(&self) -> String {
        Self::START.into()
    }

    #[inline(always)]
    fn army(&self) -> &'static Army<Self::Shape> {
        Army::chess()
    }

    /// The chessman whose place a kind takes at the start.
    fn place(kind: Kind) -> Kind {
        kind
    }

    /// What a pawn may become, the usual choice first.
    fn promotions(&self) -> &'static [Kind] {
        &[QUEEN, ROOK, BISHOP, KNIGHT]
    }

    /// Where a pawn must promote.
    fn promotion_zone(colour: Colour) -> Set<Self> {
        Self::Shape::last_rank(colour)
    }

    /// Where else it may.
    fn early_promotion_zone(&self, _: Colour) -> Set<Self> {
        SquareSet::EMPTY
    }

    fn promoted(pawn: Colour, kind: Kind) -> Piece {
        kind.of(pawn)
    }

    fn drop_zone(piece: Piece) -> Set<Self> {
        let end_ranks = Self::Shape::last_rank(Colour::White) | Self::Shape::last_rank(Colour::Black);
        if piece.kind == PAWN { !end_ranks } else { SquareSet::FULL }
    }

    // Board moves.

    /// Where a piece can go, check aside, other than by a double step, en passant or castling.
    #[inline(always)]
    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Set<Self> {
        position.usual_targets(piece, from, position.board.side(!piece.colour))
    }

    /// The pieces of one colour that could capture on `target` if `occupied` were the squares in use.
    #[inline(always)]
    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Set<Self>) -> Set<Self> {
        position.usual_attackers(target, by, occupied)
    }

    /// The squares whose pieces might, by moving, expose a king to one colour's attack. Too many only costs time.
    #[inline(always)]
    fn shields(position: &Position<Self>, king: Square, by: Colour) -> Set<Self> {
        position.usual_shields(king, by)
    }

    /// Where a piece other than the king might go to answer a check. Too many only costs time.
    #[inline(always)]
    fn answers(_: &Position<Self>) -> Set<Self> {
        SquareSet::FULL
    }

    /// The square whose piece a move from one square to another captures, if it holds one.
    #[inline(always)]
    fn victim(_: &Position<Self>, _from: Square, to: Square) -> Square {
        to
    }

    /// Where the king and the rook, a piece of this kind, end up when they castle.
    #[inline(always)]
    fn castled(&self, _: Kind, king: Square, rook: Square) -> (Square, Square) {
        Position::<Self>::usual_castled(king, rook)
    }

    /// What castling needs besides its right, a clear way, and a royal king that ends out of check.
    fn may_castle(position: &Position<Self>, king: Square, rook: Square) -> bool {
        Self::KING != King::Royal || position.has_safe_passage(king, rook)
    }

    /// Carries out a board move, without ending the turn.
    #[inline(always)]
    fn make(position: &mut Position<Self>, action: Action) {
        position.usual_make(action);
    }

    /// Whether a move by this piece that captures nothing restarts the fifty-move count.
    #[inline(always)]
    fn is_progress(_: &Position<Self>, piece: Piece, _: Action) -> bool {
        piece.kind == PAWN
    }

    // Turns and results.

    /// For a game that is one board of two.
    fn partnership(&self) -> Option<Partnership> {
        None
    }

    fn phase(&self) -> Phase {
        Phase::Start
    }

    fn is_chance(&self) -> bool {
        false
    }

    /// Who acts, unless chance does.
    fn actor(position: &Position<Self>) -> Colour {
        position.side
    }

    /// The legal actions of a game that has not reached its [`Rules::goal`].
    #[inline(always)]
    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        position.moves(Scope::of(wanted), sink);
    }

    /// How likely one of chance's actions is, relative to the others.
    fn weight(_: &Position<Self>, _: Action) -> u32 {
        1
    }

    #[inline(always)]
    fn play(position: &mut Position<Self>, action: Action) {
        Self::make(position, action);
        position.end_turn();
    }

    /// The result, if the game is over whether or not there are moves.
    #[inline(always)]
    fn goal(position: &Position<Self>) -> Option<Outcome> {
        if Self::KING == King::Prize { position.lost_king() } else { None }
    }

    /// The result if there is no legal action.
    fn stuck(position: &Position<Self>) -> Outcome {
        position.mate().unwrap_or(Outcome::draw("stalemate"))
    }

    /// The draws that a GUI may play past, repetition aside.
    #[inline]
    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves()
    }

    /// The result of a threefold repetition whose first occurrence was so many turns ago.
    fn repeated(_: &Position<Self>, _turns: usize) -> Outcome {
        Outcome::draw("repetition")
    }

    /// The part of the game's own state that has to recur for a repetition.
    fn identity(&self) -> impl Hash {
        *self
    }

    // Secrets.

    /// The squares that a side can see.
    fn sight(_: &Position<Self>, _: Colour) -> Set<Self> {
        Self::Shape::AREA
    }

    /// See [`Notation::disguise`](crate::game::Notation::disguise).
    fn disguise(_: &Position<Self>, _: Action, _viewer: Colour) -> Option<&'static str> {
        None
    }

    // Text.

    /// Takes the game's own words out of a FEN whose usual fields are read.
    fn read_words(_: &mut Position<Self>, _: &mut Words) -> Result<()> {
        Ok(())
    }

    fn write_words(_: &Position<Self>, _: &mut Words) {}

    fn spell(position: &Position<Self>, action: Action) -> String {
        position.usual_spelling(action)
    }

    /// Reads an input that the game accepts although [`Rules::actions`] does not list it.
    fn read_unlisted(_: &Position<Self>, _text: &str) -> Result<Option<Action>> {
        Ok(None)
    }

    /// The rule of this game that forbids an attempted action.
    fn objection(_: &Position<Self>, _: &Attempt) -> Option<String> {
        None
    }

    /// Lines about the game's own state, shown beneath the board.
    fn notes(_: &Position<Self>) -> Vec<String> {
        Vec::new()
    }

    /// Lines that explain the pieces, shown beneath the board.
    fn legend(&self) -> Vec<String> {
        Vec::new()
    }

    /// The cards that White and Black hold, in a game that has any.
    fn cards(&self) -> Option<[String; 2]> {
        None
    }

    /// The cards that lie face down.
    fn stack(&self) -> Option<Cards> {
        None
    }

    /// The name of a kind that is no chessman.
    fn name(_: Kind) -> Option<&'static str> {
        None
    }

    /// A sign that the picture shows on a square, beside any piece.
    fn mark(_: &Position<Self>, _: Square) -> Option<char> {
        None
    }

    // Advice to the search.

    const HABITS: Habits = Habits::CHESS;
    /// How much an attack on the king counts, in percent of what it does in chess.
    const KING_DANGER: i32 = 100;
    /// Whether a piece is worth about what its moves suggest.
    const HAS_MATERIAL: bool = true;
    /// Whether a position is about as good as its mirror image, with left and right swapped.
    const HAS_LIKE_WINGS: bool = true;

    /// The square that is to White what `square` is to `colour`.
    #[inline(always)]
    fn own_square(colour: Colour, square: Square) -> Square {
        Self::Shape::square(Self::Shape::file(square), Self::Shape::own_rank(colour, square))
    }

    /// From 0 to 3: how much it would matter if this side's attack on the king got through.
    #[inline(always)]
    fn menace(position: &Position<Self>, colour: Colour) -> usize {
        position.usual_menace(colour)
    }

    /// What a side has besides pieces, as bits for a network.
    #[inline(always)]
    fn assets(&self, _: Colour) -> u16 {
        0
    }

    /// The targets that win something at once, promotion aside.
    #[inline(always)]
    fn noisy_targets(position: &Position<Self>, piece: Piece, _from: Square) -> Set<Self> {
        position.board.side(!piece.colour)
    }

    /// In hundredths of a pawn.
    #[inline(always)]
    fn worth(&self, kind: Kind) -> i32 {
        // A constant spares the hottest loops a look at whether the army has been built.
        let worth = if Self::ORTHODOX { CHESSMEN_WORTH[kind.index() % 8] } else { self.army()[kind].worth };
        // Any piece in hand can check or block, so drops bring the kinds closer together.
        if Self::HANDS == Hands::Refilled { worth * 1000 / (900 + worth) } else { worth }
    }

    #[inline(always)]
    fn stakes(position: &Position<Self>, action: Action) -> Stakes {
        position.usual_stakes(action)
    }

    /// See [`Searchable::promise`](crate::game::Searchable::promise).
    #[inline(always)]
    fn promise(position: &Position<Self>, action: Action) -> i32 {
        position.usual_promise(action)
    }

    #[inline(always)]
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
    }
}
