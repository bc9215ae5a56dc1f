//! Turns games and leaves into examples: positions, each with the share of the points that its mover should expect.

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::played::{Leaf, MATE_SCORE, Played, SelfPlayGame};
use super::self_play::opening_length;
use super::shard::Games;
use crate::engine::{Colour, Lesson, Study};
use crate::eval::Sample;

/// TD(λ): the share of a position's target that comes from the next position's, and not from its own score.
pub const USUAL_LAMBDA: f32 = 0.85;
/// One game in so many is held out for validation, up to a number in each run.
const VALIDATION_INTERVAL: u64 = 16;
const MOST_HELD_OUT: u64 = 1000;
/// About so many games are enough to tell what a run's scores mean.
const GAMES_FOR_SCALE: usize = 1000;
/// So many are replayed side by side.
const GAMES_AT_ONCE: usize = 128;

pub struct Example {
    pub sample: Sample,
    pub target: f32,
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

/// The games of one run, or its leaves.
pub struct Source {
    games: Games,
    /// Turns its players' scores into logits.
    scale: f32,
    lambda: f32,
    /// For messages.
    name: String,
}

/// A position, if it is quiet, and the score for White that was seen there.
type Moment = (Option<Sample>, Option<f32>);

/// Without the opening. A branch has none, and so has a score from its first action on.
fn replay(study: &Study, number: u64, game: &SelfPlayGame) -> Result<Vec<Moment>> {
    let (texts, scores): (Vec<&str>, Vec<Option<i32>>) = game.actions().unzip();
    let opening = if matches!(scores[..], [Some(_), ..]) { 0 } else { opening_length(number) };
    let for_white = |((actor, sample), score): ((Colour, _), Option<i32>)| {
        (sample, score.map(|score| score as f32 * actor.sign() as f32))
    };
    Ok(study.replay(game.fen.as_deref(), &texts)?.into_iter().zip(scores).map(for_white).skip(opening).collect())
}

impl Source {
    pub fn new(study: &Study, games: Games, lambda: f32, name: String) -> Result<Source> {
        let mut source = Source { games, scale: 0.0, lambda, name };
        let mut scores = Vec::new();
        for (number, game) in source.games().step_by((source.games.len() / GAMES_FOR_SCALE) | 1) {
            let moments = replay(study, number, game).with_context(|| source.illegal(number))?;
            scores.extend(moments.iter().filter_map(|(_, score)| score.zip(Some(game.result))));
        }
        source.scale = best_scale(&scores);
        Ok(source)
    }

    /// Only results tell what a score is worth, so runs of leaves take the mean scale of all games.
    pub fn share_scale(sources: &mut [Source]) {
        let scales = Vec::from_iter(sources.iter().flat_map(|source| source.games().map(|_| f64::from(source.scale))));
        let mean = scales.iter().sum::<f64>() / scales.len() as f64;
        sources.iter_mut().filter(|source| !source.has_games()).for_each(|source| source.scale = mean as f32);
    }

    fn games(&self) -> impl Iterator<Item = (u64, &SelfPlayGame)> {
        self.games.iter().filter_map(|(&number, played)| Some((number, played.game()?)))
    }

    pub fn has_games(&self) -> bool {
        self.games().next().is_some()
    }

    pub fn count_actions(&self) -> usize {
        self.games().map(|(_, game)| game.actions().count()).sum()
    }

    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.games.keys().copied()
    }

    pub fn holds_out(&self, number: u64) -> bool {
        number.is_multiple_of(VALIDATION_INTERVAL) && number / VALIDATION_INTERVAL < MOST_HELD_OUT
    }

    /// One for each action that a search chose.
    pub fn lessons(&self, study: &Study, number: u64) -> Result<Vec<Lesson>> {
        let lessons = |fen, texts: &[&str]| study.lessons(fen, texts).with_context(|| self.illegal(number));
        match &self.games[&number] {
            Played::Game(game) => {
                let (texts, scores): (Vec<&str>, Vec<Option<i32>>) = game.actions().unzip();
                let lessons = lessons(game.fen.as_deref(), &texts)?;
                Ok(lessons.into_iter().zip(scores).filter_map(|(lesson, score)| score.and(lesson)).collect())
            }
            Played::Leaves(leaves) => {
                let by_leaf = leaves.iter().map(|leaf| lessons(Some(&leaf.fen), &[&leaf.action]));
                Ok(by_leaf.collect::<Result<Vec<_>>>()?.into_iter().flatten().flatten().collect())
            }
        }
    }

    fn illegal(&self, number: u64) -> String {
        format!("cannot use '{}': game {number} is not legal", self.name)
    }

    fn examples(&self, study: &Study, number: u64) -> Result<Vec<Example>> {
        let examples = match &self.games[&number] {
            Played::Game(game) => replay(study, number, game).map(|moments| self.blended(moments, game.result)),
            Played::Leaves(leaves) => leaves.iter().filter_map(|leaf| self.scored(study, leaf).transpose()).collect(),
        };
        examples.with_context(|| self.illegal(number))
    }

    /// Each quiet position of a game, with a target that blends the scores that followed it and the result.
    fn blended(&self, moments: Vec<Moment>, result: f32) -> Vec<Example> {
        let mut target = result;
        let mut examples = Vec::new();
        for (sample, score) in moments.into_iter().rev() {
            if let Some(score) = score {
                target = self.lambda * target + (1.0 - self.lambda) * sigmoid(self.scale * score);
            }
            if let Some(sample) = sample.filter(|_| score.is_none_or(|score| score.abs() < MATE_SCORE as f32)) {
                examples.push(Example { target: [target, 1.0 - target][sample.side], sample });
            }
        }
        examples
    }

    /// A leaf counts even if its search found a capture or a mate, since quiescence did not.
    fn scored(&self, study: &Study, leaf: &Leaf) -> Result<Option<Example>> {
        Ok(study.sample(&leaf.fen)?.map(|sample| Example { sample, target: sigmoid(self.scale * leaf.score as f32) }))
    }

    /// Hands over the examples of one game in `interval`, which is odd, and of all that are held out, which it says.
    pub fn each(
        &self,
        study: &Study,
        interval: usize,
        visit: &mut dyn FnMut(Example, bool) -> Result<()>,
    ) -> Result<()> {
        let is_wanted = |&number: &u64| number.is_multiple_of(interval as u64) || self.holds_out(number);
        let numbers: Vec<u64> = self.games.keys().copied().filter(is_wanted).collect();
        for numbers in numbers.chunks(GAMES_AT_ONCE) {
            let games: Vec<_> = numbers.par_iter().map(|&number| self.examples(study, number)).collect();
            for (number, examples) in numbers.iter().zip(games) {
                examples?.into_iter().try_for_each(|example| visit(example, self.holds_out(*number)))?;
            }
        }
        Ok(())
    }
}
