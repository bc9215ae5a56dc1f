//! The worker pool of perft, matches and self-play.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

use anyhow::{Context, Result};
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Starts the jobs in order on `threads` threads, each of which keeps a state `S` from one job to the next.
///
/// `report` gets each result on the calling thread, and says whether to start more. After it says no, or after an
/// error, the jobs under way are still finished and reported. Returns the first error.
pub fn run<J: Send, S: Default, R: Send>(
    threads: usize,
    stack_size: usize,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut S, J) -> Result<R> + Send + Sync,
    mut report: impl FnMut(R) -> Result<bool>,
) -> Result<()> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).stack_size(stack_size);
    let pool = builder.build().with_context(|| format!("cannot start {threads} threads"))?;
    let is_stopped = &AtomicBool::new(false);
    let (sender, results) = mpsc::sync_channel(threads);
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            let jobs = jobs.take_while(|_| !is_stopped.load(Relaxed)).par_bridge();
            jobs.try_for_each_init(S::default, |state, job| sender.send(work(state, job)).ok());
        });
        let mut first_error = Ok(());
        for result in results {
            let goes_on = result.and_then(&mut report);
            if !matches!(goes_on, Ok(true)) {
                is_stopped.store(true, Relaxed);
            }
            first_error = first_error.and(goes_on.map(drop));
        }
        first_error
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use anyhow::ensure;

    use super::*;

    #[test]
    fn every_thread_works_at_once_and_keeps_its_state() {
        let barrier = Barrier::new(3);
        let work = |done: &mut u32, _| {
            barrier.wait();
            *done += 1;
            Ok(*done)
        };
        let mut counts = Vec::new();
        let report = |count| {
            counts.push(count);
            Ok(true)
        };
        run(3, 1 << 20, 0..6, work, report).unwrap();
        counts.sort();
        assert_eq!(counts, [1, 1, 1, 2, 2, 2]);
    }

    #[test]
    fn an_error_or_a_refusal_ends_an_endless_supply() {
        let work = |_: &mut (), job: u64| {
            ensure!(job < 5, "job {job} failed");
            Ok(job)
        };
        assert_eq!(run(1, 1 << 20, 0.., work, |_| Ok(true)).unwrap_err().to_string(), "job 5 failed");
        run(2, 1 << 20, 0_u64.., |_: &mut (), job| Ok(job), |job| Ok(job < 5)).unwrap();
    }
}
