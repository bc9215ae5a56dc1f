//! What a problem asks for, in the problemists' signs.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// The table has a byte for a number of turns.
const MOST_MOVES: u8 = 100;
const PLAYS: [(&str, Play); 4] = [("", Play::Direct), ("s", Play::Selfmate), ("r", Play::Reflex), ("h", Play::Help)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// The first side forces it on the other.
    Direct,
    /// The first side forces the other to do it.
    Selfmate,
    /// The same, where either side must do it when it can.
    Reflex,
    /// Both work for it.
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Checkmate, or any other loss by the game's rules.
    Mate,
    Stalemate,
    /// A win over the board, where the endings by material and by quiet moves count too.
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub play: Play,
    pub aim: Aim,
    /// Of both sides together.
    pub turns: u8,
}

impl FromStr for Stipulation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Stipulation> {
        let refusal = || format!("'{text}' is no stipulation: use #2, s#2, r#2, h#2 or h#2.5, with = for a stalemate");
        let signs = text.to_lowercase().replace(['‡', '≠'], "#").replace(' ', "");
        let (prefix, length) = signs.split_once(['#', '=']).with_context(refusal)?;
        let &(_, play) = PLAYS.iter().find(|(known, _)| *known == prefix).with_context(refusal)?;
        let whole = length.strip_suffix(".5").filter(|_| play == Play::Help);
        let moves: u64 = whole.unwrap_or(length).parse().ok().with_context(refusal)?;
        ensure!(
            moves <= MOST_MOVES.into() && (moves > 0 || whole.is_some()),
            "a stipulation has 1 to {MOST_MOVES} moves"
        );
        let turns = 2 * moves as u8 + u8::from(whole.is_some()) - u8::from(play == Play::Direct);
        Ok(Stipulation { play, aim: if signs.contains('#') { Aim::Mate } else { Aim::Stalemate }, turns })
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = PLAYS.iter().find(|(_, play)| *play == self.play).map_or("", |(prefix, _)| prefix);
        let moves = if self.play == Play::Help { f32::from(self.turns) / 2.0 } else { self.turns.div_ceil(2).into() };
        write!(f, "{prefix}{}{moves}", if self.aim == Aim::Stalemate { '=' } else { '#' })
    }
}
