//! All the games of one data folder, and the keys that open them.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio::sync::{Semaphore, watch};

use super::config::GameConfig;
use super::event_log::{EXTENSION, Event, EventLog};
use super::game_state::GameState;

#[derive(Clone, Copy)]
pub struct Limits {
    pub games: usize,
    /// For any one search.
    pub think: Duration,
}

pub struct GameStore {
    folder: PathBuf,
    pub limits: Limits,
    games: Mutex<HashMap<String, Arc<LiveGame>>>,
    count: AtomicUsize,
    /// Searches share the processor, so with more of them than cores a long one holds up no other.
    pub search_slots: Arc<Semaphore>,
    /// Keeps a second server out of the folder.
    _lock: File,
}

/// A game as requests and searches share it.
pub struct LiveGame {
    state: Mutex<StoredGame>,
    /// Changes with each event.
    pub version: watch::Sender<u64>,
}

pub struct StoredGame {
    pub game: GameState,
    log: EventLog,
    /// Whether motley is searching on each board.
    pub is_thinking: [bool; 2],
    pub last_visit: Instant,
}

/// An error that is the server's, and not the viewer's.
#[derive(Debug)]
pub struct SaveError;

impl std::fmt::Display for SaveError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the game cannot be saved, so nothing was done")
    }
}

impl LiveGame {
    pub fn state(&self) -> MutexGuard<'_, StoredGame> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves a valid event, and only then applies it.
    pub fn commit(&self, state: &mut StoredGame, event: &Event) -> Result<()> {
        state.log.add(event).context(SaveError)?;
        state.game.apply(event)?;
        self.version.send_modify(|version| *version += 1);
        Ok(())
    }

    /// Does what is due without any player: calls a fallen flag, and lets chance open the game.
    pub fn apply_due_events(&self, state: &mut StoredGame) -> Result<()> {
        let opens = state.game.outcome().is_none() && state.game.boards().len() == 1 && state.game.actor(0).is_none();
        let event = if opens { Some(state.game.propose(0, None)?) } else { state.game.fallen_flag() };
        event.map_or(Ok(()), |event| self.commit(state, &event))
    }
}

impl GameStore {
    /// A file that cannot be read is left as it is, with a warning.
    pub fn open(folder: &Path, limits: Limits) -> Result<GameStore> {
        let refusal = || format!("cannot keep the games in '{}': choose another --data", folder.display());
        let lock =
            std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock"))).with_context(refusal)?;
        lock.try_lock().ok().context("another server is using it").with_context(refusal)?;
        let search_slots = Arc::new(Semaphore::new(4 * std::thread::available_parallelism().map_or(1, usize::from)));
        let store = GameStore {
            folder: folder.into(),
            limits,
            games: Mutex::default(),
            count: 0.into(),
            search_slots,
            _lock: lock,
        };
        for entry in std::fs::read_dir(folder).with_context(refusal)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == EXTENSION) {
                match EventLog::open(&path)
                    .and_then(|(log, config, events)| Ok((GameState::replay(config, &events)?, log)))
                {
                    Ok((game, log)) => store.insert(game, log),
                    Err(error) => log::warn!("'{}' is left out: {error:#}", path.display()),
                }
            }
        }
        Ok(store)
    }

    pub fn is_full(&self) -> bool {
        self.count.load(Relaxed) >= self.limits.games
    }

    pub fn create(&self, config: GameConfig) -> Result<()> {
        let game = GameState::replay(config, &[])?;
        let log = EventLog::create(&self.folder, &game.config).context(SaveError)?;
        self.insert(game, log);
        Ok(())
    }

    fn insert(&self, game: GameState, log: EventLog) {
        let GameConfig { invitations, owner, spectator, .. } = &game.config;
        let keys: Vec<String> =
            invitations.iter().chain([owner, spectator]).chain(game.keys.iter().flatten()).cloned().collect();
        let state = Mutex::new(StoredGame { game, log, is_thinking: [false; 2], last_visit: Instant::now() });
        // A page that outlives the server must not take a new version for its old one.
        let live = Arc::new(LiveGame { state, version: watch::Sender::new(rand::random::<u32>().into()) });
        keys.into_iter().for_each(|key| self.add_key(key, &live));
        self.count.fetch_add(1, Relaxed);
    }

    pub fn add_key(&self, key: String, live: &Arc<LiveGame>) {
        self.games.lock().unwrap_or_else(PoisonError::into_inner).insert(key, Arc::clone(live));
    }

    pub fn find(&self, key: &str) -> Option<Arc<LiveGame>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }
}
