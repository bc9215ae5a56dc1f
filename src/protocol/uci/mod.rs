//! The Universal Chess Interface.

mod genfens;
mod go;
mod output;
mod wdl;

use anyhow::{Context, Result, anyhow, bail, ensure};
use vampirc_uci::{UciMessage, parse_one};

use super::extensions::{self, Reply};
use super::inbox::{Inbox, Urgency};
use super::input::{single_spaced, split_word, words_with_rest};
use super::session::Session;
use super::{Dialect, split_command};
use crate::advice;
use crate::engine::{Control, Engine, Report, SearchResult, Settings, Task, VARIANT_PATH, bench, load_games_of_option};

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];
/// What OpenBench asks for.
const TOOLS: [&str; 2] = ["bench", "genfens"];
/// Room for any path. The parser needs some hundred bytes for each letter.
const LONGEST_SIMPLE_LINE: usize = 10_000;

#[derive(Default)]
pub struct Uci {
    /// While either is set, the search's answer is held back until the GUI asks for it.
    is_infinite: bool,
    is_pondering: bool,
    held: Option<SearchResult>,
    /// The `N` of the last `go mate N`.
    mate: Option<u32>,
    /// The running search's latest report of each rank.
    reports: Vec<Report>,
    shows_wdl: bool,
}

impl Dialect for Uci {
    fn tidy(&self, line: &str) -> String {
        // UCI has unknown words before a command ignored.
        let first = split_word(line);
        let is_ours = TOOLS.contains(&first.0) || extensions::is_command(first.0);
        let (command, rest) =
            words_with_rest(line).find(|(word, _)| !is_ours && COMMANDS.contains(word)).unwrap_or(first);
        let value =
            words_with_rest(rest).find(|(word, _)| command == "setoption" && word.eq_ignore_ascii_case("value"));
        let value = value.map_or("", |(_, value)| value);
        let words = single_spaced(&rest[..rest.len() - value.len()]);
        [command, &words, value].join(" ").trim_end().into()
    }

    fn triage(&mut self, session: &mut Session, line: &str) -> Option<Urgency> {
        match split_command(line).0 {
            "isready" if self.is_searching(session) && !session.is_counting() => {
                session.say(UciMessage::ReadyOk);
                None
            }
            "go" | "ucinewgame" | "bench" | "genfens" => Some(Urgency::Displace),
            "stop" => Some(Urgency::Stop),
            "ponderhit" => Some(Urgency::PonderHit),
            "quit" => Some(Urgency::Abandon),
            _ => Some(Urgency::None),
        }
    }

    fn steer(&mut self, session: &mut Session, inbox: &Inbox) {
        if self.is_pondering && inbox.has(Urgency::PonderHit) {
            self.is_pondering = false;
            session.stop_pondering();
            self.release(session);
        }
        let is_displaced = self.is_open_ended() && (inbox.has(Urgency::Displace) || inbox.has_ended);
        if is_displaced || inbox.has(Urgency::Stop) || inbox.has(Urgency::Abandon) || inbox.is_overdue {
            session.stop();
            self.is_infinite = false;
            self.is_pondering = false;
            self.release(session);
        }
    }

    fn must_wait(&self, session: &Session, line: &str) -> bool {
        let command = split_command(line).0;
        self.is_searching(session)
            && (["go", "ucinewgame", "setoption", "quit"].contains(&command) || TOOLS.contains(&command))
    }

    fn obey(&mut self, session: &mut Session, line: &str) {
        if let Err(reason) = self.try_to_obey(session, line) {
            complain(session, &reason);
        }
    }

    fn refuse(&mut self, session: &mut Session, command: &str, reason: &str) {
        if command == "position" {
            session.engine.go_astray();
        }
        complain(session, &anyhow!("'{command}' is refused: {reason}"));
    }

    fn report(&mut self, session: &mut Session, report: Report) {
        session.say(output::info(&report, self.shows_wdl));
        report.odds().into_iter().for_each(|odds| session.say(format!("info string {odds}")));
        self.reports.truncate(report.rank - 1);
        self.reports.push(report);
    }

    fn conclude(&mut self, session: &mut Session, result: SearchResult) {
        if let Some(moves) = self.mate.filter(|_| result.has_no_mate) {
            session.say(format!("info string no mate in {moves}"));
            // Scripts read the score from the line before `bestmove`.
            self.reports.iter().for_each(|report| session.say(output::info(report, self.shows_wdl)));
        }
        self.held = Some(result);
        self.release(session);
    }
}

impl Uci {
    fn is_open_ended(&self) -> bool {
        self.is_infinite || self.is_pondering
    }

    fn is_searching(&self, session: &Session) -> bool {
        session.is_busy() || self.held.is_some()
    }

    fn release(&mut self, session: &mut Session) {
        if !self.is_open_ended()
            && let Some(result) = self.held.take()
        {
            session.say(output::best_move(&result));
        }
    }

