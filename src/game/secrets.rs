//! The kinds of secret that games have: an unseen part of the board, an unseen order of cards, and an unseen rule.

use std::fmt::Debug;

use anyhow::Result;
use rand::rngs::StdRng;

use super::{Action, PolicyInputs, Searchable};
use crate::board::{Colour, Piece, Square};

/// A game in which a side learns of the opponent's moves only by its view, which shows all its own legal moves.
pub trait Fog: Searchable {
    type View: Copy + Debug + Eq + Send + Sync + 'static;
    /// What the moves so far have left in the players' minds. By default both know where everything stands.
    type Traces: Copy + Default + Send + Sync + 'static;

    fn look(&self, viewer: Colour) -> Self::View;

    /// A hash of what [`Fog::look`] would give.
    fn view_key(&self, viewer: Colour) -> u64;

    /// Refuses a text that is this side's view of no board.
    fn read_view(&self, viewer: Colour, text: &str) -> Result<Self::View>;

    /// Whether [`Fog::look`] would give this view, but quicker.
    fn fits(&self, view: &Self::View) -> bool;

    /// Whether one move might lead from this state to a view, judged only by what the viewer sees.
    fn may_lead_to(&self, glimpse: &Glimpse<Self>) -> bool;

    /// This state with the opponent's pieces shifted to fit a view, if it has both sides' pieces for that.
    fn mended(&self, view: &Self::View, rng: &mut StdRng) -> Option<Self>;

    fn traces_after(&self, traces: Self::Traces, action: Action, next: &Self) -> Self::Traces;

    /// Fills in the inputs of a policy network, for this state and all its actions.
    fn describe(&self, traces: &Self::Traces, actions: &[Action], inputs: &mut PolicyInputs);

    /// Adds to a list a guess at the odds of each action, for a game without a policy. `placing` is a piece's worth on a square.
    fn odds(&self, actions: &[Action], placing: &dyn Fn(Piece, Square) -> i32, odds: &mut Vec<f32>);

    /// Takes a side's pieces off the board, and adds them to some bytes.
    fn lift_pieces(&mut self, side: Colour, bytes: &mut Vec<u8>);

    fn restore_pieces(&mut self, side: Colour, bytes: &[u8]);

    /// Whether a game ends in more ways than chess does.
    fn has_other_goals(&self) -> bool;

    /// The throws or cards that might come next, whatever stands on the unseen squares. None if a move is due.
    fn open_actions(&self) -> Vec<Action>;

    /// Among how many decisions the time for a turn is shared.
    fn decisions_in_turn(&self) -> u32;

    /// How much the side to move has seen of the move that was just made.
    fn notices(&self, action: Action) -> Notice;
}

/// A state that might be the true one, with what the moves that led to it have left in the players' minds.
#[derive(Clone, Copy)]
pub struct World<G: Fog> {
    pub state: G,
    pub traces: G::Traces,
}

impl<G: Fog> World<G> {
    /// A state of which both sides know everything.
    pub fn known(state: G) -> World<G> {
        World { state, traces: G::Traces::default() }
    }

    pub fn after(&self, action: Action) -> World<G> {
        let state = self.state.after(action);
        World { state, traces: self.state.traces_after(self.traces, action, &state) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Nothing,
    /// That a piece has left its square.
    Absence,
    /// The piece that has moved.
    Arrival,
}

/// All that a side learns from one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse<G: Fog> {
    /// The action, if it is the side's own or is made in the open, as a throw is.
    pub known: Option<Action>,
    pub view: G::View,
}

/// How many cards of each colour a stack holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cards {
    pub red: u8,
    pub black: u8,
}

impl Cards {
    pub const fn count(self) -> u8 {
        self.red + self.black
    }

    /// Every order of these cards, with a bit set for each red one and the top card lowest.
    pub fn orders(self) -> impl Iterator<Item = u8> {
        (0..1 << self.count()).filter(move |order: &u8| order.count_ones() == u32::from(self.red))
    }
}

/// A game whose turn is a series of tries against a stack: a red card lets the move be made, and a black one bars it.
pub trait Series: Searchable {
    /// The same state with the order of the stack forgotten, or with an unseen stack if one is due.
    fn veiled(&self) -> Self;

    /// None for a move that needs no card.
    fn cards_left(&self) -> Option<Cards>;

    /// The veiled state after a move and a red card, with any tries skipped that only black cards are left for.
    fn after_red(&self, action: Action) -> Self;

    /// Whether the opponent chooses the order of each stack.
    fn is_stacked(&self) -> bool;

    /// The action that sets the stack in this order.
    fn stacking(order: u8) -> Action;
}

/// A game whose state can hold what one side knows in place of the other's secret, and learns as it is played.
pub trait Veil: Searchable {
    /// The state without all that the viewer could not tell from this position alone.
    fn veiled_from(&self, viewer: Colour) -> Self;

    /// What the viewer is told of an action, as an action of the veiled state.
    fn as_seen(&self, action: Action, viewer: Colour) -> Action;

    /// The mover's veiled state with only the actions that are worth searching. A naive one has learnt nothing.
    fn imagined(&self, is_naive: bool) -> Self;

    /// The mover's veiled state with each secret in it that still fits, if there are several.
    fn worlds(&self) -> Vec<Self>;
}
