//! What one search leaves to the next.

use std::any::Any;

use anyhow::Result;

use super::history::History;
use super::limits::Budget;
use super::request::Request;
use super::searcher::Shared;
use super::table::Table;

pub struct Memory {
    table: Table,
    histories: Vec<History>,
    /// In fog, what a side has come to believe. Its type is the game's.
    pub(super) belief: Option<Box<dyn Any + Send>>,
}

impl Memory {
    pub fn new(hash_megabytes: usize) -> Result<Memory> {
        Ok(Memory { table: Table::new(hash_megabytes)?, histories: Vec::new(), belief: None })
    }

    pub fn clear(&mut self) {
        self.belief = None;
        // Only a search gives it histories, so without them the table is clean too.
        if !self.histories.is_empty() {
            self.table.clear();
            self.histories.clear();
        }
    }

    /// What the threads of a new search share, the main thread's history, and the helpers'.
    pub(super) fn begin<'a>(&'a mut self, request: &Request<'a>) -> (Shared<'a>, &'a mut History, &'a mut [History]) {
        let (limits, signals) = (request.limits(), request.signals);
        let budget = Budget::new(&limits, request.style.overhead);
        self.table.begin_search();
        self.histories.resize_with(request.style.threads, History::default);
        let (main, helpers) = self.histories.split_first_mut().expect("there is at least one thread");
        let (node_limit, nodes, is_finished) =
            (limits.nodes.unwrap_or(u64::MAX), Default::default(), Default::default());
        (Shared { table: &self.table, signals, budget, node_limit, nodes, is_finished }, main, helpers)
    }
}
