//! Games that need no search.

use std::time::Duration;

use super::{Action, Game};

pub trait Solved: Game {
    /// The actor's chance of winning after each of its actions, as exactly as `time` allows.
    fn chances(&self, time: Duration) -> Vec<(Action, f64)>;
}
