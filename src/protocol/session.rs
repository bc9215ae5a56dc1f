//! What both protocols work with: the engine, the output, and the one job that may be running.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::engine::{Engine, MAX_PERFT_DEPTH, Report, STACK_SIZE, SearchResult, Signals, Task};

/// Counts that come sooner after one another are printed together, which is much quicker than one by one.
const PRINT_INTERVAL: Duration = Duration::from_millis(20);

pub enum Event {
    Line(String),
    /// The start of a line that was too long to keep.
    Overlong(String),
    EndOfInput,
    /// The input ended some time ago.
    Overdue,
    /// From the job with this number.
    Job(u64, News),
}

pub enum News {
    Progress(Report),
    Finished(SearchResult),
    /// Lines from a job that is no search, such as perft, and whether they are the last.
    Count(String, bool),
}

struct Job {
    signals: Arc<Signals>,
    thread: JoinHandle<()>,
    is_count: bool,
}

pub struct Session {
    pub engine: Engine,
    /// Put before each line of an extension command's reply.
    pub reply_prefix: &'static str,
    pub is_closed: bool,
    pub first_refusal: Option<String>,
    output: Box<dyn Write>,
    events: Sender<Event>,
    job: Option<Job>,
    jobs_started: u64,
}

impl Session {
    pub fn new(engine: Engine, events: Sender<Event>, output: Box<dyn Write>) -> Session {
        Session {
            engine,
            reply_prefix: "",
            is_closed: false,
            first_refusal: None,
            output,
            events,
            job: None,
            jobs_started: 0,
        }
    }

    pub fn say(&mut self, line: impl Display) {
        let text = format!("{line}\n");
        text.lines().for_each(|line| log::debug!("> {line}"));
        self.is_closed |= self.output.write_all(text.as_bytes()).is_err();
    }

    pub fn reply(&mut self, text: &str) {
        let lines: Vec<_> = text.lines().map(|line| format!("{}{line}", self.reply_prefix)).collect();
        if !lines.is_empty() {
            self.say(lines.join("\n"));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_counting(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.is_count)
    }

    pub fn search(&mut self, task: Task, is_pondering: bool) {
        let signals = Signals { pondering: is_pondering.into(), ..Signals::default() };
        self.start(signals, false, |signals, tell| {
            let result = task.run(signals, &mut |report| tell(News::Progress(report)));
            tell(News::Finished(result));
        });
    }

    /// Starts `go perft`.
    pub fn count(&mut self, depth: &str) -> Result<()> {
        let depth = depth
            .parse()
            .ok()
            .with_context(|| format!("'{depth}' is no depth for perft: use 0 to {MAX_PERFT_DEPTH}"))?;
        self.engine.record().may_count(depth)?;
        ensure!(!self.engine.is_astray(), "'perft' has no position to count: the last one was refused");
        let record = self.engine.record().duplicate();
        let threads = self.engine.settings().style.threads;
        self.print_from(move |stop, print| {
            let (mut lines, mut last_print) = (String::new(), Instant::now());
            let total = record.perft(depth, threads, stop, &mut |action, count| {
                lines += &format!("{action}: {count}\n");
                if last_print.elapsed() >= PRINT_INTERVAL {
                    print(std::mem::take(&mut lines));
                    last_print = Instant::now();
                }
            });
            lines + &total.map_or("info string perft was stopped".into(), |total| format!("\nNodes searched: {total}"))
        });
        Ok(())
    }

    /// Starts a job that prints lines and returns its last, and for which all commands but `stop` wait.
    pub fn print_from(&mut self, work: impl FnOnce(&AtomicBool, &dyn Fn(String)) -> String + Send + 'static) {
        self.start(Signals::default(), true, move |signals, tell| {
            let last = work(&signals.stop, &|line| tell(News::Count(line, false)));
            tell(News::Count(last, true));
        });
    }

    fn start(&mut self, signals: Signals, is_count: bool, work: impl FnOnce(&Signals, &dyn Fn(News)) + Send + 'static) {
        self.cancel();
        self.jobs_started += 1;
        let signals = Arc::new(signals);
        let events = self.events.clone();
        let number = self.jobs_started;
        let theirs = Arc::clone(&signals);
        let run = move || work(&theirs, &|news| drop(events.send(Event::Job(number, news))));
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(run).expect("the system can start one thread");
        self.job = Some(Job { signals, thread, is_count });
    }

    /// Asks the job for its answer now.
    pub fn stop(&self) {
        if let Some(job) = &self.job {
            job.signals.stop.store(true, Relaxed);
        }
    }

    /// Lets a pondering search heed the time.
    pub fn stop_pondering(&self) {
        if let Some(job) = &self.job {
            job.signals.pondering.store(false, Relaxed);
        }
    }

    /// Ends the job, and drops whatever it still has to say.
    pub fn cancel(&mut self) {
        self.stop();
        if let Some(job) = self.job.take() {
            job.thread.join().ok();
        }
    }

    /// Prints a count, and passes on other news, unless its job was cancelled.
    pub fn receive(&mut self, number: u64, news: News) -> Option<News> {
        if number != self.jobs_started || !self.is_busy() {
            return None;
        }
        if matches!(news, News::Finished(_) | News::Count(_, true)) {
            self.cancel();
        }
        if let News::Count(line, _) = &news {
            self.reply(line);
        }
        Some(news)
    }
}
