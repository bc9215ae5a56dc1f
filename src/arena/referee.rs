//! Runs one game: checks every action, throws the dice and keeps the clocks.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::prelude::*;

use super::Match;
use super::player::{Player, Prompt};
use crate::engine::{Actor, Clock, Colour, Limits, Outcome, Record, Status};

/// How long a player without a clock may overrun before it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);

/// A finished game.
pub struct Played {
    /// From 0.
    pub number: u64,
    pub first_plays: Colour,
    pub outcome: Outcome,
    /// What a player that forfeited did wrong.
    pub fault: Option<String>,
    pub actions: Vec<String>,
}

struct Table<'a> {
    record: Box<dyn Record>,
    fen: Option<&'a str>,
    actions: Vec<String>,
    clocks: [Option<Clock>; 2],
}

/// Everything drawn by lot depends only on the match's seed and the game's number.
pub fn play(contest: &Match, number: u64, players: &mut [Box<dyn Player>; 2]) -> Result<Played> {
    let lots = |stream: u64| StdRng::seed_from_u64(contest.seed.wrapping_mul(1 << 32 | 1).wrapping_add(stream));
    let opening = contest.openings.draw(&contest.settings, &mut lots(2 * (number / 2)))?;
    let mut rng = lots(2 * number + 1);
    let first_plays = Colour::BOTH[number as usize % 2];
    let seat = |side: Colour| usize::from(side != first_plays);
    for player in &mut *players {
        player.new_game(rng.random_range(1..=i32::MAX as u64))?;
    }
    let fen = opening.fen.as_deref();
    let record = contest.settings.open().replayed(fen, &opening.actions)?;
    let clocks = Colour::BOTH.map(|side| contest.contestants[seat(side)].pace.clock);
    let mut table = Table { record, fen, actions: opening.actions.clone(), clocks };
    let (outcome, fault) = loop {
        match table.record.status() {
            Status::Over(outcome) => break (outcome, None),
            _ if table.actions.len() >= contest.most_actions => break (Outcome::draw("length"), None),
            Status::Turn(Actor::Chance) => {
                table.act(&table.record.draw_lot(&mut rng).context("chance has no action")?)?
            }
            Status::Turn(Actor::Seat(acting)) => {
                let side = acting.colour();
                let limits = contest.contestants[seat(side)].pace.limits;
                if let Err((reason, fault)) = table.take_turn(&mut *players[seat(side)], side, limits) {
                    break (Outcome::win(!side, reason), Some(format!("{side}: {fault:#}")));
                }
            }
        }
    };
    Ok(Played { number, first_plays, outcome, fault, actions: table.actions })
}

impl Table<'_> {
    fn act(&mut self, text: &str) -> Result<()> {
        let spelling = self.record.respell(text).with_context(|| format!("'{text}' is not legal"))?;
        self.record.act(&spelling)?;
        self.actions.push(spelling);
        Ok(())
    }

    /// An error is a forfeit: its reason in a word, and the details.
    fn take_turn(
        &mut self,
        player: &mut dyn Player,
        side: Colour,
        limits: Limits,
    ) -> Result<(), (&'static str, anyhow::Error)> {
        let clock = self.clocks[side];
        let patience = clock.map_or(PATIENCE + limits.move_time.unwrap_or_default(), |clock| clock.remaining);
        let prompt = Prompt {
            fen: self.fen,
            actions: &self.record.told(Some(side)),
            limits: Limits { clock, ..limits },
            clocks: self.clocks,
            patience,
        };
        let start = Instant::now();
        let answer = player.choose(&prompt, &*self.record);
        if let Some(clock) = &mut self.clocks[side] {
            let left = clock.remaining.checked_sub(start.elapsed()).context("its flag fell");
            clock.remaining = left.map_err(|fault| ("time", fault))? + clock.increment;
        }
        self.act_for(side, &answer.map_err(|fault| ("failure", fault))?).map_err(|fault| ("illegal-action", fault))
    }

    fn act_for(&mut self, side: Colour, actions: &[String]) -> Result<()> {
        ensure!(!actions.is_empty(), "it named no action");
        for text in actions {
            ensure!(
                matches!(self.record.actor(), Some(Actor::Seat(seat)) if seat.colour() == side),
                "'{text}' comes after the end of its turn"
            );
            // Some inputs are accepted from a GUI, but are no actions of a player.
            let spelling = self.record.respell(text).with_context(|| format!("'{text}' is not legal"))?;
            ensure!(
                self.record.offers().iter().any(|offer| offer.text == spelling),
                "'{text}' is not among its actions"
            );
            self.act(text)?;
        }
        Ok(())
    }
}
