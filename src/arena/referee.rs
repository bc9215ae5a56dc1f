//! Runs one game: checks every action, throws the dice, keeps the clocks, and tells each player only what it may know.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::prelude::*;

use super::contest::Match;
use super::played::{Played, comment};
use super::player::{Player, Prompt};
use crate::engine::{Actor, Clock, Colour, Limits, Outcome, Prospect, Record, Status};

/// How long a player without a clock may overrun before it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);

struct Table<'a> {
    record: Box<dyn Record>,
    fen: Option<&'a str>,
    /// Each with its comment.
    actions: Vec<(String, String)>,
    clocks: [Option<Clock>; 2],
    time_margin: Duration,
    prospects: [Vec<Option<Prospect>>; 2],
}

/// Everything drawn by lot depends only on the match's seed and the game's number.
pub fn play(contest: &Match, number: u64, players: &mut [Box<dyn Player>; 2]) -> Result<Played> {
    let [mut opening_lots, mut rng] = contest.lots(number);
    let opening = contest.openings.draw(&contest.settings, number / 2, &mut opening_lots)?;
    for player in &mut *players {
        player.new_game(rng.random_range(1..=i32::MAX as u64))?;
    }
    let (fen, pace) = (opening.fen.as_deref(), |side| contest.contestants[Match::seat(number, side)].pace);
    let mut table = Table {
        record: contest.settings.open().replayed(fen, &opening.actions)?,
        fen,
        actions: opening.actions.iter().map(|action| (action.clone(), "book".into())).collect(),
        clocks: Colour::BOTH.map(|side| pace(side).clock),
        time_margin: contest.time_margin,
        prospects: Default::default(),
    };
    let (outcome, fault) = loop {
        match (table.record.status(), contest.adjudication.verdict(&table.prospects)) {
            (Status::Over(outcome), _) | (_, Some(outcome)) => break (outcome, None),
            _ if table.actions.len() >= contest.adjudication.most_actions => break (Outcome::draw("length"), None),
            (Status::Turn(Actor::Chance), _) => {
                table.act(&table.record.draw_lot(&mut rng).context("chance has no action")?)?
            }
            (Status::Turn(Actor::Seat(seat)), _) => {
                let side = seat.colour();
                if let Err((reason, fault)) =
                    table.take_turn(&mut *players[Match::seat(number, side)], side, pace(side).limits)
                {
                    break (Outcome::win(!side, reason), Some(format!("{side}: {fault:#}")));
                }
            }
        }
    };
    Ok(Played { number, outcome, fault, boards: vec![table.actions], fen: opening.fen })
}

impl Table<'_> {
    fn act(&mut self, text: &str) -> Result<()> {
        let spelling = self.record.interpret_offer(text)?;
        self.record.act(&spelling)?;
        self.actions.push((spelling, String::new()));
        Ok(())
    }

    /// An error is a forfeit: its reason in a word, and the details.
    fn take_turn(
        &mut self,
        player: &mut dyn Player,
        side: Colour,
        limits: Limits,
    ) -> Result<(), (&'static str, anyhow::Error)> {
        let (clock, actions) = (self.clocks[side], &self.record.told(Some(side)));
        let patience =
            clock.map_or(PATIENCE + limits.move_time.unwrap_or_default(), |clock| clock.remaining) + self.time_margin;
        let prompt =
            Prompt { fen: self.fen, actions, limits: Limits { clock, ..limits }, clocks: self.clocks, patience };
        let start = Instant::now();
        let answer = player.choose(&prompt, &*self.record);
        if let Some(clock) = &mut self.clocks[side] {
            let spent = Some(start.elapsed()).filter(|&spent| spent <= patience).context("its flag fell");
            clock.remaining = clock.remaining.saturating_sub(spent.map_err(|fault| ("time", fault))?) + clock.increment;
        }
        let answer = answer.map_err(|fault| ("failure", fault))?;
        self.act_for(side, &answer.actions).map_err(|fault| ("illegal-action", fault))?;
        self.prospects[side].push(answer.prospect);
        if let Some((_, note)) = self.actions.last_mut() {
            *note = comment(side, answer.prospect, answer.depth, self.clocks[side].map(|clock| clock.remaining));
        }
        Ok(())
    }

    fn act_for(&mut self, side: Colour, actions: &[String]) -> Result<()> {
        ensure!(!actions.is_empty(), "it named no action");
        for text in actions {
            let is_its_turn = matches!(self.record.actor(), Some(Actor::Seat(seat)) if seat.colour() == side);
            ensure!(is_its_turn, "'{text}' comes after the end of its turn");
            self.act(text)?;
        }
        Ok(())
    }
}
