//! The matches that new weights have to win.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::TrainingRun;
use super::self_play::MAX_ACTIONS;
use crate::arena::{Adjudication, Contestant, Match, Openings, Pace, Score};
use crate::engine::{EVAL_FILE, Limits, Settings};

pub struct Gate<'a> {
    pub run: &'a TrainingRun,
    pub games: u64,
    pub concurrency: usize,
}

impl Gate<'_> {
    /// By time, since a network costs some: about as long as the other match's nodes take.
    pub fn network_against_linear(&self, network: &Path, linear: &Path, bar: &ProgressBar) -> Result<Score> {
        let move_time = Some(Duration::from_micros(3 * self.run.nodes).max(Duration::from_millis(1)));
        self.play([Some(network), Some(linear)], Limits { move_time, ..Limits::NONE }, bar)
    }

    pub fn against_current(&self, candidate: &Path, bar: &ProgressBar) -> Result<Score> {
        self.play([Some(candidate), None], Limits { nodes: Some(3 * self.run.nodes), ..Limits::NONE }, bar)
    }

    fn play(&self, weights: [Option<&Path>; 2], limits: Limits, bar: &ProgressBar) -> Result<Score> {
        let motley = |path: Option<&Path>| Contestant {
            name: "motley".into(),
            command: "motley".into(),
            partner: String::new(),
            options: Vec::from_iter(path.map(|path| (EVAL_FILE.into(), path.to_string_lossy().into()))),
            pace: Pace { limits, clock: None },
        };
        let (mut settings, mut openings) = (Settings { hash_megabytes: 2, ..self.run.settings }, Openings::default());
        (settings.style.overhead, openings.random_actions) = (Duration::ZERO, 4);
        let contest = Match {
            settings,
            options: Vec::new(),
            contestants: weights.map(motley),
            has_two_boards: false,
            openings,
            games: self.games,
            concurrency: self.concurrency,
            seed: self.run.seed,
            adjudication: Adjudication { draw: None, resign: None, most_actions: MAX_ACTIONS },
            time_margin: Duration::ZERO,
        };
        let mut score = Score::default();
        bar.set_length(self.games);
        contest.play(&mut score, &mut |_, _| {
            bar.inc(1);
            Ok(true)
        })?;
        bar.finish_and_clear();
        Ok(score)
    }
}
