//! What one action did to its side's chance of winning.

use anyhow::{Context, Result};
use rand::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::{Actor, Colour, Engine, Limits, Prospect, Record, Settings, Signals, Status};

/// After so many throws in a row, one is drawn for all.
const MOST_THROWS: u32 = 2;

/// All from White's side. Chances run from 0 to 1, with a draw as a half.
#[derive(Serialize, Deserialize)]
pub struct Appraisal {
    /// With the best action, or before a throw on average.
    pub before: f64,
    pub after: f64,
    /// The score after it, as `[%eval]` has it.
    pub eval: Option<String>,
    /// The engine's line, a turn in each word, if it starts with another action.
    pub better: Vec<String>,
}

struct Opinion {
    chance: f64,
    prospect: Prospect,
    turns: Vec<String>,
}

pub struct Appraiser<'a> {
    engine: Engine,
    fen: Option<&'a str>,
    limits: Limits,
}

impl<'a> Appraiser<'a> {
    pub fn new(settings: Settings, fen: Option<&'a str>, limits: Limits) -> Result<Appraiser<'a>> {
        Ok(Appraiser { engine: Engine::new(Settings { seed: 1, ..settings })?, fen, limits })
    }

    pub fn appraise(&mut self, record: &(dyn Record + 'static), action: &str) -> Result<Appraisal> {
        let mut next = record.duplicate();
        next.act(action)?;
        if record.actor() == Some(Actor::Chance) {
            let (before, thrown) = self.average(record, self.limits, Some(action), MOST_THROWS)?;
            return Ok(Appraisal { before, after: thrown.unwrap_or(before), eval: None, better: Vec::new() });
        }
        let best = self.think(record, self.limits, None)?;
        let is_best = best.turns.first().is_some_and(|turn| record.commas().split(turn).first() == Some(&action));
        // Both are searched from one position, so that they are seen equally far.
        let other = (!is_best).then(|| self.think(record, self.limits, Some(action))).transpose()?;
        let (played, side) = (other.as_ref().unwrap_or(&best), record.acting_side());
        let left = match played.prospect {
            Prospect::Mate(moves @ 2..) if next.side() != side => Prospect::Mate(moves - 1),
            prospect => prospect,
        };
        let eval = next.actor().map(|_| left.for_white(side).to_string());
        Ok(Appraisal {
            before: best.chance,
            after: played.chance,
            eval,
            better: if is_best { Vec::new() } else { best.turns },
        })
    }

    /// The chance over all throws, and after the one that was `thrown`.
    fn average(
        &mut self,
        record: &(dyn Record + 'static),
        limits: Limits,
        thrown: Option<&str>,
        throws: u32,
    ) -> Result<(f64, Option<f64>)> {
        let mut offers = record.offers();
        if throws == 0 {
            let drawn = record.draw_lot(&mut StdRng::seed_from_u64(record.length() as u64));
            offers.retain(|offer| Some(&offer.text) == drawn.as_ref());
        }
        let shares = offers.len().div_ceil(2).max(1) as u32;
        let limits = Limits {
            nodes: limits.nodes.map(|nodes| nodes.div_ceil(shares.into())),
            move_time: limits.move_time.map(|time| time / shares),
            ..limits
        };
        let (mut sum, mut weights, mut after) = (0.0, 0.0, None);
        for offer in offers {
            let mut next = record.duplicate();
            next.act(&offer.text)?;
            let chance = match next.status() {
                Status::Over(outcome) => {
                    outcome.winner.map_or(0.5, |winner| f64::from(winner.colour() == Colour::White))
                }
                Status::Turn(Actor::Chance) => self.average(&*next, limits, None, throws.saturating_sub(1))?.0,
                Status::Turn(_) => self.think(&*next, limits, None)?.chance,
            };
            (sum, weights) = (sum + chance * f64::from(offer.weight), weights + f64::from(offer.weight));
            after = after.or((thrown == Some(&offer.text)).then_some(chance));
        }
        Ok((sum / weights, after))
    }

    fn think(&mut self, record: &(dyn Record + 'static), limits: Limits, only: Option<&str>) -> Result<Opinion> {
        self.engine.set_position(self.fen, &record.told(None))?;
        let task = self.engine.task(limits, only.into_iter().map(Into::into).collect());
        let (result, reports) = task.ranking(1, &Signals::default());
        let best = reports.into_iter().next();
        let prospect = best.as_ref().and_then(|report| report.prospect).or(result.prospect);
        let prospect = prospect.context("the engine gives no score in this game")?;
        let own = best.as_ref().and_then(|report| report.chance).unwrap_or(prospect.shown_chance());
        let turns = best.map(|report| report.turns).unwrap_or_default();
        Ok(Opinion { chance: if record.acting_side() == Colour::White { own } else { 1.0 - own }, prospect, turns })
    }
}
