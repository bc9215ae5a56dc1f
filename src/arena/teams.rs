//! Runs one game on two boards. The four engines speak XBoard's protocol, and one that does not move is sitting.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use rand::prelude::*;

use super::config::Match;
use super::finished_game::{FinishedGame, comment, fingerprint};
use super::openings::Opening;
use super::process::{MAX_QUEUED_LINES, Process, START_TIMEOUT};
use super::{XBOARD_PREFIX, own_command};
use crate::engine::{Chair, Clock, Colour, Outcome, Partners};
use crate::xboard_names;

type Message = (Chair, Option<String>);

struct TeamGame {
    game: Partners,
    /// By [`Chair::index`]. The referee plays for `random`.
    engines: Vec<Option<Process>>,
    /// Whether each has been told to play.
    is_playing: [bool; 4],
    /// For each board, with their comments.
    actions: [Vec<(String, String)>; 2],
    plies: [usize; 2],
}

pub fn play(contest: &Match, number: u64, opening: &Opening) -> Result<FinishedGame> {
    let mut rng = contest.game_rng(number);
    let start = contest.settings.open().replayed(opening.fen.as_deref(), &opening.actions)?;
    let clock = contest.players[0].time_control.clock.context("two boards need a clock: add --tc")?;
    let (fen, (sender, lines)) = (start.fen()?, mpsc::sync_channel(MAX_QUEUED_LINES));
    let seat = |chair| seat(contest, number, chair, &fen, clock, (&sender, &lines));
    let engines = Chair::all().into_iter().map(seat).collect::<Result<_>>()?;
    let game = Partners::new(&*start.restarted(Some(&fen))?, clock)?;
    let mut team_game = TeamGame { game, engines, is_playing: [false; 4], actions: Default::default(), plies: [0; 2] };
    team_game.game.movers().into_iter().for_each(|chair| team_game.prompt(chair, None));
    let (outcome, fault) = loop {
        if let Some(outcome) = team_game.game.outcome() {
            break (outcome, None);
        } else if contest
            .adjudication
            .is_too_long(team_game.plies[0].max(team_game.plies[1]), team_game.actions.iter().map(Vec::len).sum())
        {
            break (Outcome::draw("length"), None);
        }
        let Some((chair, line)) = team_game.next_line(&lines, &mut rng) else { continue };
        let reason = if line.is_some() { "illegal-action" } else { "failure" };
        if let Err(fault) = line.context("it has exited").and_then(|line| team_game.on_line(chair, &line)) {
            let fault = format!("{} on board {}: {fault:#}", chair.colour, chair.board + 1);
            break (Outcome::win(!chair.team(), reason), Some(fault));
        }
    };
    let fingerprint = fingerprint(&fen, team_game.actions[0].iter().map(|(action, _)| action));
    Ok(FinishedGame { number, outcome, fault, fen: Some(fen), boards: team_game.actions.into(), fingerprint })
}

