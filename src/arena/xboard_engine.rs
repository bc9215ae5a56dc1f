//! Another program as a player, spoken to in XBoard's protocol.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::config::PlayerConfig;
use super::player::{MoveReply, MoveRequest, Player};
use super::process::{Dialogue, START_TIMEOUT};
use super::xboard_features::Features;
use crate::engine::{Actor, Colour, Entry, Prospect, Record, Settings, Spot};
use crate::xboard_names;

/// A mate in N moves is this much more than N.
const MATE: i32 = 100_000;
/// Stands for no limit to the time.
const AGES: Duration = Duration::from_secs(36_000);

pub struct XboardEngine {
    config: PlayerConfig,
    game: &'static Entry,
    /// Each game gets a new process, since old engines keep state that `new` should clear.
    running: Option<Running>,
}

struct Running {
    dialogue: Dialogue,
    features: Features,
    /// How many of the game's actions it knows, once it has been set up.
    known: Option<usize>,
}

impl XboardEngine {
    pub fn start(config: PlayerConfig, settings: &Settings) -> Result<XboardEngine> {
        let engine = XboardEngine { config, game: settings.game, running: None };
        let check = || {
            ensure!(
                engine.config.time_control.limits.nodes.is_none(),
                "the protocol has no limit in nodes: use a time or a depth"
            );
            ensure!(
                has_plain_turns(settings),
                "{} has more to a turn than one move, which takes UCI",
                settings.game.name
            );
            Ok(())
        };
        check().with_context(|| engine.refusal())?;
        Ok(engine)
    }

    fn refusal(&self) -> String {
        format!("the engine '{}' cannot play", self.config.command)
    }

    fn launch(&self, is_chess960: bool) -> Result<Running> {
        let dialogue = Dialogue::open(&self.config.command, self.config.folder.as_deref())?;
        let features = Features::negotiate(&dialogue)?;
        let names = match self.game == Entry::chess() {
            true => vec![if is_chess960 { "fischerandom" } else { "normal" }.into()],
            false => [xboard_names::of(self.game), self.game.name.into()]
                .into_iter()
                .chain(self.game.aliases.iter().map(|&alias| alias.into()))
                .collect(),
        };
        let variant = names.iter().find_map(|name| features.variant(name));
        let variant = variant.with_context(|| format!("it does not offer '{}'", names[0]))?;
        for (name, value) in self.config.options.iter().filter(|(name, _)| !name.eq_ignore_ascii_case("UCI_Chess960")) {
            dialogue.send(&features.setting(name, value).with_context(|| format!("it has no option '{name}'"))?);
        }
        dialogue.send("new");
        if variant != "normal" {
            dialogue.send(&format!("variant {variant}"));
        }
        dialogue.send(&format!(
            "force\npost\nhard\n{}{}",
            if self.config.ponders { "" } else { "easy\n" },
            self.level()
        ));
        if features.is_on("ping") {
            dialogue.ask("ping 1", "pong", START_TIMEOUT, &mut |_| {})?;
        }
        Ok(Running { dialogue, features, known: None })
    }

    /// `st` takes only whole seconds, so a time for each move is a period of one move, whose clock is then set.
    fn level(&self) -> String {
        let control = self.config.time_control;
        let (moves, time, increment) = match control.clock {
            Some(clock) => (clock.moves_to_go.unwrap_or(0), clock.remaining, clock.increment),
            None => (1, control.limits.move_time.unwrap_or(AGES), Duration::ZERO),
        };
        let seconds = time.as_secs().max(1);
        let level = format!("level {moves} {}:{:02} {}", seconds / 60, seconds % 60, increment.as_secs_f64());
        control.limits.depth.into_iter().fold(level, |level, depth| format!("{level}\nsd {depth}"))
    }
}

fn has_plain_turns(settings: &Settings) -> bool {
    let mut record = settings.open();
    let is_open = record.layout().is_some() && !record.has_secrets();
    let mut passes_turn = |_| {
        let (side, is_chance) = (record.side(), record.actor() == Some(Actor::Chance));
        let is_played = record.actions().first().is_some_and(|action| record.act(action).is_ok());
        !is_chance && (!is_played || record.side() != side)
    };
    is_open && (0..4).all(&mut passes_turn)
}

impl Player for XboardEngine {
    fn new_game(&mut self, _: u64, is_chess960: bool) -> Result<()> {
        self.running = Some(self.launch(is_chess960).with_context(|| self.refusal())?);
        Ok(())
    }

