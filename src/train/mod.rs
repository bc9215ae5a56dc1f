//! Trains the evaluation: self-play, then fitting the weights to its scores and results.

mod adam;
mod branching;
mod examples;
mod fit;
mod gate;
mod linear;
mod network;
mod played;
mod policy;
mod self_play;
mod shard;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

pub use branching::{Growth, Trunks};
pub use examples::USUAL_LAMBDA;
pub use fit::Fitted;
pub use gate::Gate;
pub use network::Design;

use crate::arena::Opening;
use crate::engine::{EVAL_FILE, Engine, STACK_SIZE, Settings, Study};
use crate::eval::Detail;
use crate::eval::nnue::Network;
use crate::pool;
use examples::Source;
use shard::{EXTENSION, Games, Header, Shard};

#[derive(Clone)]
pub struct TrainingRun {
    pub settings: Settings,
    /// The engine options, as they were given.
    pub options: Vec<(String, String)>,
    /// Where the games start, if not at the game's own start.
    pub start: Option<Opening>,
    /// If there are any, self-play sets out from these games, and only the gates begin at the start.
    pub trunks: Option<Arc<Trunks>>,
    pub folder: PathBuf,
    pub games: u64,
    pub nodes: u64,
    pub seed: u64,
    /// The folders of other runs whose games are learnt from too.
    pub earlier: Vec<PathBuf>,
    /// See [`USUAL_LAMBDA`].
    pub lambda: f32,
    /// Whether the players' linear weights stay. A network that was fitted beside them would have to undo a change.
    pub keeps_linear: bool,
    /// None for linear weights alone.
    pub network: Option<Design>,
    /// The network that fitting starts from. One that has seen the games already would learn them by heart.
    pub first_network: Option<&'static Network>,
    /// The passes in which a policy is fitted. Without any, the players' policy stays.
    pub policy_passes: Option<usize>,
}

impl TrainingRun {
    /// Round `number` of several, of which this run is the first. It plays with `settings`, in a folder inside this
    /// one's, and learns from the later two thirds of the rounds so far.
    pub fn round(&self, number: u64, settings: Settings) -> TrainingRun {
        let recent = (1 + number / 3..number).map(|number| self.folder_of_round(number));
        TrainingRun {
            settings,
            folder: self.folder_of_round(number),
            seed: self.seed + ((number - 1) << 16),
            earlier: self.earlier.iter().cloned().chain(recent).collect(),
            ..self.clone()
        }
    }

    pub fn folder_of_round(&self, number: u64) -> PathBuf {
        if number == 1 { self.folder.clone() } else { self.folder.join(format!("round-{number}")) }
    }

    fn header(&self) -> Header {
        let mut players = self.settings.weights_checksum();
        // The checksum covers EvalFile, and self-play sets its own Hash and Seed.
        let is_covered = |name: &str| [EVAL_FILE, "Hash", "Seed"].iter().any(|known| known.eq_ignore_ascii_case(name));
        for (name, value) in self.options.iter().filter(|(name, _)| !is_covered(name)) {
            players += &format!(" {name}={value}").to_lowercase();
        }
        let mut run = format!("{} nodes={} seed={}", self.settings.title(), self.nodes, self.seed);
        run.extend(self.fen().map(|fen| format!(" start={:08x}", crc32fast::hash(fen.as_bytes()))));
        run.extend(self.trunks.iter().map(|trunks| format!(" trunks={:08x}", trunks.checksum)));
        Header { has_leaves: self.has_leaves(), run, players: Some(players) }
    }

    fn has_leaves(&self) -> bool {
        self.trunks.as_ref().is_some_and(|trunks| trunks.growth == Growth::Leaves)
    }

    fn fen(&self) -> Option<&str> {
        self.start.as_ref()?.fen.as_deref()
    }

