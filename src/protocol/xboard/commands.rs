//! What each XBoard command changes.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::partner::Partner;
use super::person::Person;
use super::picture::Step;
use super::relay::{self, Relay};
use super::{HARMLESS, Mode, XBoard, notes, output, setup};
use crate::engine::{Colour, GAME_OPTIONS, SearchResult, Settings};
use crate::protocol::extensions::{self, Reply};
use crate::protocol::session::Session;
use crate::protocol::split_command;
use crate::xboard_names;

/// Cute Chess sends this before a position with Black to move, whether or not the game allows it.
const DUMMY_MOVE: &str = "b2b3";

impl XBoard {
    pub(super) fn try_to_obey(&mut self, session: &mut Session, line: &str) -> Result<()> {
        let (command, rest) = split_command(line);
        self.has_begun |= ["go", "playother", "lift"].contains(&command);
        match command {
            "protover" => output::features(&self.favourites).into_iter().for_each(|feature| session.say(feature)),
            "rejected" if rest == "highlight" => {
                self.is_gui_flexible = false;
                (self.relay.is_native, self.relay.needs_setup) = (true, false);
            }
            "ping" => session.say(format!("pong {rest}")),
            "quit" => session.is_closed = true,
            "new" => self.new_game(session)?,
            "variant" => self.choose_game(session, rest).inspect_err(|_| session.engine.go_astray())?,
            "edit" => {
                session.engine.go_astray();
                bail!("positions are set with setboard");
            }
            "exclude" | "include" => {
                let text = self.off_screen(rest);
                self.exclusions.change(session.engine.record(), command == "exclude", &text)?;
                self.plan.clear();
            }
            "setboard" => self.set_board(session, rest),
            "usermove" => self.take_move(session, rest),
            "holding" => hold(session, rest)?,
            "undo" | "remove" => {
                self.relay.take_back(session.engine.record_mut(), if command == "undo" { 1 } else { 2 })?;
                self.person.iter_mut().for_each(Person::forget_doubts);
                self.plan.clear();
                self.exclusions.clear();
            }

            "computer" => {
                self.person = None;
                session.engine.share_fate();
            }
            "lift" => {
                self.resume(session);
                self.person.iter().for_each(|person| person.lift(session, &self.relay, rest));
            }
            "answer" => self.take_answer(session, rest),
            "partner" => self.partner = (!rest.is_empty()).then(Partner::default),
            "ptell" => self.partner.iter_mut().for_each(|partner| partner.hear(rest)),

            "go" if split_command(rest).0 == "perft" => session.count(split_command(rest).1)?,
            "go" => self.mode = Mode::Playing(self.relay.side_to_move),
            "playother" => self.mode = Mode::Playing(!self.relay.side_to_move),
            "force" | "exit" => self.mode = Mode::Force,
            "result" => {
                log::info!("the game ended at {}", session.engine.record().fen().unwrap_or_default());
                self.mode = Mode::Force;
            }
            "analyze" => self.mode = Mode::Analysing,
            "post" | "nopost" => self.posts = command == "post",
            "hard" | "easy" => self.ponders = command == "hard",

            "level" | "st" | "sd" | "time" | "otim" => self.timing.set(command, rest, self.relay.moves_made())?,
            "memory" => session.engine.set_option("Hash", rest)?,
            "cores" => session.engine.set_option("Threads", rest)?,
            "option" => self.set_option(session, rest)?,

            "draw" if self.accepts_draw() => session.say("offer draw"),
            "hint" => self.hint(session),
            "bk" => session.say(" motley has no opening book.\n"),
            "." => self.last_report.iter().for_each(|report| session.say(output::progress(report))),
            "xboard" | "random" | "?" | "stop" | "white" | "black" => {}
            _ if HARMLESS.contains(&command) => {}
            _ if extensions::is_command(command) => self.extend(session, line)?,
            _ if rest.is_empty() && (Step::read(command).is_some() || command.starts_with("O-O")) => {
                self.take_move(session, command)
            }
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn new_game(&mut self, session: &mut Session) -> Result<()> {
        session.engine.set_option(GAME_OPTIONS[0], Settings::default().game.name)?;
        self.timing.new_game();
        self.person = Some(Person::default());
        self.forget_game(session);
        if self.mode != Mode::Analysing {
            self.mode = Mode::Playing(Colour::Black);
        }
        Ok(())
    }

    fn forget_game(&mut self, session: &Session) {
        self.relay = Relay::new(&session.engine, self.is_gui_flexible);
        self.timing.new_position();
        self.exclusions.clear();
        self.last_result = SearchResult::default();
        self.person = self.person.take().map(|_| Person::default());
        (self.plan, self.length_before_plan, self.has_begun) = Default::default();
    }

    fn choose_game(&mut self, session: &mut Session, name: &str) -> Result<()> {
        session.engine.set_option(GAME_OPTIONS[0], &xboard_names::plain(name))?;
        self.forget_game(session);
        if self.start.is_some() && self.relay.needs_setup {
            session.engine.set_position(self.start.as_deref(), &[""; 0])?;
            self.forget_game(session);
        }
        if let Some(layout) = session.engine.record().layout().filter(|_| self.relay.needs_setup) {
            setup::lines(&layout, &setup::plain_fen(&session.engine.record().fen()?))
                .into_iter()
                .for_each(|line| session.say(line));
            let legend = notes::legend(session.engine.record(), &session.engine.record().scene(Some(Colour::White))?);
            if self.tells_legend && !legend.is_empty() {
                session.say(notes::note(&self.on_screen(&legend.join(r"\n"))));
            }
        }
        Ok(())
    }

    fn set_option(&mut self, session: &mut Session, assignment: &str) -> Result<()> {
        let (name, value) = assignment.split_once('=').unwrap_or((assignment, ""));
        if GAME_OPTIONS.iter().any(|option| option.eq_ignore_ascii_case(name)) {
            return self.choose_game(session, value);
        } else if name == output::ASK_OPTION || name == output::ACTION_OPTION {
            self.take_answer(session, value);
            return Ok(());
        } else if name == output::START_OPTION {
            self.start = Some(value.trim().to_string()).filter(|fen| !fen.is_empty());
            return Ok(());
        } else if name == output::LEGEND_OPTION {
            self.tells_legend = value != "0";
            return Ok(());
        } else if name == output::MOVE_TIME_OPTION {
            let most = value.parse().ok().filter(|&most| most <= output::LONGEST_MOVE_TIME);
            let most = most.with_context(|| format!("expected milliseconds up to {}", output::LONGEST_MOVE_TIME))?;
            self.timing.most = (most > 0).then(|| Duration::from_millis(most));
            return Ok(());
        }
        let setup = session.engine.settings().setup;
        session.engine.set_option(name, value)?;
        if session.engine.settings().setup != setup {
            self.forget_game(session);
        }
        Ok(())
    }

    fn set_board(&mut self, session: &mut Session, fen: &str) {
        let start = self.start.clone().unwrap_or_else(|| session.engine.settings().open().fen().unwrap_or_default());
        let start = session.engine.record().layout().map_or(start.clone(), |layout| setup::showable(&layout, &start));
        let is_start = self.relay.needs_setup && setup::repeats(fen, &start);
        match session.engine.set_position(if is_start { self.start.as_deref() } else { Some(fen) }, &[""; 0]) {
            Ok(()) => self.forget_game(session),
            Err(reason) => session.say(format!("tellusererror Illegal position: {reason:#}")),
        }
    }

    fn take_move(&mut self, session: &mut Session, text: &str) {
        self.has_begun = true;
        if session.engine.is_astray() {
            session.say(format!("Illegal move (the position was refused): {text}"));
        } else if let Err(reason) = self.receive(session, text) {
            let reason = self.on_screen(&format!("{reason:#}")).replace(['(', ')'], "");
            let refusal = format!("Illegal move ({reason}): {text}");
            if text == DUMMY_MOVE && self.mode == Mode::Force && session.engine.record().length() == 0 {
                self.held_refusal = Some(refusal);
            } else {
                session.say(refusal);
            }
        }
    }

    /// The best move of the analysis, or else the reply that the last search expected, if that is still legal.
    fn hint(&self, session: &mut Session) {
        let record = session.engine.record();
        let action = match self.mode {
            Mode::Analysing => self
                .last_report
                .as_ref()
                .and_then(|report| record.commas().split(report.turns.first()?).first().copied()),
            _ => self.last_result.reply.first().map(String::as_str),
        };
        if let Some(action) = action.filter(|action| record.respell(action).is_ok()) {
            let text = self.on_screen(&relay::native_step(record, action).to_string());
            session.say(format!("Hint: {text}"));
        }
    }

    /// Without an action in it, or with a refused one, an answer brings the question back.
    fn take_answer(&mut self, session: &mut Session, answer: &str) {
        self.has_begun = true;
        let is_theirs = self.mode != Mode::Playing(session.engine.record().acting_side());
        if let Some(person) = self.person.as_mut().filter(|_| is_theirs) {
            person.has_asked = answer.is_empty();
            let taken = (!answer.is_empty())
                .then(|| person.take_answer(session.engine.record_mut(), &self.relay.numbering.read(answer)));
            self.preamble =
                taken.map_or(Some("It is your turn".into()), |taken| taken.err().map(|fault| format!("{fault:#}")));
        }
    }

    fn extend(&mut self, session: &mut Session, line: &str) -> Result<()> {
        let length = session.engine.record().length();
        match extensions::obey(&mut session.engine, line)? {
            Reply::Nothing => {}
            Reply::Text(text) => session.reply(&text),
            Reply::Drawn(_) => session.say(output::drawn(session.engine.record())),
        }
        if session.engine.record().length() != length {
            self.forget_game(session);
            self.relay.side_to_move = session.engine.record().acting_side();
            self.has_begun = true;
        }
        Ok(())
    }
}

/// Makes the hands what `holding [PN] [Q]` says, by arrivals if it can, since those keep the game's history.
fn hold(session: &mut Session, text: &str) -> Result<()> {
    let parts: Vec<&str> = text.split(['[', ']']).collect();
    let [_, white, _, black, _] = parts[..] else { bail!("both hands must be given, as in [PN] [Q]") };
    let wanted = white.to_ascii_uppercase() + &black.to_ascii_lowercase();
    let fen = session.engine.record().fen()?;
    let (board, rest) = fen.split_once('[').context("this game has no hands")?;
    let (held, fields) = rest.split_once(']').unwrap_or_default();
    let mut new: Vec<char> = wanted.chars().collect();
    let keeps_all =
        held.chars().all(|letter| new.iter().position(|&other| other == letter).map(|at| new.remove(at)).is_some());
    let arrivals: Vec<String> = new.iter().map(|letter| format!("hold:{letter}")).collect();
    if !keeps_all || session.engine.record_mut().act_all(&arrivals).is_err() {
        let fen = format!("{board}[{wanted}]{fields}");
        session.engine.record().restarted(Some(&fen))?;
        session.engine.set_position(Some(&fen), &[""; 0])?;
    }
    Ok(())
}
