//! A game in progress on the server. It changes only by events, so replaying its log restores it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rand::prelude::*;

use super::config::{GameConfig, MAX_ACTIONS, PlayerKind};
use super::event_log::Event;
use crate::engine::{Actor, Chair, Outcome, Partners, Record, Seat, Settings, Status};

pub enum Boards {
    Single(Box<dyn Record>),
    Double(Partners),
}

/// An action as the move list shows it.
pub struct MoveEntry {
    /// None for chance, and for a piece from the other board.
    pub seat: Option<usize>,
    pub label: String,
}

pub struct GameState {
    pub config: GameConfig,
    pub settings: Settings,
    pub boards: Boards,
    pub has_secrets: bool,
    /// For each board.
    pub moves: Vec<Vec<MoveEntry>>,
    /// For each seat, the key of the person who sits in it.
    pub keys: Vec<Option<String>>,
    /// A resignation or a fallen flag.
    forfeit: Option<Outcome>,
    /// For each board, how often its mover has changed or its moves were taken back.
    pub revisions: [u64; 2],
}

impl GameState {
    pub fn replay(config: GameConfig, events: &[Event]) -> Result<GameState> {
        let settings = config.settings()?;
        let start = settings.open().restarted(config.fen.as_deref()).context("the FEN is refused")?;
        let (has_secrets, seats) = (start.has_secrets(), if config.seconds.is_some() { 4 } else { start.seats() });
        ensure!(config.seats.len() == seats && config.invitations.len() == seats, "this game has {seats} seats");
        ensure!(config.seconds.is_none() || config.actions.is_empty(), "two boards cannot start from a PGN");
        let boards = match config.clock() {
            Some(clock) => Boards::Double(Partners::new(&*start, clock)?),
            None => Boards::Single(start),
        };
        let keys = config.seats.iter().map(|seat| (seat.who == PlayerKind::Me).then(|| config.owner.clone())).collect();
        let (actions, moves) =
            (config.actions.clone(), (0..1 + usize::from(config.seconds.is_some())).map(|_| Vec::new()).collect());
        let mut game =
            GameState { config, settings, boards, has_secrets, moves, keys, forfeit: None, revisions: [0; 2] };
        actions.iter().try_for_each(|action| game.act(0, action))?;
        for (event, line) in events.iter().zip(2..) {
            game.apply(event).with_context(|| format!("line {line}"))?;
        }
        Ok(game)
    }

    pub fn boards(&self) -> &[Box<dyn Record>] {
        match &self.boards {
            Boards::Single(record) => std::slice::from_ref(record),
            Boards::Double(partners) => &partners.boards,
        }
    }

    /// A seat's colour, or its number in a game without a board.
    pub fn seat(&self, index: usize) -> Seat {
        self.boards()[0].seat(index)
    }

    /// The seat that is to act on a board.
    pub fn actor(&self, board: usize) -> Option<usize> {
        if let Actor::Seat(seat) = self.boards().get(board)?.actor()? { Some(2 * board + seat.number()) } else { None }
    }

    pub fn is_full(&self) -> bool {
        self.config.seats.iter().zip(&self.keys).all(|(seat, key)| seat.who == PlayerKind::Motley || key.is_some())
    }

    /// On two boards the winner is a team, and a fallen flag counts only once it is an event.
    pub fn outcome(&self) -> Option<Outcome> {
        let by_rules = match &self.boards {
            Boards::Single(record) => record.status().outcome(),
            Boards::Double(partners) => partners.mate(),
        };
        let is_too_long = self.moves.iter().any(|moves| moves.len() >= MAX_ACTIONS);
        self.forfeit.or(by_rules).or(is_too_long.then_some(Outcome::draw("length")))
    }

    /// The clocks run from the first move to the end.
    pub fn are_clocks_running(&self) -> bool {
        self.moves.iter().any(|moves| !moves.is_empty()) && self.outcome().is_none()
    }

