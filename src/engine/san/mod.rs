//! Standard algebraic notation, for the plain moves of any board game.

mod reading;
mod refusal;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};

use super::gesture::{Gesture, Spot};
use super::record::Record;
use crate::game::Scene;
use reading::{San, without_ornament};

const CASTLINGS: [&str; 2] = ["O-O", "O-O-O"];
const PAWN: char = 'P';

/// A plain move or drop, with the letter of its piece.
struct Move {
    text: String,
    letter: char,
    from: Option<Spot>,
    to: Spot,
    promotion: Option<char>,
}

fn plain_moves(record: &dyn Record, scene: &Scene) -> Vec<Move> {
    let read = |text: String| {
        let Gesture { is_special: false, drop, spots, promotion, turn: None, wall: None } = Gesture::of(&text) else {
            return None;
        };
        match spots[..] {
            [to] => Some(Move { text, letter: drop?, from: None, to, promotion }),
            [from, to] => Some(Move {
                text,
                letter: from.cell(scene).piece?.to_ascii_uppercase(),
                from: Some(from),
                to,
                promotion,
            }),
            _ => None,
        }
    };
    record.offers().into_iter().filter_map(|offer| read(offer.text)).collect()
}

impl dyn Record {
    /// The spelling of the legal action that a person or a PGN file means.
    pub fn interpret(&self, text: &str) -> Result<String> {
        // The sign that turns a piece over is no ornament.
        if Gesture::of(text).turn.is_some() && self.actions().iter().any(|action| action == text) {
            return Ok(text.into());
        }
        let text = &without_ornament(text);
        let (scene, san) = (self.scene(None)?, San::read(text));
        let moves = plain_moves(self, &scene);
        let named: Vec<&Move> = moves.iter().filter(|known| san.is_some_and(|san| san.names(known))).collect();
        match named[..] {
            // With no move to be had, the game knows best what is due.
            [] if moves.is_empty() => self.respell(text),
            [] => self.respell(text).map_err(|reason| refusal::explain(self, &scene, text).unwrap_or(reason)),
            [only] => Ok(only.text.clone()),
            _ => {
                let mut spellings: Vec<&str> = named.iter().map(|named| named.text.as_str()).collect();
                spellings.sort();
                bail!("it could be {}", spellings.join(" or "))
            }
        }
    }

    /// As a score sheet writes an action, if it castles.
    pub fn castling_name(&self, action: &str) -> Option<&'static str> {
        CASTLINGS.into_iter().find(|name| self.respell(name).is_ok_and(|spelling| spelling == action))
    }

    /// Plays an action by its spelling, and returns it in SAN if it has one.
    pub fn act_in_san(&mut self, action: &str) -> Result<String> {
        let before = self.scene(None)?;
        let (moves, castling) = (plain_moves(self, &before), self.castling_name(action));
        let men = |scene: &Scene| scene.rows.iter().flatten().filter(|cell| cell.piece.is_some()).count();

        self.act(action)?;
        let (Some(played), after) = (moves.iter().find(|known| known.text == action), self.scene(None)?) else {
            return Ok(action.into());
        };
        let name = castling.map_or_else(|| played.name(&moves, men(&after) < men(&before)), String::from);
        Ok(name
            + if !after.is_check() {
                ""
            } else if self.actor().is_none() {
                "#"
            } else {
                "+"
            })
    }
}

impl Move {
    fn name(&self, all: &[Move], captures: bool) -> String {
        let Some(from) = self.from else { return self.text.clone() };
        let is_rival = |other: &&Move| (other.letter, other.to) == (self.letter, self.to);
        let rivals: Vec<Spot> =
            all.iter().filter(is_rival).filter_map(|other| other.from).filter(|&other| other != from).collect();
        let square = from.to_string();
        let origin = match () {
            () if rivals.is_empty() && (self.letter != PAWN || from.file == self.to.file) => "",
            () if self.letter == PAWN && from.file == self.to.file && !captures => "",
            () if rivals.iter().all(|other| other.file != from.file) => &square[..1],
            () if rivals.iter().all(|other| other.rank != from.rank) => &square[1..],
            () => &square,
        };
        let letter = if self.letter == PAWN { String::new() } else { self.letter.into() };
        let promotion = self.promotion.map_or(String::new(), |letter| format!("={}", letter.to_ascii_uppercase()));
        format!("{letter}{origin}{}{}{promotion}", if captures { "x" } else { "" }, self.to)
    }
}
