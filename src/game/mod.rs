//! What the search, perft and the front ends may know about a game.

mod action;
mod commas;
mod counts;
mod ending_words;
mod features;
mod layout;
mod notation;
mod outcome;
pub mod perft;
mod planes;
mod policy_inputs;
mod scene;
mod searchable;
mod secrets;
mod sink;
mod solved;
mod tradition;

use std::fmt::Debug;

pub use action::{Action, Form};
pub use commas::Commas;
pub use counts::{COUNTS, COUNTS_IN_SET, Counts, URGENCIES};
pub use features::{Attack, Detail, Feature, Motif, Placing, Role, Sign, Tally};
pub use layout::{Figure, Layout, Look, Partnership};
pub use notation::Notation;
pub use outcome::{Outcome, Seat};
pub use planes::{HOLDINGS, MOST_PLANES, Planes, Viewpoint, gauges};
pub use policy_inputs::{ACTION_INPUTS, PolicyInput, PolicyInputs, bits};
pub use scene::{Cell, Scene, Standing, board_text};
pub use searchable::{MOST_TURNS_TO_GO, QuickWin, SLOT_PIECES, SLOT_SQUARES, SLOTS, SearchParams, Searchable, Stakes};
pub use secrets::{Cards, Fog, Glimpse, Notice, Series, Veil, World};
pub use sink::{Counter, Sink, Visitor, Wanted};
pub use solved::Solved;
pub use tradition::Tradition;

use crate::board::Colour;
use crate::cpu::at_full_speed;

/// How far the present turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Start,
    /// The turn has begun, and a move is still to come.
    Moving,
    /// The move is made, and only a choice that goes with it is left.
    Closing,
}

/// A whole state of a game. States are small and are copied, so nothing is ever taken back.
pub trait Game: Notation + Copy + Eq + Debug + Send + Sync + 'static {
    /// Whose turn it is, even while chance acts in that turn.
    fn side(&self) -> Colour;

    /// Who acts, unless chance does.
    fn seat(&self) -> Seat;

    fn phase(&self) -> Phase;

    fn is_chance(&self) -> bool;

    /// Hands out the legal actions, of which there are none once the game's own rules have ended it.
    fn actions(&self, wanted: Wanted, sink: &mut impl Sink);

    /// How likely one of chance's actions is, relative to the others.
    fn weight(&self, action: Action) -> u32;

    /// Plays an action that [`Game::actions`] or [`Notation::read_action`] gave.
    fn play(&mut self, action: Action);

    /// The result, if one side has reached the game's goal.
    fn goal(&self) -> Option<Outcome>;

    /// The result if there is no legal action.
    fn stuck(&self) -> Outcome;

    /// The end by the fifty-move rule, a count or dead material, unless the game ends otherwise first. Most are draws.
    fn draw(&self) -> Option<Outcome>;

    /// For the search: the result if this state is a repetition, first seen so many `turns` ago.
    fn repeated(&self, turns: usize) -> Outcome;

    /// For a referee: the end that a player may claim, by repetition or as in [`Game::draw`].
    /// `turns` holds the state at the start of each turn so far.
    fn claim(&self, _turns: &[&Self]) -> Option<Outcome> {
        self.draw()
    }

    /// A hash of everything that makes two states the same for repetition.
    fn key(&self) -> u64;

    /// Never inlined, nor is [`Game::list_actions`], so that a game's generator is compiled only a few times.
    #[inline(never)]
    fn count_actions(&self) -> u64 {
        let mut counter = Counter(0);
        self.actions(Wanted::All, &mut counter);
        counter.0
    }

    #[inline(never)]
    fn list_actions(&self, wanted: Wanted, list: &mut Vec<Action>) {
        at_full_speed!(self.actions(wanted, list));
    }

    fn action_list(&self) -> Vec<Action> {
        let mut list = Vec::new();
        self.list_actions(Wanted::All, &mut list);
        list
    }

    /// Plays an action in a copy of `before`. In a hot loop this saves copying a large state once more on its return.
    #[inline(always)]
    fn play_from(&mut self, _before: &Self, action: Action) {
        self.play(action);
    }

    #[inline(always)]
    fn after(&self, action: Action) -> Self {
        let mut next = *self;
        next.play_from(self, action);
        next
    }
}