    fn choose(&mut self, request: &MoveRequest, record: &(dyn Record + 'static)) -> Result<MoveReply> {
        let mut running = self.running.take().context("it is not running")?;
        running.prompt(request, record)?;
        let (deadline, mut reply) = (Instant::now() + request.timeout, MoveReply::default());
        while reply.actions.is_empty() && !reply.resigns {
            let line = running.dialogue.line_before(deadline)?.context("it did not answer in time")?;
            read_line(&line, request.side, record, &mut reply)?;
        }
        running.known = Some(request.actions.len() + 1);
        self.running = Some(running);
        Ok(reply)
    }

    fn rest(&mut self) {
        self.running = None;
    }
}

impl Running {
    /// Tells the engine what it does not know yet, and has it move.
    fn prompt(&self, request: &MoveRequest, record: &(dyn Record + 'static)) -> Result<()> {
        let prefix = if self.features.is_on("usermove") { "usermove " } else { "" };
        let mut lines = Vec::new();
        if let (None, Some(fen)) = (self.known, request.fen) {
            lines.push(if self.features.is_on("setboard") {
                format!("setboard {fen}")
            } else {
                edit(&*record.earlier(0), prefix)?
            });
        }
        let centiseconds = |side: Colour| {
            let time = request.clocks[side].map(|clock| clock.remaining).or(request.limits.move_time);
            (time.unwrap_or(AGES).as_millis() / 10).max(1)
        };
        if !self.features.is_off("time") {
            lines.push(format!("time {}\notim {}", centiseconds(request.side), centiseconds(!request.side)));
        }
        // An engine that has played answers one move by itself, and keeps what it has pondered.
        let known = self.known.unwrap_or(0);
        let is_answer = self.known.is_some() && request.actions.len() == known + 1;
        lines.extend((!is_answer).then(|| "force".into()));
        for (index, action) in request.actions.iter().enumerate().skip(known) {
            lines.push(format!("{prefix}{}", outgoing(&*record.earlier(index), action)));
        }
        lines.extend((!is_answer).then(|| "go".into()));
        self.dialogue.send(&lines.join("\n"));
        Ok(())
    }
}

/// The older way to set up a position. It keeps the side to move, so a move first hands Black the turn.
fn edit(start: &(dyn Record + 'static), prefix: &str) -> Result<String> {
    let mut lines = Vec::new();
    if start.side() == Colour::Black {
        let usual = start.restarted(None)?;
        lines.extend(usual.actions().first().map(|action| format!("{prefix}{}", outgoing(&*usual, action))));
    }
    lines.push("edit\n#".into());
    let rows = start.scene(None)?.rows;
    for (colour, end) in Colour::BOTH.into_iter().zip(["c", "."]) {
        for (rank, row) in rows.iter().enumerate() {
            for (file, cell) in row.iter().enumerate() {
                let letter = cell.piece.filter(|&letter| Colour::of_case(letter) == colour);
                let square = renumbered(start, &Spot { file, rank }.to_string(), -1);
                lines.extend(letter.map(|letter| format!("{}{square}", letter.to_ascii_uppercase())));
            }
        }
        lines.push(end.into());
    }
    Ok(lines.join("\n"))
}

fn outgoing(before: &(dyn Record + 'static), action: &str) -> String {
    let is_shuffled = before.layout().is_some_and(|layout| layout.is_shuffled);
    before.castling_name(action).filter(|_| is_shuffled).map_or_else(|| renumbered(before, action, -1), Into::into)
}

/// On a board of exactly ten ranks, the protocol counts them from 0.
fn renumbered(record: &dyn Record, text: &str, change: i32) -> String {
    if record.layout().is_none_or(|layout| layout.ranks != 10) {
        return text.into();
    }
    let run = |run: &[u8]| {
        let run = String::from_utf8_lossy(run);
        run.parse::<u8>().map_or(run.to_string(), |rank| (i32::from(rank) + change).to_string())
    };
    text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(run).collect()
}

fn read_line(line: &str, side: Colour, record: &(dyn Record + 'static), reply: &mut MoveReply) -> Result<()> {
    let own_loss = ["0-1", "1-0"][side];
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["move", text, ..] => {
            let text = renumbered(record, text, 1);
            reply.actions.push(record.interpret(&text).unwrap_or(text));
        }
        ["resign", ..] => reply.resigns = true,
        [result, ..] if result == own_loss => reply.resigns = true,
        ["Illegal", ..] | ["tellusererror", "Illegal", ..] => bail!("it says '{line}'"),
        [depth, score, _, _, ..] => {
            if let (Ok(depth), Ok(score)) = (depth.trim_end_matches(['.', '&']).parse(), score.parse::<i32>()) {
                let moves = score.saturating_abs() - MATE;
                reply.score =
                    Some(if moves > 0 { Prospect::Mate(moves * score.signum()) } else { Prospect::Centipawns(score) });
                reply.depth = depth;
            }
        }
        _ => {}
    }
    Ok(())
}
