//! Two boards and two teams: a captured piece goes to the captor's partner, and four clocks run.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::record::Record;
use crate::board::Colour;
use crate::game::{Outcome, Partnership};
use crate::search::Clock;

/// A player's place. The team of White on the first board has Black on the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chair {
    pub board: usize,
    pub colour: Colour,
}

impl Chair {
    pub fn all() -> [Chair; 4] {
        std::array::from_fn(|index| Chair { board: index / 2, colour: Colour::BOTH[index % 2] })
    }

    pub fn index(self) -> usize {
        2 * self.board + self.colour as usize
    }

    pub fn partner(self) -> Chair {
        Chair { board: 1 - self.board, colour: !self.colour }
    }

    pub fn opponent(self) -> Chair {
        Chair { colour: !self.colour, ..self }
    }

    /// A team goes by its colour on the first board.
    pub fn team(self) -> Colour {
        if self.board == 0 { self.colour } else { !self.colour }
    }
}

pub struct Partners {
    pub boards: [Box<dyn Record>; 2],
    rules: Partnership,
    /// By [`Chair::index`], as they were when the present move began.
    pub clocks: [Duration; 4],
    increment: Duration,
    /// When the present move began on each board.
    pub since: [Instant; 2],
}

impl Partners {
    pub fn new(start: &dyn Record, clock: Clock) -> Result<Partners> {
        let rules =
            start.layout().and_then(|layout| layout.partnership).context("this game is not played on two boards")?;
        let boards = [start.duplicate(), start.duplicate()];
        Ok(Partners {
            boards,
            rules,
            clocks: [clock.remaining; 4],
            increment: clock.increment,
            since: [Instant::now(); 2],
        })
    }

    /// Whose clocks are running.
    pub fn movers(&self) -> [Chair; 2] {
        [0, 1].map(|board| Chair { board, colour: self.boards[board].side() })
    }

    pub fn time_left(&self, chair: Chair) -> Duration {
        let spent = if self.movers().contains(&chair) { self.since[chair.board].elapsed() } else { Duration::ZERO };
        self.clocks[chair.index()].saturating_sub(spent)
    }

    /// Plays a move, and returns its spelling and the letter of any piece that it passes on.
    pub fn play(&mut self, board: usize, text: &str) -> Result<(String, Option<char>)> {
        let (chair, record) = (self.movers()[board], &self.boards[board]);
        let (spelling, before, left) = (record.interpret_offer(text)?, record.scene(None)?, self.time_left(chair));
        self.boards[board].act(&spelling)?;
        (self.clocks[chair.index()], self.since[board]) = (left + self.increment, Instant::now());
        let after = self.boards[board].scene(None)?;
        let is_theirs = |letter: char| Colour::of_case(letter) != chair.colour;
        let mut cells = before.rows.iter().flatten().zip(after.rows.iter().flatten());
        let victim = cells.find(|(old, new)| old.piece.is_some_and(is_theirs) && old.piece != new.piece);
        let passed =
            victim.and_then(|(old, _)| if old.mark.is_some() { Some((!chair.colour).case('P')) } else { old.piece });
        if let Some(letter) = passed {
            self.boards[1 - board].act(&format!("hold:{letter}"))?;
        }
        Ok((spelling, passed))
    }

    /// The winner is a team.
    pub fn outcome(&self) -> Option<Outcome> {
        self.mate().or_else(|| self.fallen_flag().map(|chair| self.loss_on_time(chair)))
    }

    pub fn fallen_flag(&self) -> Option<Chair> {
        let flag_falls = |chair: &Chair| self.since[chair.board] + self.clocks[chair.index()];
        self.movers().into_iter().min_by_key(flag_falls).filter(|&chair| self.time_left(chair).is_zero())
    }

    pub fn loss_on_time(&self, chair: Chair) -> Outcome {
        Outcome::win(!chair.team(), if self.is_stuck(chair) { "checkmate" } else { "time" })
    }

    /// While a player sits, no piece can reach its partner's opponent.
    pub fn wins_by_sitting(&self, chair: Chair) -> bool {
        let victim = chair.partner().opponent();
        self.is_stuck(victim) && self.time_left(victim) < self.time_left(chair)
    }

    fn is_stuck(&self, chair: Chair) -> bool {
        self.movers().contains(&chair) && self.boards[chair.board].actor().is_none()
    }

    /// The result, if the boards have decided it.
    pub fn mate(&self) -> Option<Outcome> {
        let mut stuck = self.movers().into_iter().filter(|&chair| self.is_stuck(chair));
        if let Some(mated) =
            stuck.clone().find(|&chair| self.rules == Partnership::UntilMate && self.is_past_help(chair))
        {
            return Some(Outcome::win(!mated.team(), "checkmate"));
        }
        // With both boards stuck, no piece can arrive any more.
        let (one, other) = (stuck.next()?.team(), stuck.next()?.team());
        Some(if one == other { Outcome::win(!one, "checkmate") } else { Outcome::draw("both-mated") })
    }

    fn is_past_help(&self, chair: Chair) -> bool {
        let mut helped = self.boards[chair.board].duplicate();
        helped.act(&format!("hold:{}", chair.colour.case('N'))).is_err() || helped.actor().is_none()
    }
}
