//! The XBoard protocol, version 2.
//!
//! A command only changes the state. [`XBoard::resume`] then works out what the engine should be doing.

mod commands;
mod exclusions;
mod notes;
mod numbering;
mod output;
mod own_clocks;
mod partner;
mod peer;
mod person;
mod picture;
mod play;
mod relay;
mod screen;
mod script;
mod setup;
mod timing;

use std::collections::VecDeque;
use std::time::Instant;

use super::inbox::{Inbox, Urgency};
use super::input::{single_spaced, split_word};
use super::session::Session;
use super::{Dialect, split_command};
use crate::engine::{Colour, Entry, Prospect, Report, SearchResult};
use exclusions::Exclusions;
use partner::Partner;
use person::Person;
use relay::Relay;
use timing::Timing;

/// Commands that change nothing that a search depends on.
const HARMLESS: [&str; 16] = [
    "time", "otim", "post", "nopost", "draw", "hint", "bk", ".", "accepted", "rejected", "name", "rating", "ics",
    "hover", "lift", "put",
];

pub fn is_greeting(line: &str) -> bool {
    ["xboard", "protover"].contains(&split_word(line).0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Force,
    Playing(Colour),
    Analysing,
}

pub struct XBoard {
    mode: Mode,
    /// Until someone touches a new game, it may yet turn out to be a match, and no die is thrown.
    has_begun: bool,
    /// Whether the GUI takes moves that it has no rules for. One that rejects the feature `highlight` does not.
    is_gui_flexible: bool,
    /// The refusal of what may be a dummy move, which is dropped if `setboard` comes next.
    held_refusal: Option<String>,
    exclusions: Exclusions,
    relay: Relay,
    timing: Timing,
    /// The games that are named first to XBoard, whose dialog has room for only some.
    favourites: Vec<&'static Entry>,
    /// None if the opponent is another engine.
    person: Option<Person>,
    /// To go before the next words to the person.
    preamble: Option<String>,
    partner: Option<Partner>,
    /// The engine's actions that are decided but not yet played, and the record's length before those not yet sent.
    plan: VecDeque<String>,
    length_before_plan: Option<usize>,
    /// Set while the running search is for a move to be played.
    on_move_since: Option<Instant>,
    /// Whether the present position has had its analysis, its pondering or its result.
    is_dealt_with: bool,
    /// Whether a game with new pieces opens with a note that names them.
    tells_legend: bool,
    /// Where a game that XBoard does not know starts, if not as usual. XBoard cannot read its pieces from a file.
    start: Option<String>,
    posts: bool,
    ponders: bool,
    last_result: SearchResult,
    last_report: Option<Report>,
}

impl Dialect for XBoard {
    fn tidy(&self, line: &str) -> String {
        match line.split_once('=').filter(|_| split_word(line).0 == "option") {
            Some((name, value)) => format!("{}={}", single_spaced(name), value.trim_start()),
            None => single_spaced(line),
        }
    }

    fn triage(&mut self, _: &mut Session, line: &str) -> Option<Urgency> {
        // XBoard answers a redraw as if the game had ended.
        if let Some(person) = self.person.as_mut().filter(|person| person.redraws > 0) {
            person.redraws -= u32::from(line == "force");
            if line == "force" || line.starts_with("result * ") {
                return None;
            }
        }
        Some(match split_command(line).0 {
            "?" | "stop" => Urgency::Stop,
            "force" | "new" | "result" | "quit" | "setboard" | "undo" | "remove" | "analyze" | "holding"
            | "partner" | "ptell" | "exclude" | "include" => Urgency::Abandon,
            _ => Urgency::None,
        })
    }

    fn steer(&mut self, session: &mut Session, inbox: &Inbox) {
        if inbox.has(Urgency::Abandon) || inbox.has_ended && !self.is_on_move() {
            self.interrupt(session);
        } else if self.is_on_move() && (inbox.has(Urgency::Stop) || inbox.is_overdue) {
            session.stop();
        }
    }

    fn must_wait(&self, _: &Session, line: &str) -> bool {
        let command = split_command(line).0;
        self.is_on_move() && !HARMLESS.contains(&command) && !["?", "stop"].contains(&command)
    }

    fn obey(&mut self, session: &mut Session, line: &str) {
        let command = split_command(line).0;
        if let Some(refusal) = self.held_refusal.take().filter(|_| command != "setboard") {
            session.say(refusal);
        }
        if !HARMLESS.contains(&command) && !["?", "stop", "ping", "d", "status", "actions", "help"].contains(&command) {
            self.interrupt(session);
            self.is_dealt_with = false;
            self.last_report = None;
        }
        if let Err(reason) = self.try_to_obey(session, line) {
            session.say(format!("Error ({reason:#}): {line}"));
        }
        self.resume(session);
    }

    fn refuse(&mut self, session: &mut Session, command: &str, reason: &str) {
        session.say(format!("Error ({reason}): {command}"));
    }

    fn report(&mut self, session: &mut Session, report: Report) {
        if self.mode == Mode::Analysing || self.posts && self.is_on_move() {
            session.say(self.on_screen(&output::thinking(&report)));
        }
        if report.rank == 1 {
            self.last_report = Some(report);
        }
    }

    fn conclude(&mut self, session: &mut Session, result: SearchResult) {
        if let Some(since) = self.on_move_since.take() {
            self.timing.remaining = self.timing.remaining.saturating_sub(since.elapsed()) + self.timing.increment;
            self.is_dealt_with = result.actions.is_empty() || self.partner.is_some() && Partner::should_wait(&result);
            self.plan = result.actions.iter().filter(|_| !self.is_dealt_with).cloned().collect();
            self.last_result = result;
            self.resume(session);
        }
    }
}

impl XBoard {
    pub fn new(session: &mut Session, favourites: Vec<&'static Entry>) -> XBoard {
        session.reply_prefix = "# ";
        XBoard {
            mode: Mode::Playing(Colour::Black),
            is_gui_flexible: true,
            held_refusal: None,
            exclusions: Exclusions::default(),
            relay: Relay::new(&session.engine, true),
            timing: Timing::default(),
            has_begun: false,
            favourites,
            person: Some(Person::default()),
            preamble: None,
            partner: None,
            plan: VecDeque::new(),
            length_before_plan: None,
            on_move_since: None,
            is_dealt_with: false,
            tells_legend: false,
            start: None,
            posts: false,
            ponders: false,
            last_result: SearchResult::default(),
            last_report: None,
        }
    }

    fn interrupt(&mut self, session: &mut Session) {
        session.cancel();
        if let Some(since) = self.on_move_since.take() {
            self.timing.remaining = self.timing.remaining.saturating_sub(since.elapsed());
        }
    }

    fn is_on_move(&self) -> bool {
        self.on_move_since.is_some()
    }

    /// A draw is welcome when the last search saw a clear disadvantage.
    fn accepts_draw(&self) -> bool {
        matches!(self.last_result.prospect, Some(Prospect::Centipawns(..=-50) | Prospect::Mate(..0)))
    }
}