    /// vampirc-uci reads the simple commands. It would drop a variant's moves and some limits without a word.
    fn try_to_obey(&mut self, session: &mut Session, line: &str) -> Result<()> {
        match split_command(line) {
            ("position", rest) => set_position(&mut session.engine, rest)?,
            ("go", rest) => self.go(session, rest)?,
            ("genfens", rest) => genfens::start(session, rest)?,
            ("bench", "") => {
                let settings = *session.engine.settings();
                session.print_from(move |_, _| bench(settings).unwrap_or_else(|fault| output::error(&fault)));
            }
            ("bench", rest) => bail!("'{rest}' does not belong after 'bench'"),
            ("setoption" | "debug" | "register", _) => self.obey_simple(session, line)?,
            (command, _) if COMMANDS.contains(&command) => self.obey_simple(session, command)?,
            (command, _) if extensions::is_command(command) => match extensions::obey(&mut session.engine, line)? {
                Reply::Nothing => {}
                Reply::Text(text) => session.reply(&text),
                Reply::Drawn(action) => session.say(format!("info string chance played {action}")),
            },
            (command, _) => {
                match advice::nearest(command, COMMANDS.iter().chain(&TOOLS).chain(&extensions::COMMANDS)) {
                    Some(near) => bail!("'{command}' is no command: try '{near}', or 'help'"),
                    None => bail!("'{command}' is no command: 'help' lists them"),
                }
            }
        }
        Ok(())
    }

    fn obey_simple(&mut self, session: &mut Session, line: &str) -> Result<()> {
        ensure!(
            line.len() <= LONGEST_SIMPLE_LINE,
            "'{}' may have at most {LONGEST_SIMPLE_LINE} letters",
            split_command(line).0
        );
        // The parser would trim and cut a value.
        let (head, value) = match words_with_rest(line).find(|(word, _)| word.eq_ignore_ascii_case("value")) {
            Some((word, value)) => {
                (line[..line.len() - value.len()].trim_end().trim_end_matches(word).trim_end(), value)
            }
            None => (line, ""),
        };
        match parse_one(head) {
            UciMessage::Uci => output::greeting().into_iter().for_each(|message| session.say(message)),
            UciMessage::IsReady => session.say(UciMessage::ReadyOk),
            UciMessage::UciNewGame => session.engine.new_game(),
            UciMessage::SetOption { name, .. } if name.eq_ignore_ascii_case(VARIANT_PATH) => {
                load_games(session, value)?
            }
            UciMessage::SetOption { name, .. } => self.set_option(&mut session.engine, &name, value)?,
            UciMessage::Quit => session.is_closed = true,
            UciMessage::Stop | UciMessage::PonderHit | UciMessage::Debug(_) | UciMessage::Register { .. } => {}
            _ if line.starts_with("setoption") => {
                bail!("'{line}' is not of the form 'setoption name NAME value VALUE'")
            }
            _ => bail!("'{line}' lacks a word that UCI asks for"),
        }
        Ok(())
    }

    fn set_option(&mut self, engine: &mut Engine, name: &str, value: &str) -> Result<()> {
        if name.eq_ignore_ascii_case(output::CLEAR_HASH) {
            engine.clear_hash();
        } else if name.eq_ignore_ascii_case(output::SHOW_WDL) {
            let refusal = || format!("'{value}' is no value for {}: use true or false", output::SHOW_WDL);
            self.shows_wdl = Control::Check(false).read(&value.to_lowercase()).with_context(refusal)? == 1;
        } else {
            let own = [output::CLEAR_HASH, output::SHOW_WDL];
            let all = Settings::catalogue().into_iter().map(|setting| setting.name).chain(own);
            if let Some(near) = advice::nearest(name, all).filter(|near| own.contains(near)) {
                bail!("there is no option '{name}': try '{near}'");
            }
            engine.set_option(name, value)?;
        }
        Ok(())
    }

    fn go(&mut self, session: &mut Session, words: &str) -> Result<()> {
        if let ("perft", depth) = split_command(words) {
            return session.count(depth);
        }
        let order = go::Order::read(words, session.engine.record());
        if session.engine.record().awaits_unseen() {
            complain(session, &anyhow!("'go' is for the side whose list this is, and it is the other's turn"));
        } else if let Some(fault) = &order.fault {
            complain(session, fault);
        }
        self.is_infinite = order.is_infinite;
        self.is_pondering = order.is_pondering;
        let task = session.engine.task(order.limits, order.only);
        self.mate = order.limits.mate;
        if let Task::Decided(result) = &task
            && !session.engine.is_astray()
            && let Some(prospect) =
                session.engine.record().static_prospect(&result.actions, session.engine.settings().style_in_use())
        {
            session.say(output::unsearched(prospect, result.actions.is_empty(), self.shows_wdl));
        }
        session.search(task, order.is_pondering);
        Ok(())
    }
}

/// Reports each fault and note. Only `uci` lists the games: a client expects no `option` line at any other time.
fn load_games(session: &mut Session, paths: &str) -> Result<()> {
    let loaded = load_games_of_option(paths)?;
    loaded.faults.into_iter().for_each(|fault| complain(session, &fault.into()));
    loaded.notes.iter().for_each(|note| session.say(format!("info string {note}")));
    // With no further file to load, this only takes up any change to the game in use.
    session.engine.set_option(VARIANT_PATH, "")
}

fn complain(session: &mut Session, reason: &anyhow::Error) {
    session.first_refusal.get_or_insert_with(|| format!("{reason:#}"));
    session.say(output::error(reason));
}

fn set_position(engine: &mut Engine, words: &str) -> Result<()> {
    let padded = format!("{words} ");
    let (start, actions) = padded.split_once(" moves ").unwrap_or((words, ""));
    let fault = match split_command(start) {
        ("startpos", "") => return engine.set_position(None, &engine.record().commas().split(actions)),
        ("fen", fen) => return engine.set_position(Some(fen), &engine.record().commas().split(actions)),
        ("startpos", rest) => format!("'{}' follows 'startpos' where 'moves' should", split_command(rest).0),
        ("", _) => "'position' needs 'startpos' or 'fen'".into(),
        (other, _) => format!("'{other}' follows 'position' where 'startpos' or 'fen' should"),
    };
    engine.go_astray();
    bail!(fault)
}
