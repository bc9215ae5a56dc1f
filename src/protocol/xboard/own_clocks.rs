//! The time that a person and the engine have used. XBoard resets its own clocks at every redraw.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Person,
    Engine,
}

#[derive(Default)]
pub struct OwnClocks {
    spent: [Duration; 2],
    turns: [u32; 2],
    running: Option<(Player, Instant)>,
}

impl OwnClocks {
    /// Ends the other's turn, if that is not over yet.
    pub fn start(&mut self, player: Player) {
        if let Some((other, since)) = self.running.take_if(|(other, _)| *other != player) {
            self.spent[other as usize] += since.elapsed();
            self.turns[other as usize] += 1;
        }
        self.running.get_or_insert((player, Instant::now()));
    }

    /// The time so far, and the number of finished turns.
    pub fn used(&self, player: Player) -> (Duration, u32) {
        let present = self.running.filter(|&(running, _)| running == player).map(|(_, since)| since.elapsed());
        (self.spent[player as usize] + present.unwrap_or_default(), self.turns[player as usize])
    }
}
