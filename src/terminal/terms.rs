//! How a game in the terminal is set up.

use std::time::Duration;

use crate::engine::{Colour, Settings};

pub struct Terms {
    pub settings: Settings,
    pub fen: Option<String>,
    /// The side that motley plays, if any.
    pub motley: Option<Colour>,
    pub time: Duration,
}
