//! `motley match`, and `motley tournament`, which is many matches.

mod book;
mod conditions;
mod flags;
pub mod tournament;
mod values;

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub use flags::Arguments;

use crate::arena::{GameResult, Match, PgnLog, SavedGame, Score, Sprt};
use conditions::Conditions;

/// A sequential test gives up after so many repeated pairs in a row, since it might never end.
const MAX_REPEATS_IN_A_ROW: u64 = 100;

struct Standing {
    score: Score,
    sprt: Option<Sprt>,
    /// The test's line when it ended. Games that were under way still count for the score, but cannot reopen it.
    conclusion: Option<String>,
}

impl Standing {
    fn add(&mut self, result: GameResult) {
        self.score.add(result);
        let Some(sprt) = self.sprt.filter(|_| self.conclusion.is_none()) else { return };
        let pentanomial = self.score.pentanomial();
        if sprt.decision(pentanomial).is_some() {
            self.conclusion = Some(sprt.describe(pentanomial));
        } else if self.score.repeats_in_a_row() >= MAX_REPEATS_IN_A_ROW {
            self.conclusion = Some(sprt.describe(pentanomial) + ": the games only repeat, so vary the openings");
        }
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let mut contest = arguments.to_match()?;
    let mut standing = Standing { score: Score::default(), sprt: arguments.sprt()?, conclusion: None };
    let (mut log, saved) = open_log(&arguments.conditions, &mut contest)?;
    saved.iter().for_each(|game| standing.add(game.result.clone()));
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {msg}")?;
    let bar = ProgressBar::new(contest.games).with_style(style).with_position(standing.score.games());
    writeln!(out, "Seed: {}", contest.seed)?;
    if standing.conclusion.is_none() {
        contest.play(&saved, |game| {
            standing.add(match &mut log {
                Some(log) => log.add(std::slice::from_ref(&contest), 0, &game)?,
                None => game.result(),
            });
            let colour = Match::first_plays(game.number);
            bar.suspend(|| writeln!(out, "Game {}, first plays {colour}: {game}", game.number + 1))?;
            bar.set_message(standing.score.to_string());
            bar.inc(1);
            Ok(standing.conclusion.is_none())
        })?;
    }
    bar.finish_and_clear();
    let Standing { score, sprt, conclusion } = standing;
    let test = conclusion.or_else(|| sprt.map(|sprt| sprt.describe(score.pentanomial())));
    score.summary().into_iter().chain(test).try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "{score}")?;
    Ok(())
}

fn open_log(conditions: &Conditions, contest: &mut Match) -> Result<(Option<PgnLog>, Vec<SavedGame>)> {
    let Some(path) = &conditions.pgnout else { return Ok((None, Vec::new())) };
    let (mut log, archive) = PgnLog::open(path, conditions.resume)?;
    let has_seed = conditions.seed.is_some();
    if archive.is_of_first_release(contest, has_seed) {
        conditions.apply_first_release(contest);
    }
    let contests = std::slice::from_mut(contest);
    let saved = archive.resume(contests, has_seed)?.swap_remove(0);
    log.expect(contests);
    Ok((Some(log), saved))
}
