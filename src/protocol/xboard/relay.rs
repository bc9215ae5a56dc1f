//! Fits a game's actions into XBoard's idea of play, which is one board move by each side in turn.
//!
//! In a turn of several moves the waiting side passes after each but the last.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use crate::engine::{Actor, Colour, Record, split_actions};
use crate::protocol::desk::Desk;

const PASS: &str = "@@@@";

pub fn is_board_move(text: &str) -> bool {
    let is_square = matches!(text.as_bytes(), [b'a'..=b'p', b'0'..=b'9', _, ..]);
    !text.contains(':') && (is_square || text.contains('@') || text.starts_with("O-O"))
}

pub struct Relay {
    side_to_move: Colour,
    /// The length of the record before each move or pass that XBoard has seen.
    marks: Vec<usize>,
    /// The engine's actions that are decided but not yet played.
    planned: VecDeque<String>,
}

impl Relay {
    pub fn new(record: &dyn Record) -> Relay {
        Relay { side_to_move: record.side(), marks: Vec::new(), planned: VecDeque::new() }
    }

    /// As XBoard sees it.
    pub fn side_to_move(&self) -> Colour {
        self.side_to_move
    }

    pub fn moves_made(&self) -> usize {
        self.marks.len()
    }

    fn mark(&mut self, length: usize) {
        self.marks.push(length);
        self.side_to_move = !self.side_to_move;
    }

    /// After actions that XBoard did not see, the turn is taken to be where the game has it.
    pub fn catch_up(&mut self, record: &dyn Record) {
        self.side_to_move = record.side();
        self.planned.clear();
    }

    pub fn receive(&mut self, record: &mut (dyn Record + 'static), text: &str) -> Result<()> {
        let length = record.length();
        if [PASS, "--"].contains(&text) {
            ensure!(record.side() != self.side_to_move, "only the side that is waiting may pass");
        } else {
            self.planned.clear();
            infer_chance(record, text);
            split_actions(text)
                .iter()
                .try_for_each(|action| record.act(action))
                .inspect_err(|_| record.truncate(length))?;
        }
        self.mark(length);
        Ok(())
    }

    pub fn take_back(&mut self, record: &mut dyn Record, moves: usize) -> Result<()> {
        ensure!(self.marks.len().max(record.length()) >= moves, "there is no move to take back");
        for _ in 0..moves {
            match self.marks.pop() {
                Some(length) => {
                    record.truncate(length);
                    self.side_to_move = !self.side_to_move;
                }
                None => {
                    record.truncate(record.length().saturating_sub(1));
                    self.catch_up(record);
                }
            }
        }
        self.planned.clear();
        Ok(())
    }

    pub fn plan(&mut self, actions: &[String]) {
        self.planned = actions.iter().cloned().collect();
    }

    pub fn has_plan(&self) -> bool {
        !self.planned.is_empty()
    }

    /// Plays the next planned action, unless it is a move that must wait for the opponent's pass.
    pub fn send_next(&mut self, desk: &mut Desk, us: Colour) -> bool {
        let must_wait = self.planned.front().is_some_and(|action| is_board_move(action) && self.side_to_move != us);
        let Some(action) = (!must_wait).then(|| self.planned.pop_front()).flatten() else { return false };
        let (length, spelling) = (desk.engine.record().length(), xboard_spelling(desk.engine.record(), &action));
        if desk.engine.record_mut().act(&action).is_err() {
            self.planned.clear();
        } else if is_board_move(&action) {
            desk.say(format!("move {spelling}"));
            self.mark(length);
        } else {
            desk.say(format!("telluser I play {action}"));
        }
        true
    }

    /// If the opponent has more to do: asks for what XBoard cannot enter, or hands the move back.
    pub fn prompt_opponent(&mut self, desk: &mut Desk, us: Colour) {
        let offers = desk.engine.record().offers();
        if !offers.iter().any(|offer| is_board_move(&offer.text)) {
            let texts: Vec<String> = offers.into_iter().map(|offer| offer.text).collect();
            desk.say(format!("askuser act Choose one of: {}", texts.join(" ")));
        } else if self.side_to_move == us {
            desk.say(format!("move {PASS}"));
            self.mark(desk.engine.record().length());
        }
    }
}

/// XBoard wants Chess960's castling as in a score sheet.
fn xboard_spelling(record: &dyn Record, action: &str) -> String {
    let names_it = |castling: &&str| record.respell(castling).is_ok_and(|spelling| spelling == action);
    ["O-O", "O-O-O"]
        .into_iter()
        .find(names_it)
        .filter(|_| record.layout().is_some_and(|layout| layout.is_shuffled))
        .unwrap_or(action)
        .into()
}

/// A game that is being replayed comes without its throws, so one that allows the move is taken.
fn infer_chance(record: &mut dyn Record, text: &str) {
    if record.actor() == Some(Actor::Chance) {
        let length = record.length();
        for offer in record.offers() {
            if record.act(&offer.text).is_ok() && record.respell(text).is_ok() {
                return;
            }
            record.truncate(length);
        }
    }
}
