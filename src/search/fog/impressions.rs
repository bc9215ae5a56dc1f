//! What each action comes to at first sight, by the material that it wins and leaves to be won.
//!
//! That is quick enough for thousands of worlds, so rare accidents get their due weight. A search in a few worlds then
//! only has to find what the impression misses.

use super::leaf::{HORIZON, is_answered, sudden_end, surprise};
use crate::game::{Action, Fog, Stakes, Wanted};
use crate::search::score::{Score, expectation};

/// Where exchanges tell nothing, a gain counts for this little. It only orders the actions, in case time runs out.
const TOKEN_SHARE: Score = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impression {
    SuddenEnd(f32),
    Estimate(f32),
}

impl Impression {
    pub fn estimate(self) -> Option<f32> {
        if let Impression::Estimate(value) = self { Some(value) } else { None }
    }
}

pub struct Impressions {
    /// The score if nothing is won or lost.
    usual: Score,
    captures: Vec<Action>,
}

impl Impressions {
    pub fn around(usual: Score) -> Impressions {
        Impressions { usual, captures: Vec::new() }
    }

    pub fn of<G: Fog>(&mut self, world: &G, action: Action) -> Impression {
        let next = world.after(action);
        if let Some(value) = sudden_end(world, &next) {
            return Impression::SuddenEnd(value);
        }
        let gain = world.stakes(action).gain;
        let is_exchange = world.params().exchanges && is_answered(world, &next);
        let balance = if is_exchange { gain - self.greatest_win(&next) } else { gain / TOKEN_SHARE };
        let value = expectation((self.usual + balance).clamp(-HORIZON, HORIZON)) as f32;
        let ambush = if next.in_check(next.side()) { surprise(world, action, &next) } else { 0.0 };
        Impression::Estimate(value + ambush * (1.0 - value))
    }

    /// What the side to move is sure to win by one capture, even if its piece is taken in turn.
    fn greatest_win(&mut self, state: &impl Fog) -> Score {
        self.captures.clear();
        state.list_actions(Wanted::Noisy, &mut self.captures);
        self.captures.iter().fold(0, |greatest, &capture| {
            let Stakes { gain, risk } = state.stakes(capture);
            if gain > greatest && state.see_ge(capture, gain) { gain } else { greatest.max(gain - risk) }
        })
    }
}
