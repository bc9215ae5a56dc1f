//! Turns games into examples: positions, each with the share of the points that its mover should expect.

use anyhow::{Context, Result};

use super::self_play::{MATE_SCORE, opening_length};
use super::shard::Games;
use crate::engine::{Colour, Study};
use crate::eval::Sample;

/// TD(λ): the share of a position's target that comes from the next position's, and not from its own score.
const LAMBDA: f32 = 0.93;
/// One game in so many is held out for validation.
const VALIDATION_INTERVAL: u64 = 16;

pub struct Example {
    pub sample: Sample,
    pub target: f32,
}

#[derive(Default)]
pub struct Examples {
    pub training: Vec<Example>,
    pub validation: Vec<Example>,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The mean cross-entropy of pairs of a predicted logit and a target.
pub fn loss(pairs: impl ExactSizeIterator<Item = (f32, f32)>) -> f64 {
    let count = pairs.len().max(1) as f64;
    let entropy = |(logit, target): (f32, f32)| {
        let expected = sigmoid(logit).clamp(1e-6, 1.0 - 1e-6);
        -f64::from(target * expected.ln() + (1.0 - target) * (1.0 - expected).ln())
    };
    pairs.map(entropy).sum::<f64>() / count
}

/// The factor that best turns scores, in centipawns, into predictions of the targets beside them.
pub fn best_scale(pairs: &[(f32, f32)]) -> f32 {
    let some = || pairs.iter().step_by(1 + pairs.len() / 100_000);
    let loss_at = |scale: f32| loss(some().map(|&(score, target)| (scale * score, target)));
    let tried = (0..56).map(|step| 1.1_f32.powi(-step) / 40.0).map(|scale| (loss_at(scale), scale));
    tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, scale)| scale)
}

impl Examples {
    /// Adds each quiet position of one run, with a target that blends the scores that followed it and the result.
    pub fn add(&mut self, study: &Study, games: &Games) -> Result<()> {
        let (mut replays, mut scores) = (Vec::new(), Vec::new());
        for (&number, game) in games {
            let texts: Vec<&str> = game.actions.iter().map(|(action, _)| action.as_str()).collect();
            let replay = study.replay(game.fen.as_deref(), &texts);
            let for_white = |((actor, sample), &(_, score)): ((Colour, _), &(_, Option<i32>))| {
                (sample, score.map(|score| score as f32 * actor.sign() as f32))
            };
            let steps = replay.with_context(|| format!("game {number} is not legal"))?.into_iter().zip(&game.actions);
            let steps: Vec<(Option<Sample>, _)> = steps.map(for_white).skip(opening_length(number)).collect();
            scores.extend(steps.iter().filter_map(|(_, score)| score.zip(Some(game.result))));
            replays.push((number, game.result, steps));
        }
        let scale = best_scale(&scores);
        for (number, result, steps) in replays {
            let (examples, mut target) =
                (if number % VALIDATION_INTERVAL == 0 { &mut self.validation } else { &mut self.training }, result);
            for (sample, score) in steps.into_iter().rev() {
                if let Some(score) = score {
                    target = LAMBDA * target + (1.0 - LAMBDA) * sigmoid(scale * score);
                }
                if let Some(sample) = sample.filter(|_| score.is_none_or(|score| score.abs() < MATE_SCORE as f32)) {
                    examples.push(Example { target: [target, 1.0 - target][sample.side], sample });
                }
            }
        }
        Ok(())
    }
}
