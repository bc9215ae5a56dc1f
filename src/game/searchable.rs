//! What a game tells the search, beyond its rules.

use super::{Action, Counts, Game, Placing, Planes, PolicyInputs, Tally};
use crate::board::Colour;

/// As in chess, and in any longer game.
pub const MOST_TURNS_TO_GO: u32 = 24;

/// Which techniques of chess programs are sound in a game, and their margins.
#[derive(Clone, Copy, Debug)]
pub struct SearchParams {
    /// Passing is hardly ever better than the best move.
    pub null_move: bool,
    /// Captures are good, and trading blows on one square shows how good.
    pub exchanges: bool,
    /// An action gains little beyond its [`Stakes`], so one that would still fall far short may go unsearched.
    pub futility: bool,
    /// Quiet moves are so many that a side that is far behind tries none, though one might threaten mate. It needs `exchanges`.
    pub razoring: bool,
    /// A quiet move seldom changes the evaluation much, so hopeless ones may go unsearched.
    pub pruning: bool,
    /// How much, in hundredths of a pawn, one more ply may be expected to change a score when pruning.
    pub margin: i32,
    /// How many actions are tried before late move pruning, in thirds of the number for chess.
    pub patience: i32,
    /// How many actions past the horizon quiescence follows captures.
    pub quiescence: i32,
    /// How many of a turn's closing choices deserve a look for their own sake, besides the most promising.
    pub breadth: i32,
    /// Chance does nothing but limit which moves may follow, and has at most 64 outcomes.
    pub has_limiting_throws: bool,
    /// The game is about forcing the other side to capture.
    pub has_compulsion: bool,
    /// A few forcing moves win. So a shallow search shows a threat, often only one move parries it, and material counts for less.
    pub has_sudden_wins: bool,
    /// Among how many turns the time on the clock is shared. About half of those that a side usually has in a game.
    pub turns_to_go: u32,
}

impl SearchParams {
    pub const CHESS: SearchParams = SearchParams {
        null_move: true,
        exchanges: true,
        futility: true,
        razoring: false,
        pruning: true,
        margin: 75,
        patience: 3,
        quiescence: 24,
        breadth: 0,
        has_limiting_throws: false,
        has_compulsion: false,
        has_sudden_wins: false,
        turns_to_go: MOST_TURNS_TO_GO,
    };

    /// For a game in which one move can change more than in chess.
    pub fn sharpen(&mut self, margin: i32) {
        self.margin = self.margin.max(margin);
    }

    /// For a game in which a late quiet move is good more often than in chess.
    pub fn raise_patience(&mut self, patience: i32) {
        self.patience = self.patience.max(patience);
    }

    /// For a game that is over sooner than chess, and would leave time on the clock.
    pub fn hasten(&mut self, turns_to_go: u32) {
        self.turns_to_go = self.turns_to_go.min(turns_to_go);
    }

    /// For a game in which so much can hang at once that following every capture would swamp the search.
    pub fn shorten_quiescence(&mut self, most: i32) {
        self.quiescence = self.quiescence.min(most);
    }

    /// For a game in which a capture is not answered on its square. Quiescence goes at most so deep.
    pub fn forgo_exchanges(&mut self, quiescence: i32) {
        self.exchanges = false;
        self.futility = false;
        self.shorten_quiescence(quiescence);
    }

    /// For such a game in which passing would often be better than any move.
    pub fn forgo_exchanges_and_null_move(&mut self, quiescence: i32) {
        self.forgo_exchanges(quiescence);
        self.null_move = false;
    }

    /// For a game so unlike chess that no move may go unsearched.
    pub fn forgo_pruning(&mut self, quiescence: i32) {
        self.forgo_exchanges_and_null_move(quiescence);
        self.pruning = false;
    }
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

/// An action that wins against any defence.
#[derive(Clone, Copy, Debug)]
pub struct QuickWin {
    pub action: Action,
    /// The most that it takes, of both sides together.
    pub turns: usize,
}

/// The number of values that [`Searchable::slot`] takes.
pub const SLOTS: usize = 3 * SLOT_PIECES * SLOT_SQUARES;
/// The few games that have more pieces let some share their slots, so that the others' tables stay small.
pub const SLOT_PIECES: usize = 32;
/// Enough for 12×12. The squares of a larger board share the next piece's slots.
pub const SLOT_SQUARES: usize = 192;

pub trait Searchable: Game + Planes {
    /// Whether it can [describe](Searchable::describe_quiets) its quiet actions, so that a policy may order them.
    const TAKES_ADVICE: bool;

    fn params(&self) -> &'static SearchParams;

    /// Whether a king that the game depends on is attacked.
    fn in_check(&self, colour: Colour) -> bool;

    /// The state after giving up the turn, unless zugzwang is likely.
    fn passed(&self) -> Option<Self>;

    /// How many turns back this state might have occurred.
    fn reversible_turns(&self) -> usize;

    /// Lists the actions that are worth a look near the horizon. There is one if there is any at all.
    fn list_usual_actions(&self, list: &mut Vec<Action>);

    /// Whether an action that was legal in a state with this key may be played without looking for it among the legal ones.
    fn trusts(&self, action: Action) -> bool;

    /// A quick guess at the key after an action, which is right for most. None where the game has no quick one.
    fn likely_key_after(&self, action: Action) -> Option<u64>;

    /// Whether the mover is in check, or has a capture that it would rather not make, and must. No evaluation holds there.
    fn is_forced(&self) -> bool;

    /// The squares that the other side attacks, on a chessboard. Empty where that would be slow to find, or say little.
    fn threatened(&self) -> u64;

    /// How much sharper than usual for its game the state is, in steps from -1 to 3 while the game lasts.
    fn sharpness(&self) -> i32;

    /// A win at once or by a short run of checks, in a state where there often is one.
    fn quick_win(&self) -> Option<QuickWin>;

    /// Lists the few quiet actions that bring a win so much nearer that quiescence tries them too.
    fn list_telling_quiets(&self, list: &mut Vec<Action>);

    fn stakes(&self, action: Action) -> Stakes;

    /// Static exchange evaluation: whether an action nets at least `threshold` once the captures on its square are played out.
    fn see_ge(&self, action: Action, threshold: i32) -> bool;

    /// How promising a quiet action or a choice looks before any search, in hundredths of a pawn.
    #[inline(always)]
    fn promise(&self, action: Action) -> i32 {
        self.promises()(action)
    }

    /// [`Searchable::promise`] for many actions, with what they share worked out once.
    fn promises(&self) -> impl Fn(Action) -> i32;

    /// Fills in the inputs of a policy network, for this state and all its actions that gain nothing.
    fn describe_quiets(&self, quiets: &[Action], inputs: &mut PolicyInputs);

    /// Says of some actions, without playing them, that they neither give check nor end the game.
    fn uneventful(&self) -> impl Fn(Action) -> bool;

    /// The key under which an action's success is remembered from one position to the next.
    fn slot(&self, action: Action) -> usize;

    /// Lists what the evaluation should weigh.
    fn features(&self, tally: &mut impl Tally);

    /// What a network that stands alone sees in their place. None unless the board and the men are those of chess.
    fn counts(&self) -> Option<Counts>;

    /// Describes every piece on every square, for the evaluation to derive its weights from.
    fn survey(&self) -> Vec<Placing>;
}
