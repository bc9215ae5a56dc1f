//! A game in progress, with its type erased: from here on, actions and positions are text.

use std::fmt;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use crate::board::Colour;
use crate::game::{Layout, Outcome};
use crate::search::{Effort, Memory, Prospect, Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Side(Colour),
    Chance,
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Actor::Side(colour) => f.write_str(["white", "black"][*colour]),
            Actor::Chance => f.write_str("chance"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Turn(Actor),
    Over(Outcome),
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
}

/// One line of a search in progress.
#[derive(Clone, Debug)]
pub struct Report {
    /// From 1 for the best line.
    pub rank: usize,
    pub depth: i32,
    pub prospect: Prospect,
    pub effort: Effort,
    /// Each turn is its actions joined by commas.
    pub turns: Vec<String>,
}

/// What a search decided.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The actor's actions, until someone else must act. Empty if the game is over.
    pub actions: Vec<String>,
    /// The turn that is expected in reply, if the search got that far.
    pub reply: Vec<String>,
    pub prospect: Option<Prospect>,
    pub effort: Effort,
}

pub trait Record: Send + Sync {
    fn duplicate(&self) -> Box<dyn Record>;

    /// The same game from a FEN, or else from its start.
    fn restarted(&self, fen: Option<&str>) -> Result<Box<dyn Record>>;

    /// Plays an action, or says why not.
    fn act(&mut self, text: &str) -> Result<()>;

    /// Takes back all but the first `length` actions.
    fn truncate(&mut self, length: usize);

    /// The number of actions played.
    fn length(&self) -> usize;

    /// The one spelling of a legal action.
    fn respell(&self, text: &str) -> Result<String>;

    /// Who is to act, if only the game's own rules are heeded, and not the draws that a GUI may play past.
    fn actor(&self) -> Option<Actor>;

    fn status(&self) -> Status;

    /// Whose turn it is, or would be.
    fn side(&self) -> Colour;

    fn offers(&self) -> Vec<Offer>;

    fn fen(&self) -> String;

    fn picture(&self) -> String;

    fn cards(&self) -> Option<[String; 2]>;

    fn view(&self, side: Colour) -> Result<String>;

    fn layout(&self) -> Layout;

    /// See [`crate::game::perft::divide`].
    fn perft(&self, depth: u32, threads: usize, stop: &AtomicBool, report: &mut dyn FnMut(String, u64)) -> Option<u64>;

    /// Chooses a player's actions, the first of them among `only` if that holds any.
    fn think(&self, only: &[String], request: &Request, memory: &mut Memory, report: &mut dyn FnMut(Report))
    -> Verdict;
}
