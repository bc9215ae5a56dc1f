//! The one door to every game: choose it, play its actions, think.

mod bench;
mod breakdown;
mod conveniences;
mod embedded;
mod fog_record;
mod game_files;
mod game_history;
mod gesture;
mod loans;
mod models;
mod news;
mod partners;
mod record;
mod san;
mod search_io;
mod searches;
mod secret_searches;
mod settings;
mod study;
mod task;
mod tree;
mod whereabouts;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rand::prelude::*;

pub use crate::board::Colour;
pub use crate::eval::Model;
pub use crate::game::Commas;
pub use crate::game::perft::MAX_DEPTH as MAX_PERFT_DEPTH;
pub use crate::game::{Cell, Figure, Layout, Look, Outcome, Scene, Seat, Tradition, board_text};
pub use crate::mechanics::describe_rule;
pub use crate::search::{Bound, Clock, Limits, Prospect, STACK_SIZE, Signals};
pub use crate::variant::{Entry, Fault, key_reference, load_apart};
pub use bench::bench;
pub use game_files::{VARIANT_PATH, load_games, load_games_of_option, loaded_files};
pub use gesture::{Gesture, Spot};
pub use news::News;
pub use partners::{Chair, Partners};
pub use record::{Actor, Offer, Record, Status};
pub use search_io::{Report, SearchResult};
pub use settings::{Control, EVAL_FILE, GAME_OPTIONS, Settings};
pub use study::{Lesson, Study};
pub use task::Task;
pub use tree::Tree;
pub use whereabouts::Suspicion;

use crate::game::{Fog, Searchable, Series, Solved, Veil};
use crate::search::Memory;
use crate::variant::Host;
use fog_record::FogRecord;
use game_history::GameHistory;

pub struct Engine {
    settings: Settings,
    record: Box<dyn Record>,
    /// The FEN that the record starts from, if it is not the game's start.
    fen: Option<String>,
    /// Set when a position was refused: the record is then not the game that the GUI means.
    is_astray: bool,
    memory: Arc<Mutex<Memory>>,
    /// Apart from `lots`, so that no choice of the engine depends on throws to come.
    dice: StdRng,
    lots: StdRng,
    fate: u64,
}

/// What an engine's searches have learnt, which a later engine for the same game can take over.
#[derive(Clone)]
pub struct Recollection(Arc<Mutex<Memory>>);

struct Eraser;

impl Host for Eraser {
    type Output = Box<dyn Record>;

    fn open<G: Searchable>(self, start: G) -> Box<dyn Record> {
        Box::new(GameHistory::new(start, searches::alpha_beta))
    }

    fn fog<G: Fog>(self, start: G) -> Box<dyn Record> {
        Box::new(FogRecord::new(start))
    }

    fn series<G: Series>(self, start: G) -> Box<dyn Record> {
        Box::new(GameHistory::new(start, secret_searches::against_cards))
    }

    fn veil<G: Veil>(self, start: G) -> Box<dyn Record> {
        Box::new(GameHistory::new(start, secret_searches::behind_veil))
    }

    fn solved<G: Solved>(self, start: G) -> Box<dyn Record> {
        Box::new(GameHistory::new(start, searches::exact))
    }
}

impl Settings {
    /// The chosen game at its start.
    pub fn open(&self) -> Box<dyn Record> {
        self.game.open(&self.setup, Eraser)
    }
}

impl Engine {
    pub fn new(settings: Settings) -> Result<Engine> {
        settings.style.check_room()?;
        embedded::check()?;
        let memory = Arc::new(Mutex::new(Memory::new(settings.hash_megabytes)?));
        let (dice, lots, fate) = generators(settings.seed);
        Ok(Engine { settings, record: settings.open(), fen: None, is_astray: false, memory, dice, lots, fate })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn record(&self) -> &(dyn Record + 'static) {
        &*self.record
    }

    pub fn record_mut(&mut self) -> &mut (dyn Record + 'static) {
        &mut *self.record
    }

    /// Waits for any running [`Task`]. An option that changes the game also starts a new one.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let (old, new) = (self.settings, self.settings.with(name, value)?);
        new.style.check_room()?;
        if new.hash_megabytes != old.hash_megabytes {
            self.resize_hash(new.hash_megabytes)?;
        }
        self.settings = new;
        if name.eq_ignore_ascii_case(EVAL_FILE) {
            self.clear_hash();
        }
        if GAME_OPTIONS.iter().any(|option| option.eq_ignore_ascii_case(name)) || new.title() != old.title() {
            self.new_game();
        } else if new.setup != old.setup {
            self.reread_position();
        } else if name.eq_ignore_ascii_case("Seed") {
            (self.dice, self.lots, self.fate) = generators(new.seed);
        }
        Ok(())
    }

