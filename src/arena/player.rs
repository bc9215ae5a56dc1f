//! What the referee asks of a player, and the two players that are built in.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::prelude::*;

use crate::engine::{Clock, Engine, Limits, Prospect, Record, Signals};

/// What a player is told when it is to act.
pub struct Prompt<'a> {
    pub fen: Option<&'a str>,
    /// With the secrets hidden.
    pub actions: &'a [String],
    pub limits: Limits,
    /// White's and Black's.
    pub clocks: [Option<Clock>; 2],
    /// After this long the player has lost, so there is no use in waiting.
    pub patience: Duration,
}

#[derive(Default)]
pub struct Answer {
    pub actions: Vec<String>,
    pub prospect: Option<Prospect>,
    pub depth: i32,
}

pub trait Player {
    fn new_game(&mut self, seed: u64) -> Result<()>;

    /// An error loses the game. The true `record` is only for drawing lots from.
    fn choose(&mut self, prompt: &Prompt, record: &(dyn Record + 'static)) -> Result<Answer>;
}

pub struct Random(pub StdRng);

impl Player for Random {
    fn new_game(&mut self, seed: u64) -> Result<()> {
        self.0 = StdRng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, _: &Prompt, record: &(dyn Record + 'static)) -> Result<Answer> {
        Ok(Answer { actions: vec![record.draw_lot(&mut self.0).context("there is no action")?], ..Answer::default() })
    }
}

impl Player for Engine {
    fn new_game(&mut self, seed: u64) -> Result<()> {
        self.set_option("Seed", &seed.to_string())?;
        Engine::new_game(self);
        Ok(())
    }

    fn choose(&mut self, prompt: &Prompt, _: &(dyn Record + 'static)) -> Result<Answer> {
        self.set_position(prompt.fen, prompt.actions)?;
        let mut depth = 0;
        let verdict = self.task(prompt.limits, Vec::new()).run(&Signals::default(), &mut |report| depth = report.depth);
        Ok(Answer { actions: verdict.actions, prospect: verdict.prospect, depth })
    }
}
