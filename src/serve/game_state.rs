//! A game in progress on the server. It changes only by events, so replaying its log restores it.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rand::prelude::*;

use super::captions::MoveEntry;
use super::config::{GameConfig, MAX_ACTIONS, PlayerKind, SeatConfig};
use super::event_log::Event;
use super::proposals::{Pending, Proposal};
use crate::engine::{Actor, Chair, Outcome, Partners, Record, Seat, Settings, Status};

pub enum Boards {
    Single(Box<dyn Record>),
    Double(Partners),
}

pub struct GameState {
    pub config: GameConfig,
    pub settings: Settings,
    pub boards: Boards,
    pub has_secrets: bool,
    /// Whether it is an analysis board, on which one person acts for everyone and for chance.
    pub is_analysis: bool,
    /// For each board.
    pub moves: Vec<Vec<MoveEntry>>,
    /// For each seat, the key of the person who sits in it.
    pub keys: Vec<Option<String>>,
    /// The seats of people for whom motley is playing.
    replaced: Vec<usize>,
    pub pending: Option<Pending>,
    /// For each key of this game, that of the next.
    pub rematch: BTreeMap<String, String>,
    /// What chance did in turns that were taken back. It does the same again, so an undo is no second try.
    taken_back: VecDeque<String>,
    /// A resignation, an agreed draw or a fallen flag.
    forfeit: Option<Outcome>,
    /// For each board, how often its mover has changed or its moves were taken back.
    pub revisions: [u64; 2],
}

impl GameState {
    pub fn replay(config: GameConfig, events: &[Event]) -> Result<GameState> {
        let (settings, start) = (config.settings()?, config.start()?);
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
        let mut game = GameState {
            config,
            settings,
            boards,
            has_secrets,
            is_analysis: false,
            moves,
            keys,
            replaced: Vec::new(),
            pending: None,
            rematch: BTreeMap::new(),
            taken_back: VecDeque::new(),
            forfeit: None,
            revisions: [0; 2],
        };
        actions.iter().try_for_each(|action| game.act(0, action))?;
        for (event, line) in events.iter().zip(2..) {
            game.apply(event).with_context(|| format!("line {line}"))?;
        }
        Ok(game)
    }

