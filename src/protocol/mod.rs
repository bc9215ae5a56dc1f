//! The engine's conversation with a GUI, in UCI or XBoard.
//!
//! One loop handles every event and is the only writer, so lines never interleave and answers keep their order.

mod extensions;
mod inbox;
mod input;
#[cfg(any(fuzzing, test))]
mod rehearsal;
mod session;
mod uci;
mod xboard;

use std::ffi::OsString;
use std::io::{Cursor, IsTerminal, Read};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

#[cfg(any(fuzzing, test))]
pub use rehearsal::rehearse;

use crate::engine::{Engine, Entry, Report, SearchResult, Settings};
use inbox::{Inbox, Urgency};
use session::{Event, News, Session};

/// How long searches may go on after the end of input, so that a short script piped in still gets its answer.
const GRACE: Duration = Duration::from_secs(1);

/// What differs between the protocols.
trait Dialect {
    /// The line as the other methods get it: with single spaces between its words, except in an option's value.
    fn tidy(&self, line: &str) -> String;

    /// Sees a line on arrival, and says what it means for the jobs ahead of it. `None` means that it is dealt with.
    fn triage(&mut self, session: &mut Session, line: &str) -> Option<Urgency>;

    /// Ends the running job, if what is waiting calls for that.
    fn steer(&mut self, session: &mut Session, inbox: &Inbox);

    /// Whether a line has to wait for the running job.
    fn must_wait(&self, session: &Session, line: &str) -> bool;

    fn obey(&mut self, session: &mut Session, line: &str);

    /// Turns down a line of which only the first word is known.
    fn refuse(&mut self, session: &mut Session, command: &str, reason: &str);

    fn report(&mut self, session: &mut Session, report: Report);

    fn conclude(&mut self, session: &mut Session, result: SearchResult);
}

/// Talks over standard input and output until either closes, or until `quit`.
/// The `favourites` come first in XBoard's list of games.
pub fn converse(engine: Engine, favourites: &[&'static Entry]) -> Result<()> {
    if std::io::stdin().is_terminal() {
        println!("{}. Type 'help' for the commands, or 'quit'.", identity());
    }
    listen(engine, favourites, std::io::stdin()).map(drop)
}

/// The UCI commands among a program's arguments, if they are given as OpenBench gives them: one in each argument.
pub fn script_in(arguments: &[OsString]) -> Option<String> {
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let (command, rest) = split_command(words.first()?);
    ["genfens", "setoption"].contains(&command).then(|| words.join(if rest.is_empty() { " " } else { "\n" }))
}

/// Obeys UCI commands, and fails if any is refused.
pub fn run_script(script: String) -> Result<()> {
    let session = listen(Engine::new(Settings::default())?, &[], Cursor::new(script))?;
    session.first_refusal.map_or(Ok(()), |refusal| Err(anyhow!(refusal)))
}

fn listen(engine: Engine, favourites: &[&'static Entry], source: impl Read + Send + 'static) -> Result<Session> {
    let (sender, events) = mpsc::channel();
    let session = Session::new(engine, sender.clone(), Box::new(std::io::stdout()));
    std::thread::Builder::new().spawn(move || input::events(source).try_for_each(|event| sender.send(event).ok()))?;
    let mut conversation = Conversation::new(session, favourites);
    let mut last_call = None::<Instant>;
    while !conversation.session.is_closed && (last_call.is_none() || conversation.session.is_busy()) {
        let event = match last_call.filter(|_| !conversation.inbox.is_overdue) {
            Some(deadline) => events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => events.recv().ok(),
        };
        last_call = last_call.or(matches!(event, Some(Event::EndOfInput)).then(|| Instant::now() + GRACE));
        conversation.handle(event.unwrap_or(Event::Overdue));
    }
    conversation.session.cancel();
    Ok(conversation.session)
}

struct Conversation<'a> {
    session: Session,
    dialect: Box<dyn Dialect>,
    inbox: Inbox,
    /// Kept until the first line has chosen the dialect.
    favourites: Option<&'a [&'static Entry]>,
}

impl<'a> Conversation<'a> {
    fn new(session: Session, favourites: &'a [&'static Entry]) -> Conversation<'a> {
        Conversation {
            session,
            dialect: Box::new(uci::Uci::default()),
            inbox: Inbox::default(),
            favourites: Some(favourites),
        }
    }

    fn handle(&mut self, event: Event) {
        let Conversation { session, dialect, inbox, favourites } = self;
        match event {
            Event::Overlong(command) => {
                dialect.refuse(session, &command, &format!("a line may have at most {} MB", input::LONGEST_LINE >> 20))
            }
            Event::Line(line) => {
                log::debug!("< {line}");
                if let Some(favourites) = favourites.take().filter(|_| xboard::is_greeting(&line)) {
                    *dialect = Box::new(xboard::XBoard::new(session, favourites.to_vec()));
                }
                let line = dialect.tidy(&line);
                if let Some(urgency) = dialect.triage(session, &line) {
                    inbox.push(line, urgency);
                }
            }
            Event::EndOfInput => inbox.has_ended = true,
            Event::Overdue => inbox.is_overdue = true,
            Event::Job(number, news) => match session.receive(number, news) {
                Some(News::Progress(report)) => dialect.report(session, report),
                Some(News::Finished(result)) => dialect.conclude(session, result),
                _ => {}
            },
        }
        self.work_off();
    }

    /// Obeys the waiting lines in order, as far as the running job allows.
    fn work_off(&mut self) {
        let Conversation { session, dialect, inbox, .. } = self;
        while !session.is_closed {
            if !session.is_counting() {
                dialect.steer(session, inbox);
            } else if inbox.has(Urgency::Stop) && !inbox.has(Urgency::Displace) {
                session.stop();
            }
            let Some(line) = inbox.pop_if(|line| !session.is_counting() && !dialect.must_wait(session, line)) else {
                return;
            };
            dialect.obey(session, &line);
        }
    }
}

fn identity() -> String {
    format!("motley {}", env!("CARGO_PKG_VERSION"))
}

/// A line's first word, and the rest.
fn split_command(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}