    /// The games in the folder, and whether their files say which weights played them.
    fn played(&self) -> Result<(Games, bool)> {
        let ours = self.header();
        let mut are_weights_known = true;
        let games = shard::read_all(&self.folder, &mut |theirs| {
            ensure!(
                theirs.agrees_with(&ours),
                "it is of the run '{theirs}', and this is '{ours}': give the same flags and weights, or another --dir"
            );
            are_weights_known &= theirs.players.is_some();
            Ok(())
        })?;
        Ok((games, are_weights_known))
    }

    fn study(&self) -> Result<Study> {
        let detail = match self.network {
            None => Detail::Weighable,
            Some(design) if design.stands_alone => Detail::Pieces,
            Some(_) => Detail::All,
        };
        Study::of(&self.settings, detail)
            .with_context(|| format!("{} is solved, and has nothing to learn", self.settings.game.name))
    }

    /// Plays the games of shard `index` of `count`, counted from 1, that no file in the folder holds yet.
    pub fn play(&self, (index, count): (u64, u64), threads: usize, bar: &ProgressBar) -> Result<()> {
        let study = self.study()?;
        ensure!(
            study.has_lessons() || self.policy_passes.is_none(),
            "{} has no fog and is not played with the moves of chess, so it has no use for --policy",
            self.settings.game.name
        );
        ensure!(
            study.leaf_search.is_some() || !self.has_leaves(),
            "a game with secrets or dice has no use for --leaves"
        );
        std::fs::create_dir_all(&self.folder).with_context(|| format!("cannot make '{}'", self.folder.display()))?;
        let (done, are_weights_known) = self.played()?;
        if !are_weights_known {
            log::warn!("some games in '{}' do not say which weights played them, and are used", self.folder.display());
        }
        let wanted: Vec<u64> =
            (0..self.games).filter(|number| number % count + 1 == index && !done.contains_key(number)).collect();
        bar.set_length(wanted.len() as u64);
        let path = self.folder.join(format!("{index}-of-{count}.{EXTENSION}"));
        let cannot_write = || format!("cannot write '{}'", path.display());
        let mut shard = Shard::open(&path, &self.header()).with_context(cannot_write)?;
        let work = |engine: &mut Option<Engine>, number| {
            let engine = match engine {
                Some(engine) => engine,
                None => engine.insert(Engine::new(Settings { hash_megabytes: 2, ..self.settings })?),
            };
            Ok((number, self_play::play(self, &study, engine, number)?))
        };
        pool::run(threads, STACK_SIZE, wanted.into_iter(), work, |(number, game)| {
            shard.add(number, &game).with_context(cannot_write)?;
            bar.inc(1);
            Ok(true)
        })
    }

    /// The games of this run and of the earlier ones.
    fn sources(&self, study: &Study) -> Result<Vec<Source>> {
        let (mut games, _) = self.played()?;
        games.retain(|&number, _| number < self.games);
        let mut sources = vec![Source::new(study, games, self.lambda, self.folder.display().to_string())?];
        for folder in &self.earlier {
            let games = shard::read_run(folder, &self.settings.title())?;
            sources.push(Source::new(study, games, self.lambda, folder.display().to_string())?);
        }
        Source::share_scale(&mut sources);
        Ok(sources)
    }

    pub fn fit(&self, threads: usize, bar: &ProgressBar) -> Result<Fitted> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build();
        pool.with_context(|| format!("cannot start {threads} threads"))?.install(|| {
            let study = self.study()?;
            fit::fit(self, &study, &self.sources(&study)?, bar)
        })
    }
}

/// Makes examples of the text of a file of self-play.
#[cfg(any(fuzzing, test))]
pub fn learn_from(settings: &Settings, text: &str) -> Result<()> {
    let mut games = Games::new();
    shard::read(text, &mut |_| Ok(()), &mut games)?;
    let study = Study::of(settings, Detail::All).context("the game is solved")?;
    Source::new(&study, games, USUAL_LAMBDA, String::new())?.each(&study, 1, &mut |_, _| Ok(()))
}
