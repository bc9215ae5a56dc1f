//! The terms of a match.

use std::time::Duration;

use rand::prelude::*;

use super::adjudication::Adjudication;
use super::openings::Openings;
use crate::engine::{Clock, Colour, Limits, Settings};

/// How much a player may think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// Without the clock, which the referee keeps.
    pub limits: Limits,
    /// The clock at the start of a game.
    pub clock: Option<Clock>,
}

/// A player as the command line describes it.
#[derive(Debug)]
pub struct Contestant {
    pub name: String,
    /// `motley`, `random`, or the command of an engine.
    pub command: String,
    /// On two boards, the command of its partner.
    pub partner: String,
    pub options: Vec<(String, String)>,
    pub pace: Pace,
}

pub struct Match {
    /// The game, and the options that shape it.
    pub settings: Settings,
    /// The same options as they were given, for players that are other programs.
    pub options: Vec<(String, String)>,
    pub contestants: [Contestant; 2],
    pub has_two_boards: bool,
    pub openings: Openings,
    pub games: u64,
    pub concurrency: usize,
    pub seed: u64,
    pub adjudication: Adjudication,
    /// How far a clock may be overstepped.
    pub time_margin: Duration,
}

impl Match {
    /// Games are played in pairs with the colours swapped.
    pub fn first_plays(number: u64) -> Colour {
        Colour::BOTH[number as usize % 2]
    }

    /// Which contestant has a colour in a game.
    pub fn seat(number: u64, side: Colour) -> usize {
        usize::from(side != Match::first_plays(number))
    }

    /// The lots for a game's opening, which are its pair's, and for the rest of it.
    pub fn lots(&self, number: u64) -> [StdRng; 2] {
        let stream = |stream: u64| StdRng::seed_from_u64(self.seed.wrapping_mul(1 << 32 | 1).wrapping_add(stream));
        [stream(2 * (number / 2)), stream(2 * number + 1)]
    }
}
