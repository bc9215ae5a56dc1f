//! The players of a match.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::prelude::*;

use super::Match;
use super::child::UciChild;
use crate::engine::{Clock, Engine, Limits, Record};

/// How much a player may think.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// Without the clock, which the referee keeps.
    pub limits: Limits,
    /// The clock at the start of a game.
    pub clock: Option<Clock>,
}

/// A player as the command line describes it.
pub struct Contestant {
    /// `motley`, `random`, or the command of a UCI engine.
    pub command: String,
    pub options: Vec<(String, String)>,
    pub pace: Pace,
}

/// What a player is told when it is to act.
pub struct Prompt<'a> {
    pub fen: Option<&'a str>,
    pub actions: &'a [String],
    pub limits: Limits,
    /// White's and Black's.
    pub clocks: [Option<Clock>; 2],
    /// After this long the player has lost, so there is no use in waiting.
    pub patience: Duration,
}

pub trait Player {
    fn new_game(&mut self, seed: u64) -> Result<()>;

    /// Returns one or more actions. An error loses the game.
    fn choose(&mut self, prompt: &Prompt, record: &(dyn Record + 'static)) -> Result<Vec<String>>;
}

impl Contestant {
    pub(super) fn summon(&self, contest: &Match) -> Result<Box<dyn Player>> {
        Ok(match self.command.as_str() {
            "random" => Box::new(Random(StdRng::seed_from_u64(0))),
            "motley" => {
                let settings = self
                    .options
                    .iter()
                    .try_fold(contest.settings, |settings, (name, value)| settings.with(name, value));
                Box::new(Engine::new(settings?)?)
            }
            command => {
                let options = contest.options.iter().chain(&self.options).cloned().collect();
                Box::new(UciChild::start(command, contest.settings.game, options)?)
            }
        })
    }
}

struct Random(StdRng);

impl Player for Random {
    fn new_game(&mut self, seed: u64) -> Result<()> {
        self.0 = StdRng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, _: &Prompt, record: &(dyn Record + 'static)) -> Result<Vec<String>> {
        Ok(vec![record.draw_lot(&mut self.0).context("there is no action")?])
    }
}

impl Player for Engine {
    fn new_game(&mut self, seed: u64) -> Result<()> {
        self.set_option("Seed", &seed.to_string())?;
        Engine::new_game(self);
        Ok(())
    }

    fn choose(&mut self, prompt: &Prompt, _: &(dyn Record + 'static)) -> Result<Vec<String>> {
        self.set_position(prompt.fen, prompt.actions)?;
        Ok(self.task(prompt.limits, Vec::new()).finish().actions)
    }
}
