//! Measures a game by self-play: whether it is balanced, decisive and deep, and what its pieces are worth.

mod findings;
mod html;
mod odds;
mod report;
mod sections;
mod self_play;
mod start;
mod tally;
mod text;
mod worth;

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use rand::prelude::*;
use serde::{Deserialize, Serialize};

pub use html::page;
pub use report::Report;
pub use text::text;

use crate::engine::{Entry, Record, Settings, Signals, Status};
use crate::jobs::Jobs;
use crate::variant::load_apart;
use self_play::{Played, Trial};
use start::{Analysis, PROBES};

/// The games are played in this order, again and again, so that a study of any length has some of each.
const CYCLE: [Trial; 20] = {
    use Trial::*;
    [
        Even,
        Odds,
        WhiteDoubled,
        Weak,
        Random,
        BlackDoubled,
        Odds,
        Even,
        Strong,
        Odds,
        Even,
        Odds,
        Weak,
        Odds,
        Even,
        Odds,
        Odds,
        Even,
        Odds,
        Odds,
    ]
};
/// A longer time might not fit a clock.
const LONGEST: Duration = Duration::from_secs(1 << 30);
const MOST_GAMES: u64 = 200_000;
/// After so many games in a row that were all seen before, a small game has no more to show.
const MOST_REPEATS: u32 = 300;

#[derive(Clone, Copy)]
pub enum Budget {
    /// On the clock, with all threads at work.
    Time(Duration),
    /// The report is then the same on every run.
    Games(u64),
}

#[derive(Clone)]
pub struct Study {
    pub settings: Settings,
    /// The engine's options, as they were given.
    pub options: Vec<(String, String)>,
    pub fen: Option<String>,
    pub budget: Budget,
    /// For a move of the main games.
    pub nodes: u64,
    /// A longer game is counted as a draw.
    pub max_actions: usize,
    pub seed: u64,
    /// Whether to spend all on the main games.
    pub is_balance_only: bool,
}

#[derive(Serialize, Deserialize)]
enum Evidence {
    Start(Analysis),
    Game(Played),
}

/// When to leave a piece of work unfinished.
struct Halt<'a> {
    signals: &'a Signals,
    deadline: Option<Instant>,
}

impl Halt<'_> {
    fn is_called(&self) -> bool {
        self.signals.stop.load(Relaxed)
    }

    fn is_due(&self) -> bool {
        self.is_called() || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

/// For a server: the report in JSON, from one thread. `game` is a name, or a file's text, whose last game counts.
pub fn of_name_or_text(game: &str, time: Duration) -> Result<serde_json::Value> {
    let game = if game.contains('[') {
        let loaded = load_apart(game);
        loaded.faults.into_iter().next().map_or(Ok(()), Err)?;
        *loaded.games.last().context("the text holds no game")?
    } else {
        Entry::find(game)?
    };
    Ok(serde_json::to_value(on_one_thread(game, time, &Signals::default())?)?)
}

pub fn on_one_thread(game: &'static Entry, time: Duration, signals: &Signals) -> Result<Report> {
    let mut jobs = Jobs { threads: 1, checkpoint: None, bar: ProgressBar::hidden() };
    let (nodes, max_actions, budget) = (Study::NODES, Study::MAX_ACTIONS, Budget::Time(time.min(LONGEST)));
    let study = Study {
        settings: game.into(),
        options: Vec::new(),
        fen: None,
        budget,
        nodes,
        max_actions,
        seed: 1,
        is_balance_only: false,
    };
    study.run(&mut jobs, signals)
}

impl Study {
    pub const NODES: u64 = 1000;
    pub const MAX_ACTIONS: usize = 600;

    /// Once `signals` says stop, it reports on what it has.
    pub fn run(&self, jobs: &mut Jobs, signals: &Signals) -> Result<Report> {
        if let Status::Over(outcome) = self.start()?.status() {
            bail!("{} is over at its start ({} {})", self.settings.game.name, outcome.result(), outcome.reason);
        }
        let (time, count) = match self.budget {
            Budget::Time(time) => (Some(time), MOST_GAMES),
            Budget::Games(games) => (None, games),
        };
        let core_time = time.map(|time| time * jobs.threads as u32);
        let halt = Halt { signals, deadline: time.map(|time| Instant::now() + time) };
        let work = |number: u64| {
            let begun = Instant::now();
            let evidence = match PROBES.get(number as usize) {
                Some(&probe) => start::analyse(self, probe, core_time.zip(time), &halt)?.map(Evidence::Start),
                None => self.play(number - PROBES.len() as u64, &halt)?.map(Evidence::Game),
            };
            Ok(evidence.map(|evidence| serde_json::json!([begun.elapsed().as_secs_f64(), evidence])))
        };

        let (mut all, mut spent, mut seen, mut repeats) = (Vec::new(), 0.0, HashSet::new(), 0);
        let bar = jobs.bar.clone();
        bar.set_length(core_time.map_or(count, |time| time.as_millis() as u64));
        bar.reset();
        bar.set_message(format!("{}: searching the start", self.settings.game.name));
        jobs.run(&self.task(), PROBES.len() as u64 + count, &work, &mut |number, result| {
            let (seconds, evidence): (f64, Evidence) = serde_json::from_value(result)?;
            if let Evidence::Game(game) = &evidence
                && game.trial != Trial::Random
            {
                repeats = if seen.insert((game.trial, game.fingerprint)) { 0 } else { repeats + 1 };
            }
            spent += seconds;
            all.push((number, evidence));
            let games = all.len().saturating_sub(PROBES.len());
            bar.set_position(if time.is_some() { (1000.0 * spent) as u64 } else { games as u64 });
            bar.set_message(format!("{}: {games} games", self.settings.game.name));
            Ok(core_time.is_none_or(|time| spent < time.as_secs_f64() && repeats < MOST_REPEATS))
        })?;

        all.sort_by_key(|&(number, _)| number);
        let (mut analyses, mut games) = (Vec::new(), Vec::new());
        for (_, evidence) in all {
            match evidence {
                Evidence::Start(analysis) => analyses.push(analysis),
                Evidence::Game(game) => games.push(game),
            }
        }
        Report::of(self, analyses, games, spent)
    }

    fn play(&self, number: u64, halt: &Halt) -> Result<Option<Played>> {
        let mut rng = StdRng::seed_from_u64(self.seed.wrapping_mul(1 << 32 | 1).wrapping_add(number));
        let trial = if self.is_balance_only { Trial::Even } else { CYCLE[number as usize % CYCLE.len()] };
        self_play::play(self, trial, &mut rng, halt)
    }

    fn start(&self) -> Result<Box<dyn Record>> {
        self.settings.open().restarted(self.fen.as_deref())
    }

    fn task(&self) -> String {
        let Study { settings, options, fen, nodes, max_actions, seed, is_balance_only, .. } = self;
        let terms = format!("{:08x}", crc32fast::hash(format!("{options:?} {fen:?} {is_balance_only}").as_bytes()));
        format!(
            "study {} weights={} terms={terms} nodes={nodes} max-actions={max_actions} seed={seed}",
            settings.title(),
            settings.weights_checksum()
        )
    }
}
