//! The engine's conversation with a GUI, in UCI or XBoard.
//!
//! One loop handles every event and is the only writer, so lines never interleave and answers keep their order.

mod desk;
mod extensions;
mod inbox;
mod uci;
mod xboard;

use std::io::{BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::engine::{Engine, Entry, Report, Verdict};
use desk::{Desk, Event, News};
use inbox::{Inbox, Urgency};

/// How long searches may go on after the end of input, so that a short script piped in still gets its answer.
const GRACE: Duration = Duration::from_secs(1);

/// Room for the longest game, with a view after each move.
const LONGEST_LINE: usize = 16 << 20;

/// What differs between the protocols. `line` has single spaces between its words.
trait Dialect {
    /// Sees a line on arrival, and says what it means for the jobs ahead of it. `None` means that it is dealt with.
    fn triage(&mut self, desk: &mut Desk, line: &str) -> Option<Urgency>;

    /// Ends the running job, if what is waiting calls for that.
    fn steer(&mut self, desk: &mut Desk, inbox: &Inbox);

    /// Whether a line has to wait for the running job.
    fn must_wait(&self, desk: &Desk, line: &str) -> bool;

    fn obey(&mut self, desk: &mut Desk, line: &str);

    /// Turns down a line of which only the first word is known.
    fn refuse(&mut self, desk: &mut Desk, command: &str, reason: &str);

    fn report(&mut self, desk: &mut Desk, report: Report);

    fn conclude(&mut self, desk: &mut Desk, verdict: Verdict);
}

/// Talks over standard input and output until either closes, or until `quit`.
/// The `favourites` come first in XBoard's list of games.
pub fn converse(engine: Engine, favourites: &[&'static Entry]) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let mut desk = Desk::new(engine, sender.clone());
    if std::io::stdin().is_terminal() {
        desk.say(format!("{}. Type 'help' for the commands, or 'quit'.", identity()));
    }
    std::thread::Builder::new().spawn(move || read_input(&sender))?;
    let mut dialect: Box<dyn Dialect> = Box::new(uci::Uci::default());
    let (mut inbox, mut is_first_line, mut last_call) = (Inbox::default(), true, None::<Instant>);
    while !desk.is_closed && (last_call.is_none() || desk.is_busy()) {
        let event = match last_call.filter(|_| !inbox.is_overdue) {
            Some(deadline) => events.recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => events.recv().map_err(RecvTimeoutError::from),
        };
        match event {
            Ok(Event::Overlong(command)) => {
                dialect.refuse(&mut desk, &command, &format!("a line may have at most {} MB", LONGEST_LINE >> 20))
            }
            Ok(Event::Line(line)) => {
                log::debug!("< {line}");
                if std::mem::take(&mut is_first_line) && xboard::is_greeting(&line) {
                    dialect = Box::new(xboard::XBoard::new(&mut desk, favourites.to_vec()));
                }
                if let Some(urgency) = dialect.triage(&mut desk, &line) {
                    inbox.push(line, urgency);
                }
            }
            Ok(Event::EndOfInput) => (inbox.has_ended, last_call) = (true, Some(Instant::now() + GRACE)),
            Ok(Event::Job(number, news)) => match desk.receive(number, news) {
                Some(News::Progress(report)) => dialect.report(&mut desk, report),
                Some(News::Verdict(verdict)) => dialect.conclude(&mut desk, verdict),
                _ => {}
            },
            Err(_) => inbox.is_overdue = true,
        }
        work_off(&mut *dialect, &mut desk, &mut inbox);
    }
    desk.cancel();
    Ok(())
}

/// Obeys the waiting lines in order, as far as the running job allows.
fn work_off(dialect: &mut dyn Dialect, desk: &mut Desk, inbox: &mut Inbox) {
    while !desk.is_closed {
        if !desk.is_counting() {
            dialect.steer(desk, inbox);
        } else if inbox.has(Urgency::Stop) && !inbox.has(Urgency::Displace) {
            desk.stop();
        }
        let Some(line) = inbox.pop_if(|line| !desk.is_counting() && !dialect.must_wait(desk, line)) else { return };
        dialect.obey(desk, &line);
    }
}

fn read_input(events: &Sender<Event>) {
    let (mut input, mut bytes) = (std::io::stdin().lock(), Vec::new());
    while input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
        let text = String::from_utf8_lossy(&bytes);
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let event = if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok();
            Event::Overlong(words.next().unwrap_or_default().chars().take(20).collect())
        } else {
            Event::Line(words.collect::<Vec<_>>().join(" "))
        };
        if !matches!(&event, Event::Line(line) if line.is_empty()) && events.send(event).is_err() {
            return;
        }
        bytes.clear();
    }
    events.send(Event::EndOfInput).ok();
}

fn identity() -> String {
    format!("motley {}", env!("CARGO_PKG_VERSION"))
}

/// A line's first word, and the rest.
fn split_command(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}
