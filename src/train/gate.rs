//! The matches that new weights have to win.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::TrainingRun;
use super::self_play::MAX_ACTIONS;
use crate::arena::{Adjudication, Match, Openings, PlayerConfig, Score, TimeControl};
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
        let motley = |path: Option<&Path>| PlayerConfig {
            options: Vec::from_iter(path.map(|path| (EVAL_FILE.into(), path.to_string_lossy().into()))),
            ..PlayerConfig::new("motley", TimeControl { limits, ..TimeControl::default() })
        };
        let mut settings = Settings { hash_megabytes: 2, ..self.run.settings };
        settings.style.overhead = Duration::ZERO;
        let book = self.run.start.iter().cloned().collect();
        let contest = Match {
            settings,
            options: Vec::new(),
            players: weights.map(motley),
            has_two_boards: false,
            openings: Openings { book, random_actions: 4, may_grow: true, is_sequential: false },
            games: self.games,
            concurrency: self.concurrency,
            seed: self.run.seed,
            adjudication: Adjudication { max_actions: MAX_ACTIONS, ..Adjudication::default() },
            time_margin: Duration::ZERO,
        };
        let mut score = Score::default();
        bar.set_length(self.games);
        contest.play(&[], |game| {
            score.add(game.result());
            bar.inc(1);
            Ok(true)
        })?;
        bar.finish_and_clear();
        Ok(score)
    }
}
