//! `motley perft --against`: finds a position in which another engine lists other moves.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::arena::{self, PlayerConfig, TimeControl, UciEngine};
use crate::engine::{Record, Settings};

/// The other engine gets this long, and then so many times as long as we took.
const PATIENCE: (Duration, u32) = (Duration::from_secs(20), 2000);

/// For each first action.
type Counts = BTreeMap<String, u64>;

pub struct Peer {
    command: String,
    engine: UciEngine,
    fen: Option<String>,
}

impl Peer {
    pub fn start(
        command: &str,
        settings: &Settings,
        options: &[(String, String)],
        start: Box<dyn Record>,
        has_fen: bool,
    ) -> Result<Peer> {
        let program = if command == "motley" { arena::own_command()? } else { command.into() };
        let mut config =
            PlayerConfig { options: options.into(), ..PlayerConfig::new(&program, TimeControl::default()) };
        let is_shuffled = |record: &dyn Record| record.layout().is_some_and(|layout| layout.is_shuffled);
        if is_shuffled(&*start) && !is_shuffled(&*settings.open()) {
            config.options.push(("UCI_Chess960".into(), "true".into()));
        }
        let fen = has_fen.then(|| start.fen()).transpose()?;
        Ok(Peer { command: command.into(), engine: UciEngine::start(config, settings.game)?, fen })
    }

    /// Goes ever deeper, so that the difference found is as near the start as any.
    pub fn compare(&self, record: Box<dyn Record>, depth: u32, threads: usize, out: &mut dyn Write) -> Result<()> {
        let mut total = 1;
        for depth in 1..=depth {
            let [ours, theirs] = self.counts(&*record, depth, threads)?;
            if ours != theirs {
                self.bisect(record, depth, threads, out)?;
                bail!("'{}' counts otherwise at depth {depth}: see the position above", self.command);
            }
            total = ours.values().sum();
            writeln!(out, "Depth {depth}: both count {total}")?;
        }
        Ok(writeln!(out, "Nodes searched: {total}")?)
    }

    fn bisect(&self, mut record: Box<dyn Record>, mut depth: u32, threads: usize, out: &mut dyn Write) -> Result<()> {
        let [ours, theirs] = loop {
            let [ours, theirs] = self.counts(&*record, depth, threads)?;
            let differing = ours.iter().find(|&(action, count)| theirs.get(action).is_some_and(|other| other != count));
            match differing.filter(|_| depth > 1) {
                Some((action, _)) => record.act(action)?,
                None => break [ours, theirs],
            }
            depth -= 1;
        };
        writeln!(out, "{}\nFen: {}\nMoves: {}", record.scene(None)?, record.fen()?, record.told(None).join(" "))?;
        ensure!(ours != theirs, "'{}' agrees here, and not when it counts from an earlier position", self.command);
        for (name, listed, other) in [("motley", &ours, &theirs), (&self.command, &theirs, &ours)] {
            let extra = listed.iter().filter(|&(action, count)| other.get(action).is_none_or(|other| other < count));
            let extra: Vec<&str> = extra.map(|(action, _)| action.as_str()).collect();
            if !extra.is_empty() {
                writeln!(out, "Only {name}: {}", extra.join(" "))?;
            }
        }
        Ok(())
    }

    /// Ours and theirs, both in our spelling and without the actions that lead to nothing.
    fn counts(&self, record: &dyn Record, depth: u32, threads: usize) -> Result<[Counts; 2]> {
        let (start, mut ours, mut theirs) = (Instant::now(), Counts::new(), Counts::new());
        record.perft(depth, threads, &AtomicBool::new(false), &mut |action, count| _ = ours.insert(action, count));
        let timeout = PATIENCE.0 + start.elapsed() * PATIENCE.1;
        let listed = self.engine.divide(self.fen.as_deref(), &record.told(None), depth, timeout);
        for (action, count) in listed.with_context(|| format!("the engine '{}' cannot count", self.command))? {
            *theirs.entry(record.respell(&action).unwrap_or(action)).or_default() += count;
        }
        Ok([ours, theirs].map(|counts| counts.into_iter().filter(|&(_, count)| count > 0).collect()))
    }
}
