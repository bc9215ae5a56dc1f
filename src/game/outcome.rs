//! Who plays, and how a game ended.

use std::fmt;

use crate::board::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Side(Colour),
    /// From 0, in a game without colours.
    Player(u8),
}

impl Seat {
    /// From 0 for the first to move.
    pub const fn number(self) -> usize {
        match self {
            Seat::Side(colour) => colour as usize,
            Seat::Player(number) => number as usize,
        }
    }

    /// The colour whose clock a seat uses. Numbered players take them in turn.
    pub const fn colour(self) -> Colour {
        Colour::BOTH[self.number() % 2]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Seat::Side(colour) => f.write_str(["white", "black"][*colour]),
            Seat::Player(number) => write!(f, "p{}", number + 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Seat>,
    /// One word, as `status` prints it.
    pub reason: &'static str,
}

impl Outcome {
    pub const fn win(winner: Colour, reason: &'static str) -> Outcome {
        Outcome { winner: Some(Seat::Side(winner)), reason }
    }

    pub const fn draw(reason: &'static str) -> Outcome {
        Outcome { winner: None, reason }
    }

    /// With the other colour as the winner: as a partner's board has it, or a mirror.
    pub fn swapped(self) -> Outcome {
        Outcome { winner: self.winner.map(|winner| Seat::Side(!winner.colour())), ..self }
    }

    /// The result as `status` prints it.
    pub fn result(self) -> String {
        match self.winner {
            Some(player @ Seat::Player(_)) => player.to_string(),
            _ => self.points().into(),
        }
    }

    /// The result as PGN writes it.
    pub fn points(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.colour()])
    }
}
