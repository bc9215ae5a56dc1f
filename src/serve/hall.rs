//! All the games of one data folder, and the keys that open them.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::sync::{Semaphore, watch};

use super::charter::Charter;
use super::diary::{Diary, EXTENSION, Event};
use super::table::Table;

#[derive(Clone, Copy)]
pub struct Limits {
    pub games: usize,
    /// For any one search.
    pub think: Duration,
}

pub struct Hall {
    folder: PathBuf,
    pub limits: Limits,
    rooms: Mutex<HashMap<String, Arc<Room>>>,
    count: AtomicUsize,
    /// Searches share the processor, so with more of them than cores a long one holds up no other.
    pub thinkers: Arc<Semaphore>,
    /// Keeps a second server out of the folder.
    _lock: File,
}

pub struct Room {
    state: Mutex<State>,
    /// Changes with each event.
    pub version: watch::Sender<u64>,
}

pub struct State {
    pub table: Table,
    diary: Diary,
    /// Whether motley is at work on each board.
    pub is_thinking: [bool; 2],
    pub last_visit: Instant,
}

/// An error that is the server's, and not the visitor's.
#[derive(Debug)]
pub struct Unsaved;

impl std::fmt::Display for Unsaved {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the game cannot be saved, so nothing was done")
    }
}

impl Room {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts an event that is known to fit on disk, then into effect.
    pub fn commit(&self, state: &mut State, event: &Event) -> Result<()> {
        state.diary.add(event).context(Unsaved)?;
        state.table.apply(event)?;
        self.version.send_modify(|version| *version += 1);
        Ok(())
    }

    /// Does what is due without any player: calls a fallen flag, and lets chance open the game.
    pub fn settle(&self, state: &mut State) -> Result<()> {
        let opens =
            state.table.outcome().is_none() && state.table.boards().len() == 1 && state.table.actor(0).is_none();
        let event = if opens { Some(state.table.propose(0, None)?) } else { state.table.fallen_flag() };
        event.map_or(Ok(()), |event| self.commit(state, &event))
    }
}

impl Hall {
    /// A file that cannot be read is left as it is, with a warning.
    pub fn open(folder: &Path, limits: Limits) -> Result<Hall> {
        let refusal = || format!("cannot keep the games in '{}': choose another --data", folder.display());
        let lock =
            std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock"))).with_context(refusal)?;
        lock.try_lock().ok().context("another server is using it").with_context(refusal)?;
        let thinkers = Arc::new(Semaphore::new(4 * std::thread::available_parallelism().map_or(1, usize::from)));
        let hall =
            Hall { folder: folder.into(), limits, rooms: Mutex::default(), count: 0.into(), thinkers, _lock: lock };
        for entry in std::fs::read_dir(folder).with_context(refusal)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == EXTENSION) {
                match Diary::open(&path)
                    .and_then(|(diary, charter, events)| Ok((Table::replay(charter, &events)?, diary)))
                {
                    Ok((table, diary)) => hall.admit(table, diary),
                    Err(fault) => log::warn!("'{}' is left out: {fault:#}", path.display()),
                }
            }
        }
        Ok(hall)
    }

    pub fn is_full(&self) -> bool {
        self.count.load(Relaxed) >= self.limits.games
    }

    pub fn create(&self, charter: Charter) -> Result<()> {
        let table = Table::replay(charter, &[])?;
        let diary = Diary::create(&self.folder, &table.charter).context(Unsaved)?;
        self.admit(table, diary);
        Ok(())
    }

    fn admit(&self, table: Table, diary: Diary) {
        let Charter { invitations, owner, spectator, .. } = &table.charter;
        let keys: Vec<String> =
            invitations.iter().chain([owner, spectator]).chain(table.keys.iter().flatten()).cloned().collect();
        let state = Mutex::new(State { table, diary, is_thinking: [false; 2], last_visit: Instant::now() });
        // A page that outlives the server must not take a new version for its old one.
        let room = Arc::new(Room { state, version: watch::Sender::new(rand::random::<u32>().into()) });
        keys.into_iter().for_each(|key| self.add_key(key, &room));
        self.count.fetch_add(1, Relaxed);
    }

    pub fn add_key(&self, key: String, room: &Arc<Room>) {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner).insert(key, Arc::clone(room));
    }

    pub fn room(&self, key: &str) -> Option<Arc<Room>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }
}
