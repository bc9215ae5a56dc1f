//! A game in progress on the server. It changes only by events, so replaying its diary gives it back.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rand::prelude::*;

use super::charter::{Charter, MOST_ACTIONS, Who};
use super::diary::Event;
use crate::engine::{Actor, Chair, Outcome, Partners, Record, Seat, Settings, Status};

pub enum Play {
    Single(Box<dyn Record>),
    Double(Partners),
}

/// An action as the move list shows it.
pub struct Note {
    /// None for chance, and for a piece from the other board.
    pub seat: Option<usize>,
    pub label: String,
}

pub struct Table {
    pub charter: Charter,
    pub settings: Settings,
    pub play: Play,
    pub has_secrets: bool,
    /// For each board.
    pub notes: Vec<Vec<Note>>,
    /// For each seat, the key of the person who sits in it.
    pub keys: Vec<Option<String>>,
    /// A resignation or a fallen flag.
    conceded: Option<Outcome>,
    /// For each board, how often its mover has changed or its moves were taken back.
    pub epochs: [u64; 2],
}

impl Table {
    pub fn replay(charter: Charter, events: &[Event]) -> Result<Table> {
        let settings = charter.settings()?;
        let start = settings.open().restarted(charter.fen.as_deref()).context("the FEN is refused")?;
        let (has_secrets, seats) = (start.has_secrets(), if charter.seconds.is_some() { 4 } else { start.seats() });
        ensure!(charter.seats.len() == seats && charter.invitations.len() == seats, "this game has {seats} seats");
        ensure!(charter.seconds.is_none() || charter.actions.is_empty(), "two boards cannot start from a PGN");
        let play = match charter.clock() {
            Some(clock) => Play::Double(Partners::new(&*start, clock)?),
            None => Play::Single(start),
        };
        let keys = charter.seats.iter().map(|seat| (seat.who == Who::Me).then(|| charter.owner.clone())).collect();
        let (actions, notes) =
            (charter.actions.clone(), (0..1 + usize::from(charter.seconds.is_some())).map(|_| Vec::new()).collect());
        let mut table = Table { charter, settings, play, has_secrets, notes, keys, conceded: None, epochs: [0; 2] };
        actions.iter().try_for_each(|action| table.act(0, action))?;
        for (event, line) in events.iter().zip(2..) {
            table.apply(event).with_context(|| format!("line {line}"))?;
        }
        Ok(table)
    }

    pub fn boards(&self) -> &[Box<dyn Record>] {
        match &self.play {
            Play::Single(record) => std::slice::from_ref(record),
            Play::Double(partners) => &partners.boards,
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
        self.charter.seats.iter().zip(&self.keys).all(|(seat, key)| seat.who == Who::Motley || key.is_some())
    }

    /// On two boards the winner is a team, and a fallen flag counts only once it is an event.
    pub fn outcome(&self) -> Option<Outcome> {
        let by_rules = match &self.play {
            Play::Single(record) => record.status().outcome(),
            Play::Double(partners) => partners.mate(),
        };
        let is_too_long = self.notes.iter().any(|notes| notes.len() >= MOST_ACTIONS);
        self.conceded.or(by_rules).or(is_too_long.then_some(Outcome::draw("length")))
    }

    /// The clocks run from the first move to the end.
    pub fn is_ticking(&self) -> bool {
        self.notes.iter().any(|notes| !notes.is_empty()) && self.outcome().is_none()
    }

    pub fn time_left(&self, seat: usize) -> Option<Duration> {
        let Play::Double(partners) = &self.play else { return None };
        Some(if self.is_ticking() { partners.time_left(Chair::all()[seat]) } else { partners.clocks[seat] })
    }

    pub fn fallen_flag(&self) -> Option<Event> {
        let Play::Double(partners) = &self.play else { return None };
        partners.fallen_flag().filter(|_| self.is_ticking()).map(|chair| Event::Flag(chair.index()))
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
        match (event, &mut self.play) {
            (Event::Act { board, actions, clocks }, _) => {
                ensure!(*board < self.notes.len(), "there is no such board");
                actions.iter().try_for_each(|action| self.act(*board, action))?;
                if let (Play::Double(partners), Some(clocks)) = (&mut self.play, clocks) {
                    (partners.clocks, partners.since) =
                        (clocks.map(|left| Duration::from_millis(left.min(1 << 40))), [Instant::now(); 2]);
                }
            }
            (&Event::Undo(length), Play::Single(record)) => {
                record.truncate(length);
                self.notes[0].truncate(length);
                (self.conceded, self.epochs[0]) = (None, self.epochs[0] + 1);
            }
            (Event::Join { seat, name, key }, _) if *seat < self.keys.len() => {
                (self.keys[*seat], self.charter.seats[*seat].name) = (Some(key.clone()), name.clone());
            }
            (&Event::Resign(seat), Play::Single(_)) if self.keys.len() == 2 && seat < 2 => {
                self.conceded = Some(Outcome { winner: Some(self.seat(1 - seat)), reason: "resignation" });
            }
            (&Event::Resign(seat @ 0..4), Play::Double(_)) => {
                self.conceded = Some(Outcome::win(!Chair::all()[seat].team(), "resignation"))
            }
            (&Event::Flag(seat @ 0..4), Play::Double(partners)) => {
                (partners.clocks[seat], self.conceded) =
                    (Duration::ZERO, Some(partners.loss_on_time(Chair::all()[seat])));
            }
            _ => bail!("the event does not fit this game"),
        }
        Ok(())
    }

    fn act(&mut self, board: usize, action: &str) -> Result<()> {
        let (seat, uses_san) = (self.actor(board), !self.has_secrets && self.settings.game.is_widely_known());
        let label = match &mut self.play {
            Play::Single(record) if uses_san => record.act_in_san(action)?,
            Play::Single(record) => record.act(action).map(|()| action.into())?,
            Play::Double(partners) => {
                let (spelling, passed) = partners.play(board, action)?;
                self.notes[1 - board].extend(passed.map(|letter| Note { seat: None, label: format!("hold:{letter}") }));
                spelling
            }
        };
        self.notes[board].push(Note { seat, label });
        self.epochs[board] += 1;
        Ok(())
    }
}