    pub fn for_analysis(config: GameConfig, seats: usize) -> Result<GameState> {
        let seat = SeatConfig { who: PlayerKind::Me, name: String::new(), level: 0 };
        let config = GameConfig { seats: vec![seat; seats], invitations: vec![String::new(); seats], ..config };
        Ok(GameState { has_secrets: false, is_analysis: true, ..GameState::replay(config, &[])? })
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

    pub fn is_motleys(&self, seat: usize) -> bool {
        self.config.seats[seat].who == PlayerKind::Motley || self.replaced.contains(&seat)
    }

    pub fn has_friends(&self) -> bool {
        self.config.seats.iter().any(|seat| seat.who == PlayerKind::Friend)
    }

    pub fn is_full(&self) -> bool {
        (0..self.keys.len()).all(|seat| self.is_motleys(seat) || self.keys[seat].is_some())
    }

    /// A seat without a name takes that of the player in its PGN. It may still be empty.
    pub fn name(&self, seat: usize) -> String {
        let SeatConfig { who, name, level } = &self.config.seats[seat];
        let imported = ["White", "Black"].get(seat).and_then(|&tag| self.config.tags.get(tag));
        match who {
            PlayerKind::Motley => format!("motley, level {level}"),
            _ => imported.filter(|imported| name.is_empty() && *imported != "?").unwrap_or(name).clone(),
        }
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

    /// In milliseconds, on two boards.
    pub fn clocks(&self) -> Option<[u64; 4]> {
        self.time_left(0)
            .map(|_| std::array::from_fn(|seat| self.time_left(seat).unwrap_or_default().as_millis() as u64))
    }

    /// The event for what a player has typed, or for nothing, with chance's answers drawn. Nothing changes yet.
    pub fn prepare(&self, board: usize, text: Option<&str>) -> Result<Event> {
        let mut record = self.boards()[board].duplicate();
        let (length, actor, mut rng) = (record.length(), record.actor(), StdRng::from_seed(rand::random()));
        if let Some(text) = text {
            play_typed(&mut *record, text, &|record| record.actor() == actor)?;
        }
        let mut earlier = self.taken_back.iter();
        while record.status() == Status::Turn(Actor::Chance) {
            let again = earlier.next().filter(|action| record.actions().contains(action)).cloned();
            record.act(&again.or_else(|| record.draw_lot(&mut rng)).context("chance has no action")?)?;
        }
        Ok(Event::Act { board, actions: record.told(None).split_off(length), clocks: self.clocks() })
    }

    pub fn apply(&mut self, event: &Event) -> Result<()> {
        let seats = self.keys.len();
        if matches!(event, Event::Undo(_) | Event::Decline(_) | Event::Rematch(_) | Event::Replace(_)) {
            self.pending = None;
        }
        match (event, &mut self.boards) {
            (Event::Act { board, actions, clocks }, _) => {
                ensure!(*board < self.moves.len(), "there is no such board");
                // An offer of a draw stands through its maker's own move.
                let mover = self.actor(*board).map(|seat| &self.keys[seat]);
                self.pending
                    .take_if(|pending| pending.what != Proposal::Draw || mover != Some(&self.keys[pending.seats[0]]));
                actions.iter().try_for_each(|action| self.act(*board, action))?;
                clocks.iter().for_each(|clocks| self.set_clocks(clocks));
            }
            (Event::Clocks(clocks), _) => self.set_clocks(clocks),
            (&Event::Undo(length), Boards::Single(record)) => {
                let undone = self.moves[0].iter().zip(record.told(None)).skip(length);
                let luck = undone.filter(|(entry, _)| entry.is_chance).map(|(_, action)| action);
                self.taken_back = luck.chain(std::mem::take(&mut self.taken_back)).collect();
                record.truncate(length);
                self.moves[0].truncate(length);
                (self.forfeit, self.revisions[0]) = (None, self.revisions[0] + 1);
            }
            (&Event::Propose { seat, what }, _) if seat < seats => {
                self.pending.take_if(|pending| pending.what != what);
                self.pending.get_or_insert(Pending { what, seats: Vec::new() }).seats.push(seat);
            }
            (Event::Decline(_), _) => {}
            (Event::Draw(_), _) => self.forfeit = Some(Outcome::draw("agreement")),
            (Event::Rematch(keys), _) => self.rematch = keys.clone(),
            (&Event::Replace(seat), _) if seat < seats => self.replaced.push(seat),
            (Event::Return(seat), _) => self.replaced.retain(|other| other != seat),
            (Event::Join { seat, name, key }, _) if *seat < seats => {
                self.replaced.retain(|other| other != seat);
                (self.keys[*seat], self.config.seats[*seat].name) = (Some(key.clone()), name.clone());
            }
            (&Event::Resign(seat), Boards::Single(_)) if seats == 2 && seat < 2 => {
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
        if self.pending.as_ref().is_some_and(|pending| pending.what != Proposal::Rematch) && self.outcome().is_some() {
            self.pending = None;
        }
        Ok(())
    }

    fn set_clocks(&mut self, clocks: &[u64; 4]) {
        if let Boards::Double(partners) = &mut self.boards {
            partners.clocks = clocks.map(|left| Duration::from_millis(left.min(1 << 40)));
            partners.since = [Instant::now(); 2];
        }
    }

    fn act(&mut self, board: usize, action: &str) -> Result<()> {
        let entry = MoveEntry::before(&*self.boards()[board], board);
        match &mut self.boards {
            Boards::Single(record) => record.act(action)?,
            Boards::Double(partners) => {
                let (_, passed) = partners.play(board, action)?;
                self.moves[1 - board].extend(passed.map(|_| MoveEntry::arrival(partners.boards[1 - board].side())));
            }
        }
        if entry.is_chance {
            self.taken_back.pop_front();
        }
        self.moves[board].push(entry);
        self.revisions[board] += 1;
        Ok(())
    }
}

/// Plays the action that a person has typed, or several in a row for as long as `may_go_on` says.
pub fn play_typed(
    record: &mut (dyn Record + 'static),
    text: &str,
    may_go_on: &dyn Fn(&dyn Record) -> bool,
) -> Result<()> {
    let parts = record.commas().split(text);
    for text in if parts.len() < 2 || record.interpret(text).is_ok() { vec![text] } else { parts } {
        ensure!(may_go_on(record), "'{text}' comes after the end of your turn");
        // The page has no command 'actions'.
        let plain = |reason: anyhow::Error| anyhow!(format!("{reason:#}").replace(", which 'actions' lists,", ""));
        let spelling = record.interpret(text).map_err(plain).with_context(|| format!("'{text}' is not legal"))?;
        ensure!(record.is_playable(&spelling), "'{text}' is not for a player to play");
        record.act(&spelling)?;
    }
    Ok(())
}
