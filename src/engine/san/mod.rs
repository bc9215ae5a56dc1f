//! Standard algebraic notation, for the plain moves of any board game.

mod reading;
mod refusal;
#[cfg(test)]
mod tests;
mod writing;

use anyhow::{Result, bail};

use super::gesture::{Gesture, Spot};
use super::record::Record;
use crate::game::Scene;
use reading::{San, without_ornament};

const CASTLINGS: [&str; 2] = ["O-O", "O-O-O"];
const PAWN: char = 'P';

/// A plain move or drop.
struct Move {
    text: String,
    /// Of the piece's first side, if it is turned over as in shogi.
    letter: char,
    is_turned: bool,
    from: Option<Spot>,
    to: Spot,
    /// What the piece becomes, or what comes in behind it.
    promotion: Option<char>,
    turns_over: bool,
    wall: Option<Spot>,
}

impl Move {
    fn of(text: String, scene: &Scene) -> Option<Move> {
        let Gesture { is_special: false, drop, spots, promotion, turn, wall } = Gesture::of(&text) else { return None };
        let (letter, is_turned, from, to) = match spots[..] {
            [to] => (drop?, turn.is_some(), None, to),
            [from, to] => {
                let cell = from.cell(scene);
                (cell.unpromoted.or(cell.piece)?.to_ascii_uppercase(), cell.unpromoted.is_some(), Some(from), to)
            }
            _ => return None,
        };
        Some(Move { text, letter, is_turned, from, to, promotion, turns_over: turn.and(from).is_some(), wall })
    }

    fn is_pass(&self) -> bool {
        self.from == Some(self.to) && self.promotion.is_none() && !self.turns_over
    }
}

fn plain_moves(record: &dyn Record, scene: &Scene) -> Vec<Move> {
    record.offers().into_iter().filter_map(|offer| Move::of(offer.text, scene)).collect()
}

impl dyn Record {
    /// The spelling of the legal action that a person or a PGN file means.
    pub fn interpret(&self, written: &str) -> Result<String> {
        let scene = self.scene(None)?;
        let moves = plain_moves(self, &scene);
        // The sign that turns a piece over is no ornament.
        let unpraised = written.trim_end_matches(['!', '?']);
        if moves.iter().any(|known| known.turns_over && known.text == unpraised) {
            return Ok(unpraised.into());
        }
        let text = &without_ornament(written);
        let named = self.named_by(text, unpraised.ends_with('+'), &moves);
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

    fn named_by<'a>(&self, text: &str, has_plus: bool, moves: &'a [Move]) -> Vec<&'a Move> {
        let all_that =
            |is_named: &dyn Fn(&Move) -> bool| moves.iter().filter(|known| is_named(known)).collect::<Vec<_>>();
        if let Some(wall) = text.strip_prefix("pass") {
            let wall = wall.strip_prefix(',').and_then(Spot::split).map(|(wall, _)| wall);
            return all_that(&|known| known.is_pass() && known.wall == wall && (text == "pass" || wall.is_some()));
        }
        if text.starts_with(['O', '0', 'o']) && text.contains('/') {
            let text = text.replacen(['0', 'o'], "O", text.find('/').unwrap_or(0).div_ceil(2));
            return all_that(&|known| self.gated_castling_name(known).is_some_and(|name| name.starts_with(&text)));
        }
        let Some(san) = San::read(text) else { return Vec::new() };
        // Where nothing moves, a square alone puts a stone down.
        let is_dropping = san.letter == PAWN && moves.iter().all(|known| known.from.is_none() && known.letter == PAWN);
        let san = San {
            is_drop: san.is_drop || is_dropping && Spot::split(text).is_some_and(|(_, rest)| rest.is_empty()),
            ..san
        };
        let (plain, turning) = (all_that(&|known| san.names(known)), all_that(&|known| san.names_turning(known)));
        // Shogi's players end a promotion with the sign that is chess's for check.
        let gives_check = |known: &&Move| {
            let mut after = self.duplicate();
            after.act(&known.text).is_ok() && after.scene(None).is_ok_and(|scene| scene.is_check())
        };
        let means_turning = !turning.is_empty() && has_plus && !plain.iter().any(gives_check);
        if plain.is_empty() || means_turning { turning } else { plain }
    }

    /// As a score sheet writes an action, if it castles.
    pub fn castling_name(&self, action: &str) -> Option<&'static str> {
        CASTLINGS.into_iter().find(|name| self.respell(name).is_ok_and(|spelling| spelling == action))
    }

    /// Such as `O-O/He1`. Where the piece comes in on the rook's square, the spelling starts there.
    fn gated_castling_name(&self, known: &Move) -> Option<String> {
        let (newcomer, gate) = (known.promotion?.to_ascii_uppercase(), known.from?);
        let name = |from: Spot, to: Spot| self.castling_name(&self.respell(&format!("{from}{to}")).ok()?);
        Some(format!("{}/{newcomer}{gate}", name(gate, known.to).or_else(|| name(known.to, gate))?))
    }

    /// Plays an action by its spelling, and returns it in SAN if it has one.
    pub fn act_in_san(&mut self, action: &str) -> Result<String> {
        let before = self.scene(None)?;
        let moves = plain_moves(self, &before);
        let played = moves.iter().find(|known| known.text == action);
        let castling = self.castling_name(action).map(String::from).or_else(|| self.gated_castling_name(played?));

        self.act(action)?;
        let (Some(played), after) = (played, self.scene(None)?) else { return Ok(action.into()) };
        let sign = match () {
            () if !after.is_check() => "",
            () if self.actor().is_none() => "#",
            () => "+",
        };
        Ok(castling.unwrap_or_else(|| played.name(&moves, &before, &after)) + sign)
    }
}
