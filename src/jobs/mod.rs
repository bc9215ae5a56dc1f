//! Long work in numbered pieces, which are shared among threads and can be kept for a later run.

mod checkpoint;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde_json::Value;

pub use checkpoint::Checkpoint;

use crate::engine::STACK_SIZE;
use crate::pool;

pub struct Jobs {
    pub threads: usize,
    pub checkpoint: Option<Checkpoint>,
    pub bar: ProgressBar,
}

/// Does the piece of this number. None if it was stopped, after which no more are begun.
pub type Work<'a> = &'a (dyn Fn(u64) -> Result<Option<Value>> + Sync);

impl Jobs {
    /// `task` names all that the results depend on.
    /// `report` gets each result, first those that were kept, and says whether to go on.
    pub fn run(
        &mut self,
        task: &str,
        count: u64,
        work: Work,
        report: &mut dyn FnMut(u64, Value) -> Result<bool>,
    ) -> Result<()> {
        let kept = self.checkpoint.as_ref().map(|checkpoint| checkpoint.results_of(task)).unwrap_or_default();
        let mut goes_on = true;
        for (&number, result) in kept.range(..count) {
            goes_on = report(number, result.clone()).context("a result in the file of --resume is damaged")?;
        }
        let numbers = (0..if goes_on { count } else { 0 }).filter(|number| !kept.contains_key(number));
        let work = |_: &mut (), number| Ok((number, work(number)?));
        pool::run(self.threads, STACK_SIZE, numbers, work, |(number, result)| {
            let Some(result) = result else { return Ok(false) };
            self.checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.add(task, number, &result))?;
            report(number, result)
        })
    }

    /// Each piece's result, in order, or None where the work was stopped. The bar counts the pieces.
    pub fn collect(&mut self, task: &str, count: usize, work: Work) -> Result<Vec<Option<Value>>> {
        let (mut results, bar) = (vec![None; count], self.bar.clone());
        bar.set_length(count as u64);
        bar.reset();
        self.run(task, count as u64, work, &mut |number, result| {
            results[number as usize] = Some(result);
            bar.inc(1);
            Ok(true)
        })?;
        Ok(results)
    }
}
