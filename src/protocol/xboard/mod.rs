//! The XBoard protocol, version 2.
//!
//! A command only changes the state. [`XBoard::resume`] then works out what the engine should be doing.

mod commands;
mod output;
mod relay;
mod timing;

use super::desk::Desk;
use super::inbox::{Inbox, Urgency};
use super::{Dialect, split_command};
use crate::engine::{Actor, Colour, Limits, Prospect, Report, Status, Verdict};
use relay::Relay;
use timing::Timing;

/// Commands that change nothing that a search depends on.
const HARMLESS: [&str; 17] = [
    "time", "otim", "post", "nopost", "draw", "hint", "bk", ".", "accepted", "rejected", "computer", "name", "rating",
    "ics", "partner", "ptell", "hover",
];

pub fn is_greeting(line: &str) -> bool {
    ["xboard", "protover"].contains(&split_command(line).0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Force,
    Playing(Colour),
    Analysing,
}

pub struct XBoard {
    mode: Mode,
    relay: Relay,
    timing: Timing,
    /// Whether the running search is for a move to be played.
    is_on_move: bool,
    /// Whether the present position has had its analysis, its pondering or its result.
    is_dealt_with: bool,
    posts: bool,
    ponders: bool,
    last_verdict: Verdict,
    last_report: Option<Report>,
}

impl Dialect for XBoard {
    fn triage(&mut self, _: &mut Desk, line: &str) -> Option<Urgency> {
        Some(match split_command(line).0 {
            "?" | "stop" => Urgency::Stop,
            "force" | "new" | "result" | "quit" | "setboard" | "undo" | "remove" | "analyze" | "holding" => {
                Urgency::Abandon
            }
            _ => Urgency::None,
        })
    }

    fn steer(&mut self, desk: &mut Desk, inbox: &Inbox) {
        if inbox.has(Urgency::Abandon) || inbox.has_ended && !self.is_on_move {
            self.interrupt(desk);
        } else if self.is_on_move && (inbox.has(Urgency::Stop) || inbox.is_overdue) {
            desk.stop();
        }
    }

    fn must_wait(&self, _: &Desk, line: &str) -> bool {
        let command = split_command(line).0;
        self.is_on_move && !HARMLESS.contains(&command) && !["?", "stop"].contains(&command)
    }

    fn obey(&mut self, desk: &mut Desk, line: &str) {
        let command = split_command(line).0;
        if !HARMLESS.contains(&command) && !["?", "stop", "ping", "d", "status", "actions", "help"].contains(&command) {
            self.interrupt(desk);
            self.is_dealt_with = false;
        }
        if let Err(reason) = self.try_to_obey(desk, line) {
            desk.say(format!("Error ({reason:#}): {line}"));
        }
        self.resume(desk);
    }

    fn report(&mut self, desk: &mut Desk, report: Report) {
        if self.mode == Mode::Analysing || self.posts && self.is_on_move {
            desk.say(output::thinking(&report));
        }
        self.last_report = Some(report);
    }

    fn conclude(&mut self, desk: &mut Desk, verdict: Verdict) {
        if std::mem::take(&mut self.is_on_move) {
            self.timing.spend(verdict.effort.time);
            self.relay.plan(&verdict.actions);
            (self.last_verdict, self.is_dealt_with) = (verdict, false);
            self.resume(desk);
        }
    }
}

impl XBoard {
    pub fn new(desk: &mut Desk) -> XBoard {
        desk.reply_prefix = "# ";
        XBoard {
            mode: Mode::Playing(Colour::Black),
            relay: Relay::new(desk.engine.record()),
            timing: Timing::default(),
            is_on_move: false,
            is_dealt_with: false,
            posts: false,
            ponders: false,
            last_verdict: Verdict::default(),
            last_report: None,
        }
    }

    fn interrupt(&mut self, desk: &mut Desk) {
        desk.cancel();
        self.is_on_move = false;
    }

    /// Does whatever falls to the engine next, unless it is at it already.
    fn resume(&mut self, desk: &mut Desk) {
        while !desk.is_busy() && !desk.is_closed && !self.is_dealt_with && !desk.engine.is_astray() {
            match (self.mode, desk.engine.record().status()) {
                (Mode::Force, _) => return,
                (Mode::Analysing, _) => self.muse(desk, &[]),
                (Mode::Playing(_), Status::Over(outcome)) => {
                    desk.say(output::claim(outcome));
                    self.is_dealt_with = true;
                }
                (Mode::Playing(_), Status::Turn(Actor::Chance)) => {
                    let Ok(action) = desk.engine.leave_to_chance() else { return };
                    desk.say(output::drawn(&action, desk.engine.record()));
                }
                (Mode::Playing(us), Status::Turn(Actor::Seat(seat))) if seat.colour() == us => self.take_turn(desk, us),
                (Mode::Playing(us), Status::Turn(_)) => self.await_opponent(desk, us),
            }
        }
    }

    fn take_turn(&mut self, desk: &mut Desk, us: Colour) {
        if self.relay.has_plan() {
            self.is_dealt_with = !self.relay.send_next(desk, us);
        } else {
            let task = desk.engine.task(self.timing.limits(self.relay.moves_made() / 2), Vec::new());
            desk.search(task, false);
            self.is_on_move = true;
        }
    }

    fn await_opponent(&mut self, desk: &mut Desk, us: Colour) {
        self.relay.prompt_opponent(desk, us);
        self.is_dealt_with = true;
        if self.ponders && !self.last_verdict.reply.is_empty() {
            self.muse(desk, &self.last_verdict.reply.clone());
        }
    }

    /// Searches without end, after some expected actions if they are legal. Pondering so fills the hash table.
    fn muse(&mut self, desk: &mut Desk, expected: &[String]) {
        let length = desk.engine.record().length();
        desk.engine.record_mut().act_all(expected).ok();
        if matches!(desk.engine.record().actor(), Some(Actor::Seat(_))) {
            let task = desk.engine.task(Limits::NONE, Vec::new());
            desk.search(task, false);
        }
        desk.engine.record_mut().truncate(length);
        self.is_dealt_with = true;
    }

    /// A draw is welcome when the last search saw a clear disadvantage.
    fn accepts_draw(&self) -> bool {
        matches!(self.last_verdict.prospect, Some(Prospect::Centipawns(..=-50) | Prospect::Mate(..0)))
    }
}
