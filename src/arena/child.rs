//! Another program as a player, spoken to in UCI.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::player::{Player, Prompt};
use crate::engine::{Entry, GAME_OPTIONS, Record, Settings, split_actions};

/// The time to answer `uci` or `isready`.
const START_TIME: Duration = Duration::from_secs(20);
/// With these two bounds a flood of output fills no memory.
const LONGEST_LINE: u64 = 1 << 16;
const WAITING_LINES: usize = 256;

pub struct UciChild {
    command: String,
    game: &'static Entry,
    options: Vec<(String, String)>,
    /// None after a fault, until the next game starts it again.
    process: Option<Process>,
}

impl UciChild {
    pub fn start(command: &str, game: &'static Entry, options: Vec<(String, String)>) -> Result<UciChild> {
        let mut child = UciChild { command: command.into(), game, options, process: None };
        child.process = Some(child.launch()?);
        Ok(child)
    }

    fn launch(&self) -> Result<Process> {
        let shake_hands = || {
            let mut process = Process::spawn(&self.command)?;
            process.greet()?;
            process.choose_game(self.game)?;
            for (name, value) in &self.options {
                ensure!(process.option(name).is_some(), "it has no option '{name}'");
                process.set_option(name, value)?;
            }
            Ok(process)
        };
        shake_hands().with_context(|| format!("the engine '{}' cannot play", self.command))
    }
}

impl Player for UciChild {
    fn new_game(&mut self, seed: u64) -> Result<()> {
        let has_own_seed = self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        let prepare = |mut process: Process| {
            if !has_own_seed && process.option("Seed").is_some() {
                process.set_option("Seed", &seed.to_string())?;
            }
            process.send("ucinewgame\nisready")?;
            process.await_line("readyok", START_TIME).map(|_| process)
        };
        let running = self.process.take().and_then(|process| prepare(process).ok());
        self.process = Some(running.map_or_else(|| self.launch().and_then(prepare), Ok)?);
        Ok(())
    }

    fn choose(&mut self, prompt: &Prompt, _: &(dyn Record + 'static)) -> Result<Vec<String>> {
        let mut process = self.process.take().context("it is not running")?;
        let start = prompt.fen.map_or("startpos".into(), |fen| format!("fen {fen}"));
        let moves =
            if prompt.actions.is_empty() { String::new() } else { format!(" moves {}", prompt.actions.join(" ")) };
        process.send(&format!("position {start}{moves}\n{}", go(prompt)))?;
        let answer = process.await_line("bestmove", prompt.patience)?;
        self.process = Some(process);
        Ok(split_actions(answer.split_whitespace().nth(1).unwrap_or_default()).into_iter().map(Into::into).collect())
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

struct Process {
    child: Child,
    lines: Receiver<String>,
    /// Its `option` lines, in lower case.
    options: Vec<String>,
}

impl Process {
    fn spawn(command: &str) -> Result<Process> {
        let words = shlex::split(command).context("its command has an unclosed quote")?;
        let (program, arguments) = words.split_first().context("its command is empty")?;
        let mut child = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (output, (sender, lines)) =
            (child.stdout.take().context("it has no output")?, mpsc::sync_channel(WAITING_LINES));
        std::thread::spawn(move || forward(output, &sender));
        Ok(Process { child, lines, options: Vec::new() })
    }

    fn greet(&mut self) -> Result<()> {
        self.send("uci")?;
        let deadline = Instant::now() + START_TIME;
        loop {
            match self.next_line(deadline)?.to_lowercase() {
                line if line == "uciok" => return Ok(()),
                line if line.starts_with("option ") && self.options.len() < 1000 => self.options.push(line + " "),
                _ => {}
            }
        }
    }

    fn option(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|line| line.starts_with(&format!("option name {} type ", name.to_lowercase())))
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        self.send(&format!("setoption name {name} value {value}"))
    }

    fn choose_game(&mut self, game: &'static Entry) -> Result<()> {
        let is_offered =
            |name: &&str| self.option(GAME_OPTIONS[0]).is_some_and(|line| line.contains(&format!(" var {name} ")));
        let is_shuffled =
            Settings { game, ..Settings::default() }.open().layout().is_some_and(|layout| layout.is_shuffled);
        match [game.name].into_iter().chain(game.aliases.iter().copied()).find(is_offered) {
            _ if is_shuffled && self.option("UCI_Chess960").is_some() => self.set_option("UCI_Chess960", "true"),
            Some(name) => self.set_option(GAME_OPTIONS[0], name),
            None if game == Settings::default().game => Ok(()),
            None => bail!("it does not offer '{}'", game.name),
        }
    }

    fn send(&mut self, text: &str) -> Result<()> {
        log::debug!("{} < {text}", self.child.id());
        let input = self.child.stdin.as_mut().context("it has no input")?;
        input.write_all(format!("{text}\n").as_bytes()).map_err(|_| anyhow!("it has exited"))
    }

    fn next_line(&mut self, deadline: Instant) -> Result<String> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
        let line = left.and_then(|left| self.lines.recv_timeout(left)).map_err(|fault| match fault {
            RecvTimeoutError::Timeout => anyhow!("it did not answer in time"),
            RecvTimeoutError::Disconnected => anyhow!("it has exited"),
        })?;
        log::debug!("{} > {line}", self.child.id());
        Ok(line)
    }

    fn await_line(&mut self, first_word: &str, patience: Duration) -> Result<String> {
        let deadline = Instant::now() + patience;
        loop {
            let line = self.next_line(deadline)?;
            if line.split_whitespace().next() == Some(first_word) {
                return Ok(line);
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn forward(output: ChildStdout, lines: &SyncSender<String>) {
    let (mut output, mut bytes) = (BufReader::new(output), Vec::new());
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
        if lines.send(String::from_utf8_lossy(&bytes).trim().into()).is_err() {
            return;
        }
        bytes.clear();
    }
}
