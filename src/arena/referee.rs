//! Runs one game: checks every action, throws the dice, keeps the clocks, and tells each player only what it may know.

use std::time::Instant;

use anyhow::{Context, Error, Result, anyhow, ensure};
use rand::prelude::*;

use super::adjudication::{Adjudication, Streaks};
use super::config::Match;
use super::finished_game::{BOOK_COMMENT, FinishedGame, comment, fingerprint};
use super::openings::Opening;
use super::player::{MoveRequest, Player};
use super::time_control::Timer;
use super::timeout;
use crate::engine::{Actor, Colour, Outcome, Record, Status};

struct Referee<'a> {
    record: Box<dyn Record>,
    fen: Option<&'a str>,
    /// Each with its comment.
    actions: Vec<(String, String)>,
    /// How often the turn has changed sides.
    plies: usize,
    timers: [Timer; 2],
    adjudication: &'a Adjudication,
    streaks: Streaks,
    adjudicated: Option<Outcome>,
}

/// Everything random depends only on the match's seed and the game's number.
pub fn play(
    contest: &Match,
    number: u64,
    opening: Opening,
    players: &mut [Box<dyn Player>; 2],
) -> Result<FinishedGame> {
    let timer = |side| Timer::new(contest.players[Match::seat(number, side)].time_control, contest.time_margin);
    let mut referee = Referee {
        record: contest.settings.open().restarted(opening.fen.as_deref())?,
        fen: opening.fen.as_deref(),
        actions: Vec::new(),
        plies: 0,
        timers: Colour::BOTH.map(timer),
        adjudication: &contest.adjudication,
        streaks: Streaks::default(),
        adjudicated: None,
    };
    let mut rng = contest.game_rng(number);
    let is_chess960 = referee.record.layout().is_some_and(|layout| layout.is_shuffled);
    for player in &mut *players {
        player.new_game(rng.random_range(1..=i32::MAX as u64), is_chess960)?;
    }
    opening.actions.iter().try_for_each(|action| referee.act(action.clone(), BOOK_COMMENT))?;
    let start = referee.record.fen()?;
    let (outcome, fault) = loop {
        match (referee.record.status(), referee.adjudicated) {
            (Status::Over(outcome), _) | (_, Some(outcome)) => break (outcome, None),
            _ if contest.adjudication.is_too_long(referee.plies, referee.actions.len()) => {
                break (Outcome::draw("length"), None);
            }
            (Status::Turn(Actor::Chance), _) => {
                referee.act(referee.record.draw_lot(&mut rng).context("chance has no action")?, "")?
            }
            (Status::Turn(Actor::Seat(seat)), _) => {
                let side = seat.colour();
                if let Err((outcome, fault)) = referee.take_turn(&mut *players[Match::seat(number, side)], side) {
                    break (outcome, Some(format!("{side}: {fault:#}")));
                }
            }
        }
    };
    players.iter_mut().for_each(|player| player.rest());
    let fingerprint = fingerprint(&start, referee.actions[opening.actions.len()..].iter().map(|(action, _)| action));
    Ok(FinishedGame { number, outcome, fault, boards: vec![referee.actions], fen: opening.fen, fingerprint })
}

impl Referee<'_> {
    fn act(&mut self, spelling: String, comment: &str) -> Result<()> {
        let side = self.record.side();
        self.record.act(&spelling)?;
        self.plies += usize::from(self.record.side() != side);
        self.actions.push((spelling, comment.into()));
        Ok(())
    }

    /// An error is a forfeit: its result, and what the player did.
    fn take_turn(&mut self, player: &mut dyn Player, side: Colour) -> Result<(), (Outcome, Error)> {
        let timer = &self.timers[side];
        let request = MoveRequest {
            side,
            fen: self.fen,
            actions: &self.record.told(Some(side)),
            limits: timer.limits(),
            clocks: self.timers.each_ref().map(|timer| timer.clock),
            timeout: timer.timeout(),
        };
        let start = Instant::now();
        let reply = player.choose(&request, &*self.record);
        let spent = start.elapsed();
        if timer.allowance().is_some_and(|allowance| spent > allowance) {
            return Err((timeout::outcome(&*self.record, side), anyhow!("its flag fell")));
        }
        self.timers[side].charge(spent);
        let reply = reply.map_err(|fault| (Outcome::win(!side, "failure"), fault))?;
        if reply.resigns {
            self.adjudicated = Some(Outcome::win(!side, "resignation"));
            return Ok(());
        }
        self.act_for(side, &reply.actions).map_err(|fault| (Outcome::win(!side, "illegal-action"), fault))?;
        if self.adjudication.draw.is_some() && self.halfmove_clock() == Some(0) {
            self.streaks.reset_draw();
        }
        self.adjudicated = self.streaks.add(self.adjudication, side, reply.score, self.plies);
        if let Some((_, note)) = self.actions.last_mut() {
            *note = comment(side, reply.score, reply.depth, self.timers[side].clock.map(|clock| clock.remaining));
        }
        Ok(())
    }

    fn act_for(&mut self, side: Colour, actions: &[String]) -> Result<()> {
        ensure!(!actions.is_empty(), "it named no action");
        for text in actions {
            let is_its_turn = matches!(self.record.actor(), Some(Actor::Seat(seat)) if seat.colour() == side);
            ensure!(is_its_turn, "'{text}' comes after the end of its turn");
            self.act(self.record.interpret_offer(text)?, "")?;
        }
        Ok(())
    }

    /// The first number among a FEN's fields.
    fn halfmove_clock(&self) -> Option<u32> {
        self.record.fen().ok().filter(|fen| fen.contains('/'))?.split(' ').find_map(|field| field.parse().ok())
    }
}
