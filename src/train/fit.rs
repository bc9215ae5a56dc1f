//! Fits the linear weights to a sample of the games, and then any network to all of them and to any leaves.

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rand::prelude::*;

use super::TrainingRun;
use super::examples::Source;
use super::linear::LinearTrainer;
use super::network::example_file::ExampleFile;
use super::network::packed::{self, Census};
use super::network::{Design, LEARNING_RATES, NetworkTrainer};
use crate::engine::Study;
use crate::eval::Model;

/// The linear weights are few, and their examples large. They get the games of about so many actions, or fewer.
const MOST_LINEAR_ACTIONS: usize = 1_500_000;
/// With more examples than these, a network that goes on from another is fitted at the lowest rate alone.
const PLENTY: usize = 10_000_000;

pub struct Fitted {
    pub model: Model,
    pub positions: usize,
    /// The cross-entropy on the games that were held out, with the old linear weights, the new, and any network.
    pub losses: Vec<f64>,
    /// The same for the actions, with even odds and with any new policy.
    pub policy_losses: Option<[f64; 2]>,
}

pub fn fit(run: &TrainingRun, study: &Study, sources: &[Source], bar: &ProgressBar) -> Result<Fitted> {
    let mut rng = StdRng::seed_from_u64(run.seed);
    let interval = sources.iter().map(Source::count_actions).sum::<usize>().div_ceil(MOST_LINEAR_ACTIONS) | 1;
    let (mut training, mut validation) = (Vec::new(), Vec::new());
    for source in sources.iter().filter(|source| source.has_games()) {
        source.each(study, interval, &mut |example, is_held_out| {
            if is_held_out { &mut validation } else { &mut training }.push(example);
            Ok(())
        })?;
    }
    ensure!(!training.is_empty(), "the games hold no quiet position to learn from: raise --games");
    let mut linear = LinearTrainer::new(&study.sampler, &training);
    let old_loss = linear.loss(&validation);
    if !run.keeps_linear {
        linear.train(&mut training, &mut rng);
    }
    let players = run.settings.style_in_use().model;
    let (policy, ordering) = players.map_or((None, None), |model| (model.policy.clone(), model.ordering.clone()));
    let model = Model { game: run.settings.title(), weights: linear.weights(), network: None, policy, ordering };
    let losses = vec![old_loss, linear.loss(&validation)];
    let mut fitted = Fitted { model, positions: training.len(), losses, policy_losses: None };
    drop((training, validation));
    if let Some(design) = run.network {
        add_network(&mut fitted, design, &linear, (run, study, sources), &mut rng, bar)?;
    }
    if let Some(passes) = run.policy_passes {
        let (policy, losses) = super::policy::fit(study, sources, passes, &mut rng, bar)?;
        let place = if run.settings.game.has_fog() { &mut fitted.model.policy } else { &mut fitted.model.ordering };
        (*place, fitted.policy_losses) = (Some(policy), Some(losses));
    }
    Ok(fitted)
}

/// It is fitted at one learning rate after another, for as long as it does better on the games that are held out.
fn add_network(
    fitted: &mut Fitted,
    design: Design,
    linear: &LinearTrainer,
    (run, study, sources): (&TrainingRun, &Study, &[Source]),
    rng: &mut StdRng,
    bar: &ProgressBar,
) -> Result<()> {
    let path = run.folder.join("scratch.examples");
    let fault = || format!("cannot keep the examples in '{}'", path.display());
    let mut training = ExampleFile::create(path.clone()).with_context(fault)?;
    let (mut census, mut validation, mut bytes) = (Census::default(), Vec::new(), Vec::new());
    for source in sources {
        source.each(study, 1, &mut |example, is_held_out| {
            let score = linear.score(&example.sample);
            bytes.clear();
            census.pack(&example, score, if is_held_out { &mut validation } else { &mut bytes });
            if is_held_out { Ok(()) } else { training.add(&bytes).with_context(fault) }
        })?;
    }
    let validation = packed::split(&validation);
    let rates = match run.first_network {
        None => &LEARNING_RATES[1..],
        Some(_) if training.count > PLENTY => &LEARNING_RATES[..1],
        Some(_) => &LEARNING_RATES,
    };
    let mut least_loss = f64::INFINITY;
    for &rate in rates {
        let mut trainer =
            NetworkTrainer::new(design, run.first_network, &census, &study.sampler.coordinates, linear.scale, rng);
        trainer.train(&mut training, rate, rng, bar).with_context(fault)?;
        let loss = trainer.loss(&validation);
        if loss >= least_loss {
            break;
        }
        (least_loss, fitted.model.network) = (loss, Some(trainer.network()));
    }
    fitted.losses.push(least_loss);
    fitted.positions = training.count;
    Ok(())
}
