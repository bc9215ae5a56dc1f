//! A game in progress, with its type erased: from here on, actions and positions are text.

use std::fmt;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::search_io::{SearchContext, SearchResult};
use crate::board::Colour;
use crate::game::{Action, Commas, Layout, Outcome, Scene, Seat};

pub const HIDDEN: &str = "the list of actions hides that";

/// In one side's list of a game in fog: the opponent's move, and what comes before a view.
pub const UNSEEN: &str = "?";
pub const SEE: &str = "see:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Seat(Seat),
    Chance,
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Actor::Seat(seat) => seat.fmt(f),
            Actor::Chance => f.write_str("chance"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Turn(Actor),
    Over(Outcome),
}

impl Status {
    pub fn actor(self) -> Option<Actor> {
        if let Status::Turn(actor) = self { Some(actor) } else { None }
    }

    pub fn outcome(self) -> Option<Outcome> {
        if let Status::Over(outcome) = self { Some(outcome) } else { None }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Status::Turn(actor) => write!(f, "turn {actor}"),
            Status::Over(outcome) => write!(f, "over {} {}", outcome.result(), outcome.reason),
        }
    }
}

/// A legal action. For chance, the weights of all of them say how likely each is.
#[derive(Clone, Debug)]
pub struct Offer {
    pub text: String,
    pub weight: u32,
    /// None for a move that is not shown.
    pub action: Option<Action>,
}

pub trait Record: Send + Sync {
    fn duplicate(&self) -> Box<dyn Record>;

    /// The same game from a FEN, or else from its start.
    fn restarted(&self, fen: Option<&str>) -> Result<Box<dyn Record>>;

    /// Plays an action, or says why not.
    fn act(&mut self, text: &str) -> Result<()>;

    /// What must follow before the list makes sense, if anything.
    fn lack(&self) -> Option<&'static str> {
        None
    }

    fn commas(&self) -> Commas {
        Commas::Part
    }

    /// Whether the sides are ever told different things.
    fn has_secrets(&self) -> bool;

    fn has_fog(&self) -> bool {
        false
    }

    /// Whether the list is one side's, and the other is to act.
    fn awaits_unseen(&self) -> bool {
        false
    }

    /// Takes back all but the first `length` actions.
    fn truncate(&mut self, length: usize);

    /// The number of actions played.
    fn length(&self) -> usize;

    /// The actions played: as they were, or as a referee tells them to one side.
    fn told(&self, viewer: Option<Colour>) -> Vec<String>;

    /// The one spelling of a legal action.
    fn respell(&self, text: &str) -> Result<String>;

    /// The seat whose action, or whose luck, a legal action is, and what it does that its spelling does not say.
    /// Only for a record that has a FEN.
    fn narrate(&self, text: &str) -> Option<(Seat, String)>;

    /// Who is to act, if only the game's own rules are heeded, and not the draws that a GUI may play past.
    fn actor(&self) -> Option<Actor>;

    fn status(&self) -> Status;

    /// Whose turn it is, or would be.
    fn side(&self) -> Colour;

    fn offers(&self) -> Vec<Offer>;

    /// Fails if the list of actions hides a secret.
    fn fen(&self) -> Result<String>;

    /// What one side sees, or else all that the list of actions tells. Fails for the other side of a hidden list.
    fn scene(&self, viewer: Option<Colour>) -> Result<Scene>;

    fn layout(&self) -> Option<Layout>;

    /// See [`crate::game::perft::divide`]. Only for a record that has a FEN.
    fn perft(&self, depth: u32, threads: usize, stop: &AtomicBool, report: &mut dyn FnMut(String, u64)) -> Option<u64>;

    /// Chooses a player's actions, the first of them among `only` if that holds any.
    fn think(&self, only: &[String], context: &mut SearchContext) -> SearchResult;
}
