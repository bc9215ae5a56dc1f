//! The Universal Chess Interface.

mod go;
mod output;

use anyhow::{Result, anyhow, bail, ensure};
use vampirc_uci::{UciMessage, parse_one};

use super::desk::Desk;
use super::extensions::{self, Reply};
use super::inbox::{Inbox, Urgency};
use super::{Dialect, split_command};
use crate::engine::{Engine, Report, Verdict, split_actions};

/// Room for any path. The parser needs some hundred bytes for each letter.
const LONGEST_SIMPLE_LINE: usize = 10_000;

#[derive(Default)]
pub struct Uci {
    /// While either is set, the search's answer is held back until the GUI asks for it.
    is_infinite: bool,
    is_pondering: bool,
    held: Option<Verdict>,
}

impl Dialect for Uci {
    fn triage(&mut self, desk: &mut Desk, line: &str) -> Option<Urgency> {
        match split_command(line).0 {
            "isready" if self.is_searching(desk) && !desk.is_counting() => {
                desk.say(UciMessage::ReadyOk);
                None
            }
            "go" | "ucinewgame" => Some(Urgency::Displace),
            "stop" => Some(Urgency::Stop),
            "quit" => Some(Urgency::Abandon),
            _ => Some(Urgency::None),
        }
    }

    fn steer(&mut self, desk: &mut Desk, inbox: &Inbox) {
        let is_displaced = self.is_open_ended() && (inbox.has(Urgency::Displace) || inbox.has_ended);
        if is_displaced || inbox.has(Urgency::Stop) || inbox.has(Urgency::Abandon) || inbox.is_overdue {
            desk.stop();
            (self.is_infinite, self.is_pondering) = (false, false);
            self.release(desk);
        }
    }

    fn must_wait(&self, desk: &Desk, line: &str) -> bool {
        self.is_searching(desk) && ["go", "ucinewgame", "setoption", "quit"].contains(&split_command(line).0)
    }

    fn obey(&mut self, desk: &mut Desk, line: &str) {
        if let Err(reason) = self.try_to_obey(desk, line) {
            complain(desk, &reason);
        }
    }

    fn refuse(&mut self, desk: &mut Desk, command: &str, reason: &str) {
        if command == "position" {
            desk.engine.go_astray();
        }
        complain(desk, &anyhow!("'{command}' is refused: {reason}"));
    }

    fn report(&mut self, desk: &mut Desk, report: Report) {
        desk.say(output::info(&report));
        report.odds().into_iter().for_each(|odds| desk.say(format!("info string {odds}")));
    }

    fn conclude(&mut self, desk: &mut Desk, verdict: Verdict) {
        self.held = Some(verdict);
        self.release(desk);
    }
}

impl Uci {
    fn is_open_ended(&self) -> bool {
        self.is_infinite || self.is_pondering
    }

    fn is_searching(&self, desk: &Desk) -> bool {
        desk.is_busy() || self.held.is_some()
    }

    fn release(&mut self, desk: &mut Desk) {
        if !self.is_open_ended()
            && let Some(verdict) = self.held.take()
        {
            desk.say(output::best_move(&verdict));
        }
    }

    /// vampirc-uci reads the simple commands. It would drop a variant's moves and some limits without a word.
    fn try_to_obey(&mut self, desk: &mut Desk, line: &str) -> Result<()> {
        match split_command(line) {
            ("position", rest) => set_position(&mut desk.engine, rest)?,
            ("go", rest) => self.go(desk, rest)?,
            (
                "uci" | "isready" | "ucinewgame" | "setoption" | "stop" | "ponderhit" | "debug" | "register" | "quit",
                _,
            ) => {
                self.obey_simple(desk, line)?;
            }
            (command, _) if extensions::is_command(command) => match extensions::obey(&mut desk.engine, line)? {
                Reply::Nothing => {}
                Reply::Text(text) => desk.reply(&text),
                Reply::Drawn(action) => desk.say(format!("info string chance played {action}")),
            },
            (command, _) => bail!("'{command}' is no command: 'help' lists them"),
        }
        Ok(())
    }

    fn obey_simple(&mut self, desk: &mut Desk, line: &str) -> Result<()> {
        ensure!(
            line.len() <= LONGEST_SIMPLE_LINE,
            "'{}' may have at most {LONGEST_SIMPLE_LINE} letters",
            split_command(line).0
        );
        match parse_one(line) {
            UciMessage::Uci => output::greeting().into_iter().for_each(|message| desk.say(message)),
            UciMessage::IsReady => desk.say(UciMessage::ReadyOk),
            UciMessage::UciNewGame => desk.engine.new_game(),
            UciMessage::SetOption { name, value } => desk.engine.set_option(&name, &value.unwrap_or_default())?,
            UciMessage::PonderHit => {
                self.is_pondering = false;
                desk.stop_pondering();
                self.release(desk);
            }
            UciMessage::Quit => desk.is_closed = true,
            UciMessage::Stop | UciMessage::Debug(_) | UciMessage::Register { .. } => {}
            _ if line.starts_with("setoption") => {
                bail!("'{line}' is not of the form 'setoption name NAME value VALUE'")
            }
            _ => bail!("'{line}' lacks a word that UCI asks for"),
        }
        Ok(())
    }

    fn go(&mut self, desk: &mut Desk, words: &str) -> Result<()> {
        if let ("perft", depth) = split_command(words) {
            return desk.count(depth);
        }
        let order = go::Order::read(words, desk.engine.record());
        if desk.engine.record().awaits_unseen() {
            complain(desk, &anyhow!("'go' is for the side whose list this is, and it is the other's turn"));
        } else if let Some(fault) = &order.fault {
            complain(desk, fault);
        }
        (self.is_infinite, self.is_pondering) = (order.is_infinite, order.is_pondering);
        let task = desk.engine.task(order.limits, order.only);
        desk.search(task, order.is_pondering);
        Ok(())
    }
}

fn complain(desk: &mut Desk, reason: &anyhow::Error) {
    desk.say(format!("info string error: {reason:#}"));
}

fn set_position(engine: &mut Engine, words: &str) -> Result<()> {
    let padded = format!("{words} ");
    let (start, actions) = padded.split_once(" moves ").unwrap_or((words, ""));
    let fault = match split_command(start) {
        ("startpos", "") => return engine.set_position(None, &split_actions(actions)),
        ("fen", fen) => return engine.set_position(Some(fen), &split_actions(actions)),
        ("startpos", rest) => format!("'{}' follows 'startpos' where 'moves' should", split_command(rest).0),
        ("", _) => "'position' needs 'startpos' or 'fen'".into(),
        (other, _) => format!("'{other}' follows 'position' where 'startpos' or 'fen' should"),
    };
    engine.go_astray();
    bail!(fault)
}