    pub fn time_left(&self, seat: usize) -> Option<Duration> {
        let Boards::Double(partners) = &self.boards else { return None };
        Some(if self.are_clocks_running() { partners.time_left(Chair::all()[seat]) } else { partners.clocks[seat] })
    }

    pub fn fallen_flag(&self) -> Option<Event> {
        let Boards::Double(partners) = &self.boards else { return None };
        partners.fallen_flag().filter(|_| self.are_clocks_running()).map(|chair| Event::Flag(chair.index()))
    }

    /// The event for an action, or for none, with chance's answers drawn. Nothing changes yet.
    pub fn propose(&self, board: usize, text: Option<&str>) -> Result<Event> {
        let mut record = self.boards()[board].duplicate();
        let (length, mut rng) = (record.length(), StdRng::from_seed(rand::random()));
        if let Some(text) = text {
            let spelling = record.interpret(text).with_context(|| format!("'{text}' is not legal"))?;
            ensure!(record.is_playable(&spelling), "'{text}' is not for a player to play");
            record.act(&spelling)?;
        }
        while record.status() == Status::Turn(Actor::Chance) {
            record.act(&record.draw_lot(&mut rng).context("chance has no action")?)?;
        }
        let clocks = self
            .time_left(0)
            .map(|_| std::array::from_fn(|seat| self.time_left(seat).unwrap_or_default().as_millis() as u64));
        Ok(Event::Act { board, actions: record.told(None).split_off(length), clocks })
    }

    pub fn apply(&mut self, event: &Event) -> Result<()> {
        match (event, &mut self.boards) {
            (Event::Act { board, actions, clocks }, _) => {
                ensure!(*board < self.moves.len(), "there is no such board");
                actions.iter().try_for_each(|action| self.act(*board, action))?;
                if let (Boards::Double(partners), Some(clocks)) = (&mut self.boards, clocks) {
                    (partners.clocks, partners.since) =
                        (clocks.map(|left| Duration::from_millis(left.min(1 << 40))), [Instant::now(); 2]);
                }
            }
            (&Event::Undo(length), Boards::Single(record)) => {
                record.truncate(length);
                self.moves[0].truncate(length);
                (self.forfeit, self.revisions[0]) = (None, self.revisions[0] + 1);
            }
            (Event::Join { seat, name, key }, _) if *seat < self.keys.len() => {
                (self.keys[*seat], self.config.seats[*seat].name) = (Some(key.clone()), name.clone());
            }
            (&Event::Resign(seat), Boards::Single(_)) if self.keys.len() == 2 && seat < 2 => {
                self.forfeit = Some(Outcome { winner: Some(self.seat(1 - seat)), reason: "resignation" });
            }
            (&Event::Resign(seat @ 0..4), Boards::Double(_)) => {
                self.forfeit = Some(Outcome::win(!Chair::all()[seat].team(), "resignation"))
            }
            (&Event::Flag(seat @ 0..4), Boards::Double(partners)) => {
                (partners.clocks[seat], self.forfeit) =
                    (Duration::ZERO, Some(partners.loss_on_time(Chair::all()[seat])));
            }
            _ => bail!("the event does not fit this game"),
        }
        Ok(())
    }

    fn act(&mut self, board: usize, action: &str) -> Result<()> {
        let (seat, uses_san) = (self.actor(board), !self.has_secrets && self.settings.game.is_widely_known());
        let label = match &mut self.boards {
            Boards::Single(record) if uses_san => record.act_in_san(action)?,
            Boards::Single(record) => record.act(action).map(|()| action.into())?,
            Boards::Double(partners) => {
                let (spelling, passed) = partners.play(board, action)?;
                self.moves[1 - board]
                    .extend(passed.map(|letter| MoveEntry { seat: None, label: format!("hold:{letter}") }));
                spelling
            }
        };
        self.moves[board].push(MoveEntry { seat, label });
        self.revisions[board] += 1;
        Ok(())
    }
}
