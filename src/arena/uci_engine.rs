//! Another program as a player, spoken to in UCI.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::config::PlayerConfig;
use super::player::{MoveReply, MoveRequest, Player};
use super::process::START_TIMEOUT;
use super::uci_connection::{CHESS960, Connection, is_shuffled};
use crate::engine::{Entry, Prospect, Record};

pub struct UciEngine {
    config: PlayerConfig,
    game: &'static Entry,
    /// None after a fault, until the next game starts it again.
    connection: Option<Connection>,
    /// While it ponders: the game's actions if its guess is right.
    guessed: Option<Vec<String>>,
}

impl UciEngine {
    pub fn start(config: PlayerConfig, game: &'static Entry) -> Result<UciEngine> {
        let mut engine = UciEngine { config, game, connection: None, guessed: None };
        engine.connection = Some(engine.launch()?);
        Ok(engine)
    }

    fn launch(&self) -> Result<Connection> {
        let handshake = || {
            let connection = Connection::open(&self.config.command, self.config.folder.as_deref())?;
            connection.choose_game(self.game)?;
            let ponder = self.config.ponders.then(|| ("Ponder".into(), "true".into()));
            for (name, value) in ponder.iter().chain(&self.config.options) {
                ensure!(connection.option(name).is_some(), "it has no option '{name}'");
                connection.set_option(name, value);
            }
            Ok(connection)
        };
        handshake().with_context(|| format!("the engine '{}' cannot play", self.config.command))
    }

    /// The counts of `go perft`, by the first action as the engine spells it.
    pub fn divide(
        &self,
        fen: Option<&str>,
        actions: &[String],
        depth: u32,
        timeout: Duration,
    ) -> Result<Vec<(String, u64)>> {
        let dialogue = &self.connection.as_ref().context("it is not running")?.dialogue;
        dialogue.send(&format!("{}\ngo perft {depth}", position(fen, actions)));
        let (deadline, mut counts) = (Instant::now() + timeout, Vec::new());
        loop {
            let line = dialogue.line_before(deadline)?.context("it printed no 'Nodes searched' in time")?;
            ensure!(!line.starts_with("info string error"), "it says '{line}'");
            ensure!(!line.starts_with("bestmove"), "it does not know 'go perft'");
            if line.starts_with("Nodes searched") {
                return Ok(counts);
            }
            let words = line.rsplit_once(':').filter(|(action, _)| !action.trim().contains(' '));
            counts.extend(words.and_then(|(action, count)| Some((action.trim().into(), count.trim().parse().ok()?))));
        }
    }
}

impl Player for UciEngine {
    fn new_game(&mut self, seed: u64, is_chess960: bool) -> Result<()> {
        let has_own_seed = self.config.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        // The game or an option may have set UCI_Chess960 for good. Otherwise each opening decides.
        let option_is_on = |(name, value): &(String, String)| {
            name.eq_ignore_ascii_case(CHESS960) && (value.eq_ignore_ascii_case("true") || value == "1")
        };
        let follows_opening = !is_shuffled(self.game) && !self.config.options.iter().any(option_is_on);
        let prepare = |mut connection: Connection| {
            if follows_opening && std::mem::replace(&mut connection.is_chess960, is_chess960) != is_chess960 {
                let refusal =
                    || format!("the engine '{}' cannot play the book's Chess960 positions", self.config.command);
                connection
                    .option(CHESS960)
                    .with_context(|| format!("it has no option '{CHESS960}'"))
                    .with_context(refusal)?;
                connection.set_option(CHESS960, &is_chess960.to_string());
            }
            if !has_own_seed && connection.option("Seed").is_some() {
                connection.set_option("Seed", &seed.to_string());
            }
            connection.dialogue.ask("ucinewgame\nisready", "readyok", START_TIMEOUT, &mut |_| {}).map(|_| connection)
        };
        let running = self.connection.take().and_then(|connection| prepare(connection).ok());
        self.connection = Some(running.map_or_else(|| self.launch().and_then(prepare), Ok)?);
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest, record: &(dyn Record + 'static)) -> Result<MoveReply> {
        let start = Instant::now();
        let is_hit = self.guessed.take_if(|guessed| guessed == request.actions).is_some();
        self.rest();
        let (connection, mut reply) = (self.connection.take().context("it is not running")?, MoveReply::default());
        let commands = if is_hit {
            "ponderhit".into()
        } else {
            format!("{}\ngo{}", position(request.fen, request.actions), limits(request))
        };
        let line =
            connection.dialogue.ask(&commands, "bestmove", request.timeout, &mut |line| read_info(line, &mut reply))?;
        let turn = |index| {
            record.commas().split(line.split_whitespace().nth(index).unwrap_or_default()).into_iter().map(String::from)
        };
        reply.actions = turn(1).collect();
        if self.config.ponders && turn(2).eq(["ponder"]) && turn(3).next().is_some() {
            let guessed: Vec<String> = request.actions.iter().cloned().chain(turn(1)).chain(turn(3)).collect();
            let limits = limits(&request.after(start.elapsed()));
            connection.dialogue.send(&format!("{}\ngo ponder{limits}", position(request.fen, &guessed)));
            self.guessed = Some(guessed);
        }
        self.connection = Some(connection);
        Ok(reply)
    }

    fn rest(&mut self) {
        if self.guessed.take().is_some() {
            self.connection
                .take_if(|connection| connection.dialogue.ask("stop", "bestmove", START_TIMEOUT, &mut |_| {}).is_err());
        }
    }
}

fn position(fen: Option<&str>, actions: &[String]) -> String {
    let start = fen.map_or("startpos".into(), |fen| format!("fen {fen}"));
    if actions.is_empty() {
        format!("position {start}")
    } else {
        format!("position {start} moves {}", actions.join(" "))
    }
}

/// The words after `go`.
fn limits(request: &MoveRequest) -> String {
    let mut line = String::new();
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
