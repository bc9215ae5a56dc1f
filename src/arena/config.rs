//! The settings of a match.

use std::path::PathBuf;
use std::time::Duration;

use rand::prelude::*;

use super::adjudication::Adjudication;
use super::openings::Openings;
use super::time_control::TimeControl;
use crate::engine::{Colour, Settings};

/// A player as the command line describes it.
#[derive(Clone, Debug)]
pub struct PlayerConfig {
    pub name: String,
    /// `motley`, `random`, the command of a UCI engine, or `xboard:` and a command.
    pub command: String,
    /// On two boards, the command of its partner.
    pub partner: String,
    pub options: Vec<(String, String)>,
    pub time_control: TimeControl,
    /// Where its engine runs, if not in our own working folder.
    pub folder: Option<PathBuf>,
    pub ponders: bool,
}

impl PlayerConfig {
    pub fn new(command: &str, time_control: TimeControl) -> PlayerConfig {
        let [name, command, partner] = [command; 3].map(String::from);
        PlayerConfig { name, command, partner, options: Vec::new(), time_control, folder: None, ponders: false }
    }

    /// Whether it can make a new game of an old opening.
    pub fn varies(&self) -> bool {
        self.time_control.is_timed() || self.command == "random"
    }
}

#[derive(Clone)]
pub struct Match {
    /// The game, and the options that shape it.
    pub settings: Settings,
    /// The same options as they were given, for players that are other programs.
    pub options: Vec<(String, String)>,
    pub players: [PlayerConfig; 2],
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

    /// Which player has a colour in a game.
    pub fn seat(number: u64, side: Colour) -> usize {
        usize::from(side != Match::first_plays(number))
    }

    pub fn book_rng(&self) -> StdRng {
        self.rng(u64::MAX)
    }

    pub fn opening_rng(&self, pair: u64) -> StdRng {
        self.rng(2 * pair)
    }

    /// For a game's dice, and its players' seeds.
    pub fn game_rng(&self, number: u64) -> StdRng {
        self.rng(2 * number + 1)
    }

    fn rng(&self, stream: u64) -> StdRng {
        StdRng::seed_from_u64(self.seed.wrapping_mul(1 << 32 | 1).wrapping_add(stream))
    }
}
