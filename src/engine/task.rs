//! A search that is ready to run, on any thread, while the engine takes further commands.

use std::sync::{Arc, Mutex, PoisonError};

use super::record::Record;
use super::thought::{Report, Thought, Verdict};
use crate::search::{Limits, Memory, Request, Signals, Style};

pub enum Task {
    /// There is nothing to think about: the game is over, or chance has acted.
    Decided(Verdict),
    Search {
        record: Box<dyn Record>,
        only: Vec<String>,
        limits: Limits,
        style: Style,
        seed: u64,
        memory: Arc<Mutex<Memory>>,
    },
}

impl Task {
    /// Needs a stack of [`STACK_SIZE`](super::STACK_SIZE).
    pub fn run(self, signals: &Signals, report: &mut dyn FnMut(Report)) -> Verdict {
        match self {
            Task::Decided(verdict) => verdict,
            Task::Search { record, only, limits, style, seed, memory } => {
                let mut memory = memory.lock().unwrap_or_else(PoisonError::into_inner);
                record.think(
                    &only,
                    &mut Thought { request: Request { limits, style, signals, seed }, memory: &mut memory, report },
                )
            }
        }
    }

    /// Runs until a limit is met.
    pub fn finish(self) -> Verdict {
        self.run(&Signals::default(), &mut |_| {})
    }
}
