//! Judges each action of a game by what it did to the chance of winning, as lichess does.

mod appraisal;
mod writing;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

pub use writing::pgn;

use crate::engine::{Actor, Colour, Limits, Settings};
use crate::jobs::Jobs;
use crate::pgn::{Game, Replay};
use appraisal::{Appraisal, Appraiser};

/// The better line is cut after so many turns.
const LONGEST_LINE: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    /// By the points of the chance of winning that were lost.
    fn of(loss: f64) -> Option<Judgement> {
        [(15.0, Judgement::Blunder), (10.0, Judgement::Mistake), (5.0, Judgement::Inaccuracy)]
            .into_iter()
            .find_map(|(least, judgement)| (loss >= least).then_some(judgement))
    }
}

/// Chances are in points, from 0 to 100.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    action: String,
    /// Whose action or throw it is.
    #[serde(serialize_with = "as_name")]
    side: Colour,
    /// From White's side, after the action.
    eval: Option<String>,
    white_chance: f64,
    /// What a player's action cost its side. None where it had no choice.
    loss: Option<f64>,
    /// What a throw brought its side, beyond the average.
    luck: Option<f64>,
    judgement: Option<Judgement>,
    /// In actions, a turn in each word.
    better: Vec<String>,
}

fn as_name<S: serde::Serializer>(side: &Colour, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(side)
}

#[derive(Serialize)]
pub struct Summary {
    player: Option<String>,
    /// From 0 to 100. None for a side that never had a choice.
    accuracy: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    /// The sum over its throws, in a game that had any.
    luck: Option<f64>,
}

#[derive(Serialize)]
pub struct Annotated {
    #[serde(skip)]
    settings: Settings,
    game: &'static str,
    fen: Option<String>,
    white: Summary,
    black: Summary,
    actions: Vec<Note>,
}

/// `settings` stand where the game's tags say nothing.
pub fn annotate(game: &Game, settings: Settings, limits: Limits, jobs: &mut Jobs) -> Result<Annotated> {
    let Replay { fen, record } = game.replay(&settings, usize::MAX)?;
    let (name, actions) = (settings.game.name, record.told(None));
    ensure!(actions.len() == game.actions().count(), "it has a null move");
    ensure!(!record.has_secrets(), "{name} has secrets, and hindsight would be no fair judge of its moves");
    ensure!(record.seats() == 2, "only a game of two players has one chance of winning");
    let work = |number: u64| {
        let (before, action) = (record.earlier(number as usize), &actions[number as usize]);
        // A piece that arrives from another board is nobody's choice.
        let is_judged = before.is_playable(action);
        let appraise = || Appraiser::new(settings, fen.as_deref(), limits)?.appraise(&*before, action);
        Ok(Some(serde_json::to_value(is_judged.then(appraise).transpose()?)?))
    };
    let line = crc32fast::hash(format!("{fen:?} {actions:?} {limits:?} {}", settings.hash_megabytes).as_bytes());
    let task = format!(
        "annotate {} weights={} {} actions {line:08x}",
        settings.title(),
        settings.weights_checksum(),
        actions.len()
    );
    let (results, mut notes, mut before) =
        (jobs.collect(&task, actions.len(), &work)?, Vec::<Note>::new(), record.earlier(0));
    for (action, result) in actions.iter().zip(results) {
        let appraisal: Option<Appraisal> = serde_json::from_value(result.context("the work was stopped")?)?;
        let standing = notes.last().map_or(0.5, |note| note.white_chance / 100.0);
        let is_judged = appraisal.is_some();
        let Appraisal { before: best, after, eval, mut better } =
            appraisal.unwrap_or(Appraisal { before: standing, after: standing, eval: None, better: Vec::new() });
        let (side, is_throw) = (before.acting_side(), before.actor() == Some(Actor::Chance));
        let gain = tenths(100.0 * (after - best) * f64::from(side.sign()));
        let loss = (is_judged && !is_throw && before.offers().len() > 1).then_some((0.0 - gain).max(0.0));
        let judgement = loss.and_then(Judgement::of);
        better.truncate(if judgement.is_some() { LONGEST_LINE } else { 0 });
        let (white_chance, luck) = (tenths(100.0 * after), is_throw.then_some(gain));
        notes.push(Note { action: action.clone(), side, eval, white_chance, loss, luck, judgement, better });
        before.act(action)?;
    }
    let [white, black] = Colour::BOTH.map(|side| summary(game, &notes, side));
    Ok(Annotated { settings, game: name, fen, white, black, actions: notes })
}

fn tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0 + 0.0
}

fn summary(game: &Game, notes: &[Note], side: Colour) -> Summary {
    let own = || notes.iter().filter(|note| note.side == side);
    let count = |judgement| own().filter(|note| note.judgement == Some(judgement)).count();
    // Lichess's curve for one move. The harmonic mean keeps many easy moves from hiding a blunder.
    let curve = |loss: f64| (103.1668 * (-0.04354 * loss).exp() - 3.1668).clamp(1.0, 100.0);
    let accuracies: Vec<f64> = own().filter_map(|note| note.loss).map(curve).collect();
    let moves = accuracies.len() as f64;
    let means = accuracies.iter().sum::<f64>() / moves
        + moves / accuracies.iter().map(|accuracy| accuracy.recip()).sum::<f64>();
    Summary {
        player: game.tag(&side.to_string()).map(Into::into),
        accuracy: (moves > 0.0).then(|| tenths(means / 2.0)),
        inaccuracies: count(Judgement::Inaccuracy),
        mistakes: count(Judgement::Mistake),
        blunders: count(Judgement::Blunder),
        luck: own().filter_map(|note| note.luck).reduce(|sum, luck| sum + luck).map(tenths),
    }
}