    /// Keeps the position under other options. If they cannot hold it, the engine waits for another.
    fn reread_position(&mut self) {
        self.clear_hash();
        let reread = self.settings.open().restarted(self.fen.as_deref());
        match reread.and_then(|mut record| record.copy_actions(&*self.record).map(|()| record)) {
            Ok(record) => self.record = record,
            Err(_) => (self.record, self.fen, self.is_astray) = (self.settings.open(), None, true),
        }
    }

    /// Waits for any running [`Task`].
    pub fn clear_hash(&self) {
        self.memory().clear();
    }

    /// The old table goes first, so that the two never take up memory together.
    fn resize_hash(&self, megabytes: usize) -> Result<()> {
        let mut memory = self.memory();
        *memory = Memory::new(0)?;
        match Memory::new(megabytes) {
            Ok(resized) => *memory = resized,
            Err(refusal) => {
                *memory = Memory::new(self.settings.hash_megabytes)?;
                return Err(refusal);
            }
        }
        Ok(())
    }

    pub fn recollection(&self) -> Recollection {
        Recollection(Arc::clone(&self.memory))
    }

    pub fn recall(&mut self, Recollection(memory): Recollection) {
        self.memory = memory;
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for any running [`Task`], and forgets all that it has learnt.
    pub fn new_game(&mut self) {
        self.memory().clear();
        // Reading the weights takes some milliseconds, which should not come off a clock.
        self.settings.style_in_use();
        (self.dice, self.lots, self.fate) = generators(self.settings.seed);
        (self.record, self.fen, self.is_astray) = (self.settings.open(), None, false);
    }

    /// After a refusal the old position stays, but the engine will not move in it.
    pub fn set_position(&mut self, fen: Option<&str>, actions: &[impl AsRef<str>]) -> Result<()> {
        self.is_astray = true;
        let played = self.record.told(None);
        let is_sequel =
            fen == self.fen.as_deref() && played.iter().eq(actions.iter().take(played.len()).map(AsRef::as_ref));
        // A GUI sends the whole game for each move, and following a hidden one takes time.
        if !is_sequel || self.record.act_all(&actions[played.len()..]).is_err() {
            self.record = self.record.replayed(fen, actions)?;
        }
        (self.fen, self.is_astray) = (fen.map(Into::into), false);
        Ok(())
    }

    /// For a position that could not even be read.
    pub fn go_astray(&mut self) {
        self.is_astray = true;
    }

    pub fn is_astray(&self) -> bool {
        self.is_astray
    }

    /// Draws and plays the action of chance, and returns it.
    pub fn leave_to_chance(&mut self) -> Result<String> {
        let drawn = self.record.draw_lot(&mut self.dice).filter(|_| self.record.actor() == Some(Actor::Chance));
        let text = drawn.with_context(|| format!("it is not for chance to act (status {})", self.record.status()))?;
        self.record.act(&text)?;
        Ok(text)
    }

    /// Lets chance act for as long as it is to, by lots that depend only on the seed and the length of the game.
    /// So two engines with one seed agree on them without a word.
    pub fn follow_fate(&mut self) {
        while self.record.status() == Status::Turn(Actor::Chance) {
            let mut rng = StdRng::seed_from_u64(self.fate.wrapping_add(self.record.length() as u64));
            if self.record.draw_lot(&mut rng).is_none_or(|action| self.record.act(&action).is_err()) {
                return;
            }
        }
    }

    /// For an opponent that has to come to the same fate, whether or not both were given a seed.
    pub fn share_fate(&mut self) {
        self.fate = self.settings.seed << 32;
    }

    /// Prepares to choose the actor's actions, the first of them among `only` if that holds any.
    pub fn task(&mut self, limits: Limits, only: Vec<String>) -> Task {
        match self.record.actor().filter(|_| !self.is_astray) {
            None => Task::Decided(SearchResult::default()),
            Some(Actor::Chance) => {
                let actions = self.record.draw_lot(&mut self.dice).into_iter().collect();
                Task::Decided(SearchResult { actions, ..SearchResult::default() })
            }
            Some(_) => {
                let (record, style, memory) =
                    (self.record.duplicate(), self.settings.style_in_use(), Arc::clone(&self.memory));
                Task::Search { record, only, limits, style, seed: self.lots.random(), memory }
            }
        }
    }
}

fn generators(seed: u64) -> (StdRng, StdRng, u64) {
    let seed = if seed == 0 { rand::random() } else { seed };
    (StdRng::seed_from_u64(seed), StdRng::seed_from_u64(!seed), seed << 32)
}
