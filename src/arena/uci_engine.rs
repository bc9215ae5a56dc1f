//! Another program as a player, spoken to in UCI.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::player::{MoveReply, MoveRequest, Player};
use super::process::{MAX_QUEUED_LINES, Process, START_TIMEOUT};
use crate::engine::{Entry, GAME_OPTIONS, Prospect, Record, Settings, VARIANT_PATH, loaded_files, split_actions};

const CHESS960: &str = "UCI_Chess960";

pub struct UciEngine {
    command: String,
    game: &'static Entry,
    options: Vec<(String, String)>,
    /// None after a fault, until the next game starts it again.
    connection: Option<Connection>,
}

impl UciEngine {
    pub fn start(command: &str, game: &'static Entry, options: Vec<(String, String)>) -> Result<UciEngine> {
        let mut engine = UciEngine { command: command.into(), game, options, connection: None };
        engine.connection = Some(engine.launch()?);
        Ok(engine)
    }

    fn launch(&self) -> Result<Connection> {
        let handshake = || {
            let connection = Connection::open(&self.command)?;
            connection.choose_game(self.game)?;
            for (name, value) in &self.options {
                ensure!(connection.option(name).is_some(), "it has no option '{name}'");
                connection.set_option(name, value);
            }
            Ok(connection)
        };
        handshake().with_context(|| format!("the engine '{}' cannot play", self.command))
    }
}

impl Player for UciEngine {
    fn new_game(&mut self, seed: u64, is_chess960: bool) -> Result<()> {
        let has_own_seed = self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        // The game or an option may have set UCI_Chess960 for good. Otherwise each opening decides.
        let option_is_on = |(name, value): &(String, String)| {
            name.eq_ignore_ascii_case(CHESS960) && (value.eq_ignore_ascii_case("true") || value == "1")
        };
        let follows_opening = !is_shuffled(self.game) && !self.options.iter().any(option_is_on);
        let prepare = |mut connection: Connection| {
            if follows_opening && std::mem::replace(&mut connection.is_chess960, is_chess960) != is_chess960 {
                let refusal = || format!("the engine '{}' cannot play the book's Chess960 positions", self.command);
                connection
                    .option(CHESS960)
                    .with_context(|| format!("it has no option '{CHESS960}'"))
                    .with_context(refusal)?;
                connection.set_option(CHESS960, &is_chess960.to_string());
            }
            if !has_own_seed && connection.option("Seed").is_some() {
                connection.set_option("Seed", &seed.to_string());
            }
            connection.ask("ucinewgame\nisready", "readyok", START_TIMEOUT, &mut |_| {}).map(|_| connection)
        };
        let running = self.connection.take().and_then(|connection| prepare(connection).ok());
        self.connection = Some(running.map_or_else(|| self.launch().and_then(prepare), Ok)?);
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest, _: &(dyn Record + 'static)) -> Result<MoveReply> {
        let (connection, mut reply) = (self.connection.take().context("it is not running")?, MoveReply::default());
        let start = request.fen.map_or("startpos".into(), |fen| format!("fen {fen}"));
        let moves =
            if request.actions.is_empty() { String::new() } else { format!(" moves {}", request.actions.join(" ")) };
        let commands = format!("position {start}{moves}\n{}", go(request));
        let line = connection.ask(&commands, "bestmove", request.timeout, &mut |line| read_info(line, &mut reply))?;
        self.connection = Some(connection);
        reply.actions =
            split_actions(line.split_whitespace().nth(1).unwrap_or_default()).into_iter().map(Into::into).collect();
        Ok(reply)
    }
}

fn is_shuffled(game: &'static Entry) -> bool {
    Settings::from(game).open().layout().is_some_and(|layout| layout.is_shuffled)
}

fn go(request: &MoveRequest) -> String {
    let mut line = String::from("go");
    for (side, clock) in ["w", "b"].into_iter().zip(request.clocks).filter_map(|(side, clock)| Some((side, clock?))) {
        line +=
            &format!(" {side}time {} {side}inc {}", clock.remaining.as_millis().max(1), clock.increment.as_millis());
    }
    line.extend(request.limits.clock.and_then(|clock| clock.moves_to_go).map(|moves| format!(" movestogo {moves}")));
    line.extend(request.limits.move_time.map(|time| format!(" movetime {}", time.as_millis().max(1))));
    line.extend(request.limits.nodes.map(|nodes| format!(" nodes {nodes}")));
    line.extend(request.limits.depth.map(|depth| format!(" depth {depth}")));
    line
}

fn read_info(line: &str, reply: &mut MoveReply) {
    let value = |key| {
        line.split_whitespace()
            .take_while(|&word| word != "string")
            .skip_while(|&word| word != key)
            .nth(1)?
            .parse::<i32>()
            .ok()
    };
    let score = value("cp").map(Prospect::Centipawns).or_else(|| value("mate").map(Prospect::Mate));
    let is_bound = line.split_whitespace().any(|word| word == "lowerbound" || word == "upperbound");
    if line.starts_with("info") && score.is_some() && !is_bound && value("multipv").is_none_or(|rank| rank == 1) {
        (reply.score, reply.depth) = (score, value("depth").unwrap_or(0));
    }
}

struct Connection {
    process: Process,
    lines: Receiver<Option<String>>,
    /// Its `option` lines, in lower case.
    options: Vec<String>,
    /// Whether UCI_Chess960 was turned on for an opening.
    is_chess960: bool,
}

impl Connection {
    fn open(command: &str) -> Result<Connection> {
        let ((sender, lines), mut options) = (mpsc::sync_channel(MAX_QUEUED_LINES), Vec::new());
        let process = Process::spawn(command, move |line| sender.send(line).is_ok())?;
        let connection = Connection { process, lines, options: Vec::new(), is_chess960: false };
        connection.ask("uci", "uciok", START_TIMEOUT, &mut |line| {
            options.extend((line.starts_with("option ") && options.len() < 1000).then(|| line.to_lowercase() + " "));
        })?;
        Ok(Connection { options, ..connection })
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
        if game.is_from_file() {
            ensure!(
                self.option(VARIANT_PATH).is_some(),
                "it has no option '{VARIANT_PATH}' to be told of '{}'",
                game.name
            );
            self.set_option(VARIANT_PATH, &std::env::join_paths(loaded_files())?.to_string_lossy());
        }
        // An engine lists neither the games of a file that it has yet to read, nor combinations.
        if game.is_from_file() || game.name.contains('+') && game.name.split('+').all(|part| is_offered(&part)) {
            self.set_option(GAME_OPTIONS[0], game.name);
            return Ok(());
        }
        match [game.name].into_iter().chain(game.aliases.iter().copied()).find(is_offered) {
            _ if is_shuffled(game) && self.option(CHESS960).is_some() => self.set_option(CHESS960, "true"),
            Some(name) => self.set_option(GAME_OPTIONS[0], name),
            None => ensure!(game == Entry::chess(), "it does not offer '{}'", game.name),
        }
        Ok(())
    }

    /// Sends commands, shows each line to `on_line`, and returns the one that starts with `last`.
    fn ask(&self, commands: &str, last: &str, timeout: Duration, on_line: &mut dyn FnMut(&str)) -> Result<String> {
        self.process.send(commands);
        let deadline = Instant::now() + timeout;
        while let Some(Ok(line)) =
            deadline.checked_duration_since(Instant::now()).map(|left| self.lines.recv_timeout(left))
        {
            let line = line.context("it has exited")?;
            if line.split_whitespace().next() == Some(last) {
                return Ok(line);
            }
            on_line(&line);
        }
        bail!("it did not answer in time")
    }
}
