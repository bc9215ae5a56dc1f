//! What an action's spelling says about the board: where a hand would go to make it.

use std::fmt;

use crate::game::{Cell, Scene};

/// A square of any board, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub file: usize,
    pub rank: usize,
}

impl Spot {
    /// Reads a square from the front of `text`, and returns it with the rest.
    pub fn split(text: &str) -> Option<(Spot, &str)> {
        crate::board::split_square_name(text)
            .map(|((file, rank), rest)| (Spot { file: file.into(), rank: rank.into() }, rest))
    }

    pub fn cell(self, scene: &Scene) -> Cell {
        scene.rows.get(self.rank).and_then(|row| row.get(self.file)).copied().unwrap_or_default()
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file as u8), self.rank + 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gesture {
    /// Whether a word and a colon come first, as in `coin:e5`.
    pub is_special: bool,
    /// The letter of a piece that comes from the hand.
    pub drop: Option<char>,
    /// Empty for an action that is not on the board.
    pub spots: Vec<Spot>,
    /// The letter after a move: of what the piece becomes, or of one that comes in behind it.
    pub promotion: Option<char>,
    /// `+` if the piece is turned over or dropped so, and `-` if it is turned back.
    pub turn: Option<char>,
    /// The square that is closed after the move, as in `e2e4,e4d5`.
    pub wall: Option<Spot>,
}

impl Gesture {
    pub fn of(action: &str) -> Gesture {
        if let Some((bare, walling)) = action.split_once(',') {
            let wall = Gesture::of(walling).journey().map(|(_, wall)| wall);
            return wall.map_or_else(Gesture::default, |_| Gesture { wall, ..Gesture::of(bare) });
        }
        let body = action.rsplit(':').next().unwrap_or(action);
        let bare = body.trim_start_matches('+').trim_end_matches(['+', '-']);
        let turn = (bare != body).then_some(if body.ends_with('-') { '-' } else { '+' });
        let (drop, mut rest) = bare.split_once('@').map_or((None, bare), |(letter, to)| (letter.parse().ok(), to));
        let mut gesture = Gesture { is_special: body != action, drop, turn, ..Gesture::default() };
        while let Some((spot, tail)) = Spot::split(rest) {
            gesture.spots.push(spot);
            rest = tail;
        }
        gesture.promotion = rest.parse().ok().filter(|_| gesture.spots.len() > 1);
        if rest.is_empty() || gesture.promotion.is_some() { gesture } else { Gesture::default() }
    }

    /// Whether it is a move from a square to itself that changes nothing there.
    pub fn is_pass(&self) -> bool {
        matches!(self, Gesture { is_special: false, promotion: None, turn: None, spots, .. } if spots.len() == 2 && spots[0] == spots[1])
    }

    /// The first square and the last, of an action that moves something.
    pub fn journey(&self) -> Option<(Spot, Spot)> {
        if let [from, .., to] = self.spots[..] { Some((from, to)) } else { None }
    }
}
