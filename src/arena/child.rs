//! Another program as a player, spoken to in UCI.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::player::{Answer, Player, Prompt};
use super::process::{Process, START_TIME, WAITING_LINES};
use crate::engine::{Entry, GAME_OPTIONS, Prospect, Record, Settings, split_actions};

pub struct UciChild {
    command: String,
    game: &'static Entry,
    options: Vec<(String, String)>,
    /// None after a fault, until the next game starts it again.
    session: Option<Session>,
}

impl UciChild {
    pub fn start(command: &str, game: &'static Entry, options: Vec<(String, String)>) -> Result<UciChild> {
        let mut child = UciChild { command: command.into(), game, options, session: None };
        child.session = Some(child.launch()?);
        Ok(child)
    }

    fn launch(&self) -> Result<Session> {
        let shake_hands = || {
            let session = Session::open(&self.command)?;
            session.choose_game(self.game)?;
            for (name, value) in &self.options {
                ensure!(session.option(name).is_some(), "it has no option '{name}'");
                session.set_option(name, value);
            }
            Ok(session)
        };
        shake_hands().with_context(|| format!("the engine '{}' cannot play", self.command))
    }
}

impl Player for UciChild {
    fn new_game(&mut self, seed: u64) -> Result<()> {
        let has_own_seed = self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        let prepare = |session: Session| {
            if !has_own_seed && session.option("Seed").is_some() {
                session.set_option("Seed", &seed.to_string());
            }
            session.ask("ucinewgame\nisready", "readyok", START_TIME, &mut |_| {}).map(|_| session)
        };
        let running = self.session.take().and_then(|session| prepare(session).ok());
        self.session = Some(running.map_or_else(|| self.launch().and_then(prepare), Ok)?);
        Ok(())
    }

    fn choose(&mut self, prompt: &Prompt, _: &(dyn Record + 'static)) -> Result<Answer> {
        let (session, mut answer) = (self.session.take().context("it is not running")?, Answer::default());
        let start = prompt.fen.map_or("startpos".into(), |fen| format!("fen {fen}"));
        let moves =
            if prompt.actions.is_empty() { String::new() } else { format!(" moves {}", prompt.actions.join(" ")) };
        let commands = format!("position {start}{moves}\n{}", go(prompt));
        let line = session.ask(&commands, "bestmove", prompt.patience, &mut |line| read_info(line, &mut answer))?;
        self.session = Some(session);
        answer.actions =
            split_actions(line.split_whitespace().nth(1).unwrap_or_default()).into_iter().map(Into::into).collect();
        Ok(answer)
    }
}

fn go(prompt: &Prompt) -> String {
    let mut line = String::from("go");
    for (side, clock) in ["w", "b"].into_iter().zip(prompt.clocks).filter_map(|(side, clock)| Some((side, clock?))) {
        line +=
            &format!(" {side}time {} {side}inc {}", clock.remaining.as_millis().max(1), clock.increment.as_millis());
    }
    line.extend(prompt.limits.move_time.map(|time| format!(" movetime {}", time.as_millis())));
    line.extend(prompt.limits.nodes.map(|nodes| format!(" nodes {nodes}")));
    line.extend(prompt.limits.depth.map(|depth| format!(" depth {depth}")));
    line
}

fn read_info(line: &str, answer: &mut Answer) {
    let value = |key| {
        line.split_whitespace()
            .take_while(|&word| word != "string")
            .skip_while(|&word| word != key)
            .nth(1)?
            .parse::<i32>()
            .ok()
    };
    let prospect = value("cp").map(Prospect::Centipawns).or_else(|| value("mate").map(Prospect::Mate));
    if prospect.is_some() && value("multipv").is_none_or(|rank| rank == 1) {
        (answer.prospect, answer.depth) = (prospect, value("depth").unwrap_or(0));
    }
}

struct Session {
    process: Process,
    lines: Receiver<Option<String>>,
    /// Its `option` lines, in lower case.
    options: Vec<String>,
}

impl Session {
    fn open(command: &str) -> Result<Session> {
        let ((sender, lines), mut options) = (mpsc::sync_channel(WAITING_LINES), Vec::new());
        let process = Process::spawn(command, move |line| sender.send(line).is_ok())?;
        let session = Session { process, lines, options: Vec::new() };
        session.ask("uci", "uciok", START_TIME, &mut |line| {
            options.extend((line.starts_with("option ") && options.len() < 1000).then(|| line.to_lowercase() + " "));
        })?;
        Ok(Session { options, ..session })
    }

    fn option(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|line| line.starts_with(&format!("option name {} type ", name.to_lowercase())))
    }

    fn set_option(&self, name: &str, value: &str) {
        self.process.send(&format!("setoption name {name} value {value}"));
    }

    fn choose_game(&self, game: &'static Entry) -> Result<()> {
        let is_offered =
            |name: &&str| self.option(GAME_OPTIONS[0]).is_some_and(|line| line.contains(&format!(" var {name} ")));
        let is_shuffled = Settings::from(game).open().layout().is_some_and(|layout| layout.is_shuffled);
        match [game.name].into_iter().chain(game.aliases.iter().copied()).find(is_offered) {
            _ if is_shuffled && self.option("UCI_Chess960").is_some() => self.set_option("UCI_Chess960", "true"),
            Some(name) => self.set_option(GAME_OPTIONS[0], name),
            None => ensure!(game == Settings::default().game, "it does not offer '{}'", game.name),
        }
        Ok(())
    }

    /// Sends commands, shows each line to `note`, and returns the one that starts with `last`.
    fn ask(&self, commands: &str, last: &str, patience: Duration, note: &mut dyn FnMut(&str)) -> Result<String> {
        self.process.send(commands);
        let deadline = Instant::now() + patience;
        while let Some(Ok(line)) =
            deadline.checked_duration_since(Instant::now()).map(|left| self.lines.recv_timeout(left))
        {
            let line = line.context("it has exited")?;
            if line.split_whitespace().next() == Some(last) {
                return Ok(line);
            }
            note(&line);
        }
        bail!("it did not answer in time")
    }
}
