//! What one search leaves to the next.

use std::any::Any;
use std::ptr;

use anyhow::Result;

use super::history::History;
use super::leaves::LeafLog;
use super::limits::TimeManager;
use super::request::Request;
use super::searcher::Shared;
use super::tt::TranspositionTable;
use crate::eval::{Evaluator, Model};
use crate::game::Searchable;

pub struct Memory {
    tt: TranspositionTable,
    histories: Vec<History>,
    /// Making one takes as long as a search of a hundred nodes. The addresses tell its game and its weights.
    evaluator: Option<([usize; 2], Evaluator)>,
    /// In fog, what each side has come to believe. Its type is the game's.
    pub(super) beliefs: [Option<Box<dyn Any + Send>>; 2],
    /// While there is one, searches offer it their leaves.
    pub(super) leaf_log: Option<LeafLog>,
}

impl Memory {
    pub fn new(hash_megabytes: usize) -> Result<Memory> {
        Ok(Memory {
            tt: TranspositionTable::new(hash_megabytes)?,
            histories: Vec::new(),
            evaluator: None,
            beliefs: [None, None],
            leaf_log: None,
        })
    }

    pub fn clear(&mut self) {
        self.beliefs = [None, None];
        // Only a search gives it histories, so without them the table is clean too.
        if !self.histories.is_empty() {
            self.tt.clear();
            self.histories.clear();
        }
    }

    pub(super) fn evaluator(&mut self, game: &impl Searchable, model: Option<&'static Model>) -> Evaluator {
        let made_for = [ptr::from_ref(game.params()).addr(), model.map_or(0, |model| ptr::from_ref(model).addr())];
        self.evaluator.take_if(|(old, _)| *old != made_for);
        self.evaluator.get_or_insert_with(|| (made_for, Evaluator::new(game, model))).1.clone()
    }

    /// What the threads of a new search share, the main thread's history, and the helpers'.
    pub(super) fn begin<'a>(&'a mut self, request: &Request<'a>) -> (Shared<'a>, &'a mut History, &'a mut [History]) {
        let limits = request.limits();
        let signals = request.signals;
        let time = TimeManager::new(&limits, request.style.overhead);
        self.tt.begin_search();
        self.histories.resize_with(request.style.threads, History::default);
        let (main, helpers) = self.histories.split_first_mut().expect("there is at least one thread");
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        let nodes = Default::default();
        let is_finished = Default::default();
        let leaf_log = self.leaf_log.as_ref();
        (Shared { tt: &self.tt, signals, time, node_limit, nodes, is_finished, leaf_log }, main, helpers)
    }
}
