//! Teaches the evaluation a game: self-play, then fitting the weights to what came of it.

mod fit;
mod self_play;
mod shard;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::prelude::*;

use crate::engine::{Engine, STACK_SIZE, Settings, Study};
use crate::eval::Model;
use fit::{Example, Fit, logistic};
use shard::{EXTENSION, Played, Shard};

/// How much of a position's target is the next one's, and not its own score.
const FORESIGHT: f32 = 0.96;
/// One game in so many is kept out of the fitting, to judge it by.
const HELD_OUT: u64 = 10;

pub struct Run {
    pub settings: Settings,
    pub folder: PathBuf,
    pub games: u64,
    pub nodes: u64,
    pub seed: u64,
}

pub struct Fitted {
    pub model: Model,
    pub positions: usize,
    /// The cross-entropy on the games that were held out, with the guessed weights and with the new ones.
    pub losses: [f64; 2],
}

impl Run {
    fn terms(&self) -> String {
        format!("{} nodes={} seed={}", self.settings.title(), self.nodes, self.seed)
    }

    fn played(&self) -> Result<BTreeMap<u64, Played>> {
        shard::read_all(&self.folder, &self.terms())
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

    pub fn fit(&self) -> Result<Fitted> {
        let (study, mut games) = (self.study()?, self.played()?);
        games.retain(|&number, _| number < self.games);
        let stride = self.settings.open().layout().map_or(8, |layout| if layout.files > 8 { 16 } else { 8 });
        // The scores count for nothing until the results have shown what they mean.
        let scale = Fit::new(&study.sampler, stride, &examples(&study, &games, None, |_| true)?).scale;
        let held_out = examples(&study, &games, Some(scale), |number| number % HELD_OUT == 0)?;
        let mut taught = examples(&study, &games, Some(scale), |number| number % HELD_OUT != 0)?;
        ensure!(!taught.is_empty(), "the games hold no quiet position to learn from: raise --games");
        let mut fit = Fit::new(&study.sampler, stride, &taught);
        let before = fit.loss(&held_out);
        fit.descend(&mut taught, &mut StdRng::seed_from_u64(self.seed));
        let model = Model { game: self.settings.title(), weights: fit.weights() };
        Ok(Fitted { model, positions: taught.len(), losses: [before, fit.loss(&held_out)] })
    }
}

/// Each quiet position, with a target that blends the scores that followed it, and in the end the result.
fn examples(
    study: &Study,
    games: &BTreeMap<u64, Played>,
    scale: Option<f32>,
    is_wanted: fn(u64) -> bool,
) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for (&number, game) in games.iter().filter(|(number, _)| is_wanted(**number)) {
        let texts: Vec<&str> = game.actions.iter().map(|(action, _)| action.as_str()).collect();
        let steps = study.replay(game.fen.as_deref(), &texts).with_context(|| format!("game {number} is not legal"))?;
        let mut target = game.result;
        for ((side, sample), &(_, score)) in
            steps.into_iter().zip(&game.actions).skip(self_play::opening_length(number)).rev()
        {
            if let Some((scale, score)) = scale.zip(score) {
                target = FORESIGHT * target + (1.0 - FORESIGHT) * logistic(scale * score as f32 * side.sign() as f32);
            }
            examples.extend(
                sample
                    .filter(|_| score.is_none_or(|score| score.unsigned_abs() < self_play::SURE as u32))
                    .map(|sample| (sample, target)),
            );
        }
    }
    Ok(examples)
}
