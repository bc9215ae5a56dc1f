//! Keeps step with XBoard, whose idea of play is one board move by each side in turn.
//!
//! When one side has several steps to send, the other passes between them.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use super::numbering::Numbering;
use super::picture::{Picture, Step};
use super::setup;
use crate::engine::{Colour, Engine, Record, Spot};

pub struct Relay {
    /// As XBoard sees it.
    pub side_to_move: Colour,
    /// None while XBoard shows something that we do not know.
    pub picture: Option<Picture>,
    /// Steps that are agreed on, but not yet sent.
    pub script: VecDeque<(Colour, Step)>,
    /// Whether the GUI knows what each move does, and so needs no help to follow it.
    pub is_native: bool,
    /// Whether the GUI has to be told of the board and the pieces.
    pub needs_setup: bool,
    pub numbering: Numbering,
    /// The length of the record and the picture before each step that XBoard has seen.
    marks: Vec<(usize, Option<Picture>)>,
}

pub fn true_picture(record: &dyn Record) -> Picture {
    record.scene(None).map(|scene| Picture::of_pieces(&scene)).unwrap_or_default()
}

/// With the double step that the FEN's en passant square stands for.
pub fn picture_with_leap(record: &dyn Record) -> Picture {
    let mut picture = true_picture(record);
    let skipped = record.fen().ok().and_then(|fen| Some(Spot::split(fen.split(' ').nth(3)?)?.0));
    let along = |spot: Spot, ranks: i32| Spot {
        rank: spot.rank.wrapping_add_signed((ranks * record.side().sign()) as isize),
        ..spot
    };
    picture.leap = skipped.map(|spot| (along(spot, 1), along(spot, -1)));
    picture
}

impl Relay {
    pub fn new(engine: &Engine, is_gui_flexible: bool) -> Relay {
        let record = engine.record();
        let needs_setup = is_gui_flexible && !engine.settings().game.is_built_into_xboard();
        let is_native = !needs_setup || record.layout().is_some_and(|layout| setup::is_like_shogi(&layout));
        Relay {
            side_to_move: record.side(),
            picture: Some(picture_with_leap(record)),
            script: VecDeque::new(),
            is_native,
            needs_setup,
            numbering: Numbering::of_ranks(true_picture(record).ranks()),
            marks: Vec::new(),
        }
    }

    pub fn moves_made(&self) -> usize {
        self.marks.len()
    }

    /// After a redraw XBoard has no moves to take back.
    pub fn restart(&mut self, picture: Picture, side_to_move: Colour) {
        self.picture = Some(picture);
        self.side_to_move = side_to_move;
        self.marks.clear();
    }

    /// Follows a step that XBoard has seen. `length` is the record's before it.
    pub fn follow(&mut self, step: &Step, length: usize) {
        let next = self.picture.as_ref().and_then(|picture| picture.after(step, self.side_to_move));
        self.marks.push((length, std::mem::replace(&mut self.picture, next)));
        self.side_to_move = !self.side_to_move;
    }

    /// The step that the script asks of the side to move, which may be a pass.
    pub fn next_step(&mut self) -> Step {
        let is_due = self.script.front().is_some_and(|&(side, _)| side == self.side_to_move);
        is_due.then(|| self.script.pop_front()).flatten().map_or(Step::Pass, |(_, step)| step)
    }

    pub fn take_back(&mut self, record: &mut dyn Record, moves: usize) -> Result<()> {
        ensure!(self.marks.len().max(record.length()) >= moves, "there is no move to take back");
        for _ in 0..moves {
            let mark = self.marks.pop();
            record.truncate(mark.as_ref().map_or(record.length().saturating_sub(1), |&(length, _)| length));
            (self.side_to_move, self.picture) = match mark {
                Some((_, picture)) => (!self.side_to_move, picture),
                None => (record.side(), Some(picture_with_leap(record))),
            };
        }
        self.script.clear();
        Ok(())
    }
}

/// A step of a game that XBoard knows. It wants Chess960's castling as in a score sheet.
pub fn native_step(record: &(dyn Record + 'static), action: &str) -> Step {
    let is_shuffled = record.layout().is_some_and(|layout| layout.is_shuffled);
    Step::Native(record.castling_name(action).filter(|_| is_shuffled).unwrap_or(action).into())
}
