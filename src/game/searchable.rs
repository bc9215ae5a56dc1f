//! What a game tells the search, beyond its rules.

use super::{Action, Game, Placing, Planes, Tally};
use crate::board::{Colour, Piece, Square};

/// Which habits of chess programs are sound in a game.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// Passing is hardly ever better than the best move.
    pub null_move: bool,
    /// Captures are good, and trading blows on one square shows how good.
    pub exchanges: bool,
    /// A quiet move seldom changes the evaluation much, so hopeless ones may go unsearched.
    pub pruning: bool,
    /// How much, in hundredths of a pawn, one more ply may be expected to change a score when pruning.
    pub margin: i32,
    /// How many actions past the horizon quiescence follows captures.
    pub quiescence: i32,
    /// How many of a turn's closing choices deserve a look for their own sake, besides the most promising.
    pub breadth: i32,
}

impl Habits {
    pub const CHESS: Habits =
        Habits { null_move: true, exchanges: true, pruning: true, margin: 75, quiescence: 24, breadth: 0 };
    /// For games in which an attack can be worth a piece or two.
    pub const SHARP: Habits = Habits { margin: 130, ..Habits::CHESS };
    pub const NONE: Habits =
        Habits { null_move: false, exchanges: false, pruning: false, quiescence: 0, ..Habits::CHESS };
}

/// The material that an action wins at once, and the worth of the piece that it puts at risk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stakes {
    pub gain: i32,
    pub risk: i32,
}

impl Stakes {
    /// What the game itself is worth: more than all pieces together.
    pub const GAME: i32 = 10_000;
}

/// The number of values that [`Searchable::slot`] takes.
pub const SLOTS: usize = 3 * Piece::LIMIT * Square::LIMIT;

pub trait Searchable: Game + Planes {
    const HABITS: Habits;

    /// Whether a king that the game depends on is attacked.
    fn in_check(&self, colour: Colour) -> bool;

    /// The state after giving up the turn, unless zugzwang is likely.
    fn passed(&self) -> Option<Self>;

    /// How many turns back this state might have occurred.
    fn reversible_turns(&self) -> usize;

    fn stakes(&self, action: Action) -> Stakes;

    /// Whether an action nets at least `threshold` once the captures on its square are played out.
    fn nets_at_least(&self, action: Action, threshold: i32) -> bool;

    /// How promising a quiet action or a choice looks before any search, in hundredths of a pawn.
    fn promise(&self, action: Action) -> i32;

    /// The key under which an action's success is remembered from one position to the next.
    fn slot(&self, action: Action) -> usize;

    /// Lists what the evaluation should weigh.
    fn features(&self, tally: &mut impl Tally);

    /// Describes every piece on every square, for the evaluation to derive its weights from.
    fn survey(&self) -> Vec<Placing>;
}
