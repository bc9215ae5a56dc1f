//! The matches that new weights have to win, each a sequential probability ratio test (SPRT).

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::TrainingRun;
use super::self_play::MAX_ACTIONS;
use crate::arena::{Adjudication, EloModel, Match, Openings, PlayerConfig, Score, Sprt, TimeControl};
use crate::engine::{EVAL_FILE, Limits, Settings};

const SPRT: Sprt = Sprt { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05, model: EloModel::Logistic };

pub struct Verdict(Score);

impl Verdict {
    /// Where the games have run out first, the likelier hypothesis holds.
    pub fn is_pass(&self) -> bool {
        SPRT.llr(self.0.pentanomial()) > 0.0
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.0, SPRT.describe(self.0.pentanomial()))
    }
}

pub struct Gate<'a> {
    pub run: &'a TrainingRun,
    /// The most that a match may take.
    pub games: u64,
    pub concurrency: usize,
}

impl Gate<'_> {
    /// Without a `rival`, against the present weights. A network costs time, so it plays by time and not by nodes.
    pub fn play(
        &self,
        candidate: &Path,
        rival: Option<&Path>,
        has_network: bool,
        bar: &ProgressBar,
    ) -> Result<Verdict> {
        let move_time = Duration::from_micros(3 * self.run.nodes).max(Duration::from_millis(1));
        let limits = match has_network {
            true => Limits { move_time: Some(move_time), ..Limits::NONE },
            false => Limits { nodes: Some(3 * self.run.nodes), ..Limits::NONE },
        };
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
            players: [Some(candidate), rival].map(motley),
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
            Ok(SPRT.decision(score.pentanomial()).is_none())
        })?;
        bar.finish_and_clear();
        Ok(Verdict(score))
    }
}
