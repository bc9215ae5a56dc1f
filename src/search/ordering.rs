//! Hands out a node's actions, the likeliest first, and ranks them no sooner than it must.

use super::history::{Context, History};
use crate::game::{Action, Searchable, Wanted};

const GOOD_CAPTURE: i32 = 1 << 24;
const KILLER: i32 = 1 << 22;
const BAD_CAPTURE: i32 = -(1 << 24);
/// Points of history that a hundredth of a pawn of promise is worth.
const PROMISE: i32 = 80;

/// The action lists of all nodes on the path, end to end, so that no node allocates and no list has a limit.
#[derive(Default)]
pub struct Lists {
    pub actions: Vec<Action>,
    ranks: Vec<i32>,
}

/// One node's part of the [`Lists`].
pub struct Picker {
    start: usize,
    next: usize,
    end: usize,
    is_ranked: bool,
    /// The hash table's action, until it has been looked for.
    favourite: Option<Action>,
    killer: Option<Action>,
    pub context: Context,
}

impl Picker {
    pub fn new<G: Searchable>(game: &G, wanted: Wanted, lists: &mut Lists, context: Context) -> Picker {
        let start = lists.actions.len();
        game.list_actions(wanted, &mut lists.actions);
        let end = lists.actions.len();
        if lists.ranks.len() < end {
            lists.ranks.resize(end, 0);
        }
        Picker { start, next: start, end, is_ranked: false, favourite: None, killer: None, context }
    }

    pub fn preferring(self, favourite: Option<Action>, killer: Option<Action>) -> Picker {
        Picker { favourite, killer, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }

    pub fn release(self, lists: &mut Lists) {
        lists.actions.truncate(self.start);
    }

    pub fn pick<G: Searchable>(&mut self, game: &G, lists: &mut Lists, history: &History) -> Option<Action> {
        if let Some(favourite) = self.favourite.take()
            && let Some(index) = lists.actions[self.next..self.end].iter().position(|&action| action == favourite)
        {
            lists.actions.swap(self.next, self.next + index);
            self.next += 1;
            return Some(favourite);
        }
        if !self.is_ranked {
            self.rank(game, lists, history);
        }
        loop {
            let (index, rank) = highest(&lists.ranks[self.next..self.end])?;
            let (index, action) = (self.next + index, lists.actions[self.next + index]);
            if rank > GOOD_CAPTURE / 2 && !game.nets_at_least(action, -50) {
                lists.ranks[index] += BAD_CAPTURE - GOOD_CAPTURE;
                continue;
            }
            (lists.actions[index], lists.ranks[index]) = (lists.actions[self.next], lists.ranks[self.next]);
            self.next += 1;
            return Some(action);
        }
    }

    /// Drops the actions not yet picked that fail a test.
    pub fn retain(&mut self, lists: &mut Lists, mut keep: impl FnMut(Action) -> bool) {
        let mut kept = self.next;
        for index in self.next..self.end {
            (lists.actions[kept], lists.ranks[kept]) = (lists.actions[index], lists.ranks[index]);
            kept += usize::from(keep(lists.actions[index]));
        }
        self.end = kept;
    }

    fn rank<G: Searchable>(&mut self, game: &G, lists: &mut Lists, history: &History) {
        self.is_ranked = true;
        for (rank, &action) in lists.ranks[self.next..self.end].iter_mut().zip(&lists.actions[self.next..self.end]) {
            let (stakes, slot) = (game.stakes(action), game.slot(action));
            *rank = if stakes.gain > 0 {
                GOOD_CAPTURE + 32 * stakes.gain - stakes.risk.min(1000) + history.of_noisy(slot)
            } else if Some(action) == self.killer {
                KILLER
            } else {
                history.of(self.context, slot) + PROMISE * (game.promise(action) + stakes.gain)
            };
        }
    }
}

/// Two simple passes, which the compiler turns into vector instructions.
#[inline]
fn highest(ranks: &[i32]) -> Option<(usize, i32)> {
    let best = ranks.iter().copied().fold(i32::MIN, i32::max);
    Some((ranks.iter().position(|&rank| rank == best)?, best))
}
