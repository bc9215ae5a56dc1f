//! `motley match`.

mod flags;
mod values;

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub use flags::Arguments;

use crate::arena::{Journal, Match, Played, Score};

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let mut journal = arguments.pgnout.as_ref().map(|path| Journal::open(path, arguments.resume)).transpose()?;
    let (contest, sprt) = (arguments.to_match(journal.as_ref().and_then(Journal::seed))?, arguments.sprt()?);
    let mut score = journal.as_ref().map_or(Ok(Score::default()), |journal| journal.score(&contest))?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {msg}")?;
    let bar = ProgressBar::new(contest.games).with_style(style).with_position(score.games());
    writeln!(out, "Seed: {}", contest.seed)?;
    let judge = |score: &Score| sprt.and_then(|sprt| sprt.verdict(score).map(|_| sprt.describe(score)));
    let mut verdict = judge(&score);
    if verdict.is_none() {
        contest.play(&mut score, &mut |played, score| {
            journal.iter_mut().try_for_each(|journal| journal.write(&contest, played))?;
            bar.suspend(|| writeln!(out, "{}", describe(played)))?;
            bar.set_message(score.to_string());
            bar.inc(1);
            // Games that were under way still count for the score, but cannot reopen the test.
            verdict = verdict.take().or_else(|| judge(score));
            Ok(verdict.is_none())
        })?;
    }
    bar.finish_and_clear();
    let test = verdict.or_else(|| sprt.map(|sprt| sprt.describe(&score)));
    score.character().into_iter().chain(test).try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "{score}")?;
    Ok(())
}

fn describe(played: &Played) -> String {
    let details = played.fault.as_ref().map_or(String::new(), |fault| format!(" ({fault})"));
    let (colour, actions) = (Match::first_plays(played.number), played.summary().actions);
    let (result, reason) = (played.outcome.result(), played.outcome.reason);
    format!("Game {}, first plays {colour}: {result} {reason} after {actions} actions{details}", played.number + 1)
}
