//! Ends games early, by the players' scores or by length, as cutechess-cli does.

use crate::engine::{Colour, Outcome, Prospect};

/// A limit that scores must keep for `move_count` moves in a row, once `move_number` full moves have been played.
#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    pub move_number: usize,
    pub move_count: usize,
    pub score: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub draw: Option<Threshold>,
    pub resign: Option<Threshold>,
    /// Whether a resignation needs the winner's scores to agree.
    pub is_two_sided: bool,
    /// In full moves, however many actions each takes.
    pub max_moves: Option<usize>,
    pub max_actions: usize,
}

impl Adjudication {
    pub fn is_too_long(&self, plies: usize, actions: usize) -> bool {
        actions >= self.max_actions || self.max_moves.is_some_and(|moves| plies >= 2 * moves)
    }
}

/// For each side, how many of its last scores in a row were level, losing and winning.
#[derive(Default)]
pub struct Streaks {
    level: [usize; 2],
    losing: [usize; 2],
    winning: [usize; 2],
}

impl Streaks {
    /// For a capture or a pawn move.
    pub fn reset_draw(&mut self) {
        self.level = [0; 2];
    }

    /// Takes the score of a move that brought the game to so many plies, and returns any result that follows.
    pub fn add(
        &mut self,
        rules: &Adjudication,
        side: Colour,
        score: Option<Prospect>,
        plies: usize,
    ) -> Option<Outcome> {
        let score = score.map(|score| match score {
            Prospect::Centipawns(score) => score,
            Prospect::Mate(1..) => i32::MAX,
            Prospect::Mate(_) => -i32::MAX,
        });
        if let Some(draw) = rules.draw {
            match score {
                Some(score) if score.saturating_abs() <= draw.score => self.level[side] += 1,
                _ => self.reset_draw(),
            }
            if plies / 2 >= draw.move_number && self.level.iter().all(|&streak| streak >= draw.move_count) {
                return Some(Outcome::draw("adjudication"));
            }
        }
        let resign = rules.resign?;
        let extend = |streak: &mut usize, holds: bool| *streak = if holds { *streak + 1 } else { 0 };
        extend(&mut self.losing[side], score.is_some_and(|score| score <= -resign.score));
        extend(&mut self.winning[side], score.is_some_and(|score| score >= resign.score));
        let is_agreed = !rules.is_two_sided || self.winning[!side] >= resign.move_count;
        let resigns = plies / 2 >= resign.move_number && self.losing[side] >= resign.move_count && is_agreed;
        resigns.then_some(Outcome::win(!side, "adjudication"))
    }
}
