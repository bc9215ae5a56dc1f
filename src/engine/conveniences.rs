//! What can be worked out from any record.

use anyhow::{Context, Error, Result, anyhow, ensure};
use rand::prelude::*;

use super::record::{Actor, Record, SEE};
use crate::board::Colour;
use crate::game::Seat;
use crate::game::perft::MAX_DEPTH;

impl dyn Record {
    /// The same game from a FEN or its start, after some actions.
    pub fn replayed(&self, fen: Option<&str>, actions: &[impl AsRef<str>]) -> Result<Box<dyn Record>> {
        let mut record = self.restarted(fen)?;
        record.act_all(actions)?;
        Ok(record)
    }

    /// Plays the actions of a record of the same game, which may spell castling in the other way.
    pub fn copy_actions(&mut self, other: &(dyn Record + 'static)) -> Result<()> {
        let mut original = other.earlier(0);
        for action in other.told(None) {
            self.act(original.castling_name(&action).unwrap_or(&action))?;
            original.act(&action)?;
        }
        Ok(())
    }

    /// A copy after only so many actions.
    pub fn earlier(&self, length: usize) -> Box<dyn Record> {
        let mut record = self.duplicate();
        record.truncate(length);
        record
    }

    /// The spellings of the legal actions.
    pub fn actions(&self) -> Vec<String> {
        self.offers().into_iter().map(|offer| offer.text).collect()
    }

    /// What a side is told, as one word for each action: without the views of a game in fog.
    pub fn log(&self, viewer: Option<Colour>) -> Vec<String> {
        self.told(viewer).into_iter().filter(|word| !word.starts_with(SEE)).collect()
    }

    pub fn may_count(&self, depth: u32) -> Result<()> {
        ensure!(depth <= MAX_DEPTH, "'{depth}' is no depth for perft: use 0 to {MAX_DEPTH}");
        self.fen().map(drop).context("'perft' needs the true position")
    }

    /// Plays all of the actions, or none.
    pub fn act_all(&mut self, actions: &[impl AsRef<str>]) -> Result<()> {
        let length = self.length();
        for (index, text) in actions.iter().map(AsRef::as_ref).enumerate() {
            if let Err(reason) = self.act(text) {
                self.truncate(length);
                return Err(refusal(text, index, actions.len(), &reason));
            }
        }
        self.lack().map_or(Ok(()), |lack| Err(anyhow!(lack))).inspect_err(|_| self.truncate(length))
    }

    /// The spelling of an action that is a player's, or chance's, to play.
    pub fn interpret_offer(&self, text: &str) -> Result<String> {
        let spelling = self.respell(text).with_context(|| format!("'{text}' is not legal"))?;
        ensure!(self.is_playable(&spelling), "'{text}' is not among its actions");
        Ok(spelling)
    }

    /// Whether a legal input is a listed action, or a person's own of the same kind, and not a referee's note.
    pub fn is_playable(&self, spelling: &str) -> bool {
        let kind = |text: &str| text.split(':').next().map(String::from);
        !spelling.contains('?') && self.offers().iter().any(|offer| kind(&offer.text) == kind(spelling))
    }

    /// Whether chance acts early in the game.
    pub fn has_chance(&self) -> bool {
        let (Ok(mut record), mut rng) = (self.restarted(None), StdRng::seed_from_u64(0)) else { return false };
        (0..20).any(|_| {
            let is_chance = record.actor() == Some(Actor::Chance);
            record.draw_lot(&mut rng).is_some_and(|action| record.act(&action).is_ok()) && is_chance
        })
    }

    /// Turns, each with commas between its actions, in SAN.
    pub fn line_in_san(&self, turns: &[String]) -> Result<Vec<String>> {
        let mut record = self.duplicate();
        let name = |turn: &String| {
            let names: Result<Vec<String>> =
                self.commas().split(turn).into_iter().map(|action| record.act_in_san(action)).collect();
            Ok(names?.join(","))
        };
        turns.iter().map(name).collect()
    }

    /// [`act_all`](Self::act_all) for a person, who may write SAN.
    pub fn act_all_as_typed(&mut self, texts: &[&str]) -> Result<()> {
        let (mut trial, mut actions) = (self.duplicate(), Vec::new());
        for (index, &text) in texts.iter().enumerate() {
            if trial.act(text).is_ok() {
                actions.push(text.into());
            } else {
                let action = trial.interpret(text).and_then(|action| trial.act(&action).map(|()| action));
                actions.push(action.map_err(|reason| refusal(text, index, texts.len(), &reason))?);
            }
        }
        self.act_all(&actions)
    }

    /// By its number from 0: a colour, or in a game with a score pad a player.
    pub fn seat(&self, number: usize) -> Seat {
        let listed = self.scene(None).ok().and_then(|scene| Some(scene.standings.get(number)?.seat));
        listed.unwrap_or(Seat::Side(Colour::BOTH[number % 2]))
    }

    pub fn seats(&self) -> usize {
        self.scene(None).map_or(0, |scene| scene.standings.len()).max(2)
    }

    /// Whose clock runs.
    pub fn acting_side(&self) -> Colour {
        if let Some(Actor::Seat(seat)) = self.actor() { seat.colour() } else { self.side() }
    }

    /// One of the legal actions by lot: each of chance's as often as it is likely, and a player's all alike.
    pub fn draw_lot(&self, rng: &mut StdRng) -> Option<String> {
        self.offers().choose_weighted(rng, |offer| offer.weight).ok().map(|offer| offer.text.clone())
    }
}

fn refusal(text: &str, index: usize, count: usize, reason: &Error) -> Error {
    let place = if count > 1 { format!(" (action {})", index + 1) } else { String::new() };
    anyhow!("'{text}'{place} is not legal: {reason:#}")
}
