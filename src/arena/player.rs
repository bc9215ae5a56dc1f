//! What the referee asks of a player, and the two players that are built in.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::prelude::*;

use crate::engine::{Clock, Colour, Engine, Limits, Prospect, Record, Signals};

/// What a player is told when it is to act.
#[derive(Clone, Copy)]
pub struct MoveRequest<'a> {
    pub side: Colour,
    pub fen: Option<&'a str>,
    /// With the secrets hidden.
    pub actions: &'a [String],
    pub limits: Limits,
    /// White's and Black's.
    pub clocks: [Option<Clock>; 2],
    /// After this long the player has lost, so there is no use in waiting.
    pub timeout: Duration,
}

impl MoveRequest<'_> {
    /// With the player's clock as it will be after a move that took so long.
    pub fn after(mut self, spent: Duration) -> Self {
        if let Some(clock) = &mut self.clocks[self.side] {
            clock.remaining = clock.remaining.saturating_sub(spent) + clock.increment;
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1).filter(|&moves| moves > 0);
            self.limits.clock = Some(*clock);
        }
        self
    }
}

#[derive(Default)]
pub struct MoveReply {
    pub resigns: bool,
    pub actions: Vec<String>,
    pub score: Option<Prospect>,
    pub depth: i32,
}

pub trait Player {
    /// `is_chess960` says how this game spells castling.
    fn new_game(&mut self, seed: u64, is_chess960: bool) -> Result<()>;

    /// An error loses the game. The true `record` is only for picking a random action, and for spelling.
    fn choose(&mut self, request: &MoveRequest, record: &(dyn Record + 'static)) -> Result<MoveReply>;

    /// Ends any pondering.
    fn rest(&mut self) {}
}

pub struct RandomPlayer(pub StdRng);

impl Player for RandomPlayer {
    fn new_game(&mut self, seed: u64, _: bool) -> Result<()> {
        self.0 = StdRng::seed_from_u64(seed);
        Ok(())
    }

    fn choose(&mut self, _: &MoveRequest, record: &(dyn Record + 'static)) -> Result<MoveReply> {
        Ok(MoveReply {
            actions: vec![record.draw_lot(&mut self.0).context("there is no action")?],
            ..MoveReply::default()
        })
    }
}

impl Player for Engine {
    fn new_game(&mut self, seed: u64, _: bool) -> Result<()> {
        self.set_option("Seed", &seed.to_string())?;
        Engine::new_game(self);
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest, _: &(dyn Record + 'static)) -> Result<MoveReply> {
        self.set_position(request.fen, request.actions)?;
        let mut depth = 0;
        let verdict =
            self.task(request.limits, Vec::new()).run(&Signals::default(), &mut |report| depth = report.depth);
        Ok(MoveReply { actions: verdict.actions, score: verdict.prospect, depth, resigns: false })
    }
}