/// Starts a chair's engine, and waits until it is ready.
fn seat(
    contest: &Match,
    number: u64,
    chair: Chair,
    fen: &str,
    clock: Clock,
    (sender, lines): (&SyncSender<Message>, &Receiver<Message>),
) -> Result<Option<Process>> {
    let player = &contest.players[Match::seat(number, chair.team())];
    let command = match [&player.command, &player.partner][chair.board].as_str() {
        "random" => return Ok(None),
        "motley" => own_command()?,
        other => other.strip_prefix(XBOARD_PREFIX).unwrap_or(other).into(),
    };
    let (sender, deadline) = (sender.clone(), Instant::now() + START_TIMEOUT);
    let handshake = || {
        let engine =
            Process::spawn(&command, player.folder.as_deref(), move |line| sender.send((chair, line)).is_ok())?;
        engine.send("xboard\nprotover 2");
        contest
            .options
            .iter()
            .chain(&player.options)
            .for_each(|(name, value)| engine.send(&format!("option {name}={value}")));
        let (base, name) = (clock.remaining.as_secs(), xboard_names::of(contest.settings.game));
        let level = format!("level 0 {}:{:02} {}", base / 60, base % 60, clock.increment.as_secs_f64());
        engine.send(&format!(
            "new\nvariant {name}\nforce\neasy\ncomputer\npartner partner\n{level}\nsetboard {fen}\nping 1"
        ));
        loop {
            let left = deadline.checked_duration_since(Instant::now());
            match left.and_then(|left| lines.recv_timeout(left).ok()).context("it did not answer 'ping' in time")? {
                (speaker, None) if speaker == chair => bail!("it has exited"),
                (speaker, Some(line)) if speaker == chair && line == "pong 1" => return Ok(Some(engine)),
                (speaker, Some(line)) if speaker == chair && line.contains("variants=") => {
                    ensure!(line.split(['"', ',']).any(|listed| listed == name), "it does not offer '{name}'");
                }
                _ => {}
            }
        }
    };
    handshake().with_context(|| format!("the engine '{command}' cannot play"))
}

impl TeamGame {
    /// None if a flag falls first.
    fn next_line(&self, lines: &Receiver<Message>, rng: &mut StdRng) -> Option<Message> {
        let movers = self.game.movers();
        let random_move =
            |&chair: &Chair| Some((chair, Some(format!("move {}", self.game.boards[chair.board].draw_lot(rng)?))));
        let drawn = movers.iter().filter(|chair| self.engines[chair.index()].is_none()).find_map(random_move);
        drawn.or_else(|| lines.recv_timeout(self.game.time_left(movers[0]).min(self.game.time_left(movers[1]))).ok())
    }

    fn send(&self, chair: Chair, text: &str) {
        self.engines[chair.index()].iter().for_each(|engine| engine.send(text));
    }

    fn on_line(&mut self, chair: Chair, line: &str) -> Result<()> {
        if let Some(message) = line.strip_prefix("tellics ptell ") {
            self.send(chair.partner(), &format!("ptell {message}"));
        } else if let Some(text) = line.strip_prefix("move ") {
            ensure!(self.game.movers().contains(&chair), "'{text}' comes out of turn");
            let (spelling, passed) = self.game.play(chair.board, text)?;
            let clock = comment(chair.colour, None, 0, Some(self.game.time_left(chair)));
            self.actions[chair.board].push((spelling.clone(), clock));
            self.plies[chair.board] += 1;
            self.show_hands(chair, "");
            self.prompt(chair.opponent(), Some(&spelling));
            if let Some(letter) = passed {
                self.actions[1 - chair.board].push((format!("hold:{letter}"), String::new()));
                let news = format!(" {}{}", ["W", "B"][Colour::of_case(letter)], letter.to_ascii_uppercase());
                [chair.partner(), chair.partner().opponent()]
                    .into_iter()
                    .for_each(|chair| self.show_hands(chair, &news));
            }
        }
        Ok(())
    }

    /// The clocks go with it, since a player who is waiting for a piece has no other way to see them.
    fn show_hands(&self, chair: Chair, news: &str) {
        let hands = self.game.boards[chair.board].scene(None).ok().and_then(|scene| scene.hands);
        let [white, black] = hands.unwrap_or_default();
        self.show_clocks(chair);
        self.send(chair, &format!("holding [{white}] [{}]{news}", black.to_uppercase()));
    }

    fn show_clocks(&self, chair: Chair) {
        let [own, other] = [chair, chair.opponent()].map(|chair| self.game.time_left(chair).as_millis() / 10);
        self.send(chair, &format!("time {own}\notim {other}"));
    }

    fn prompt(&mut self, chair: Chair, last_move: Option<&str>) {
        self.show_clocks(chair);
        last_move.into_iter().for_each(|text| self.send(chair, &format!("usermove {text}")));
        if !std::mem::replace(&mut self.is_playing[chair.index()], true) {
            self.send(chair, "go");
        }
    }
}
