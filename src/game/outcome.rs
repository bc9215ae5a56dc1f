//! How a game ended.

use crate::board::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Colour>,
    /// One word, as `status` prints it.
    pub reason: &'static str,
}

impl Outcome {
    pub const fn win(winner: Colour, reason: &'static str) -> Outcome {
        Outcome { winner: Some(winner), reason }
    }

    pub const fn draw(reason: &'static str) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// The result as PGN writes it.
    pub fn result(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner])
    }
}
