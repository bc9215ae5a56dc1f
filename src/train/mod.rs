//! Teaches the evaluation a game: self-play, then fitting the weights to what came of it.

mod adam;
mod examples;
mod judge;
mod linear;
mod network;
mod self_play;
mod shard;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::prelude::*;

pub use judge::Judge;

use crate::engine::{Engine, STACK_SIZE, Settings, Study};
use crate::eval::Model;
use examples::Examples;
use linear::Linear;
use network::Learner;
use shard::{EXTENSION, Games, Shard};

pub struct Run {
    pub settings: Settings,
    pub folder: PathBuf,
    pub games: u64,
    pub nodes: u64,
    pub seed: u64,
    /// The folders of other runs whose games are learnt from too.
    pub earlier: Vec<PathBuf>,
    /// None for linear weights alone.
    pub network_epochs: Option<usize>,
}

pub struct Fitted {
    pub model: Model,
    pub positions: usize,
    /// The cross-entropy on the games that were held out, with the old linear weights, the new, and any network.
    pub losses: Vec<f64>,
}

impl Run {
    fn terms(&self) -> String {
        format!("{} nodes={} seed={}", self.settings.title(), self.nodes, self.seed)
    }

    fn played(&self) -> Result<Games> {
        let ours = self.terms();
        shard::read_all(&self.folder, &mut |theirs| {
            ensure!(
                theirs == ours,
                "it is of the run '{theirs}', and this is '{ours}': give the same flags, or another --dir"
            );
            Ok(())
        })
    }

    fn study(&self) -> Result<Study> {
        Study::of(&self.settings)
            .with_context(|| format!("{} is solved, and has nothing to learn", self.settings.game.name))
    }

    /// Plays the games of shard `index` of `count`, counted from 1, that no file in the folder holds yet.
    pub fn play(&self, (index, count): (u64, u64), threads: usize, bar: &ProgressBar) -> Result<()> {
        self.study()?;
        std::fs::create_dir_all(&self.folder).with_context(|| format!("cannot make '{}'", self.folder.display()))?;
        let (done, path) = (self.played()?, self.folder.join(format!("{index}-of-{count}.{EXTENSION}")));
        let wanted: Vec<u64> =
            (0..self.games).filter(|number| number % count + 1 == index && !done.contains_key(number)).collect();
        bar.set_length(wanted.len() as u64);
        let shard = Shard::open(&path, &self.terms()).with_context(|| format!("cannot write '{}'", path.display()))?;
        let (numbers, shard) = (&Mutex::new(wanted.into_iter()), &Mutex::new(shard));
        let work = || {
            let mut engine = Engine::new(Settings { hash_megabytes: 2, ..self.settings })?;
            for number in std::iter::from_fn(|| numbers.lock().unwrap_or_else(PoisonError::into_inner).next()) {
                let game = self_play::play(&mut engine, self.seed, number, self.nodes)?;
                shard.lock().unwrap_or_else(PoisonError::into_inner).add(number, &game)?;
                bar.inc(1);
            }
            anyhow::Ok(())
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
            let workers = (0..threads).map(start).collect::<Result<Vec<_>, _>>()?;
            workers.into_iter().try_for_each(|worker| worker.join().expect("a panic has been reported"))
        })
    }

    /// The examples of this run and the earlier ones.
    fn examples(&self, study: &Study) -> Result<Examples> {
        let (mut examples, mut games, title) = (Examples::default(), self.played()?, self.settings.title());
        games.retain(|&number, _| number < self.games);
        examples.add(study, &games)?;
        for folder in &self.earlier {
            let mut run = None;
            let games = shard::read_all(folder, &mut |terms| {
                ensure!(terms.split(" nodes=").next() == Some(&title), "it is of '{terms}', and the game is {title}");
                ensure!(run.get_or_insert_with(|| terms.to_string()) == terms, "its folder holds more than one run");
                Ok(())
            })?;
            ensure!(!games.is_empty(), "'{}' holds no self-play", folder.display());
            examples.add(study, &games).with_context(|| format!("cannot use '{}'", folder.display()))?;
        }
        ensure!(!examples.taught.is_empty(), "the games hold no quiet position to learn from: raise --games");
        Ok(examples)
    }

    pub fn fit(&self, bar: &ProgressBar) -> Result<Fitted> {
        let (study, mut rng) = (self.study()?, StdRng::seed_from_u64(self.seed));
        let Examples { mut taught, held_out } = self.examples(&study)?;
        let mut linear = Linear::new(&study.sampler, &taught);
        let mut losses = vec![linear.loss(&held_out)];
        linear.descend(&mut taught, &mut rng);
        losses.push(linear.loss(&held_out));
        let network = self.network_epochs.map(|epochs| {
            let start = self.settings.style_in_use().model.and_then(|model| model.network.as_ref());
            let mut learner = Learner::new(&linear, start, &taught, &mut rng);
            learner.descend(&mut taught, epochs, &mut rng, bar);
            losses.push(learner.loss(&held_out));
            learner.network()
        });
        let model = Model { game: self.settings.title(), weights: linear.weights(), network };
        Ok(Fitted { model, positions: taught.len(), losses })
    }
}

/// Makes examples of the text of a file of self-play.
#[cfg(any(fuzzing, test))]
pub fn learn_from(settings: &Settings, text: &str) -> Result<()> {
    let mut games = Games::new();
    shard::read(text, &mut |_| Ok(()), &mut games)?;
    Examples::default().add(&Study::of(settings).context("the game is solved")?, &games)
}
