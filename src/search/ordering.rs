//! Hands out a node's actions, the likeliest first. It lists and ranks them no sooner than it must.

use super::history::{Context, History};
use crate::game::{Action, Searchable, Wanted};

/// Ranks stay within [`RANKS`] either way, which leaves the low bits for an index.
const INDEX_BITS: u32 = 10;
const RANKS: i32 = 1 << (31 - INDEX_BITS);
const GOOD_CAPTURE: i32 = RANKS / 2;
const KILLER: i32 = RANKS / 8;
const BAD_CAPTURE: i32 = -RANKS / 2;
/// Points of history that a hundredth of a pawn of promise is worth.
const PROMISE: i32 = 80;

/// The action lists of all nodes on the path, end to end, so that no node allocates and no list has a limit.
#[derive(Default)]
pub struct Lists {
    pub actions: Vec<Action>,
    ranks: Vec<i32>,
}

/// One node's part of the [`Lists`]: first the actions that were picked, then the ranked ones, then the rest.
pub struct Picker {
    start: usize,
    next: usize,
    ranked: usize,
    end: usize,
    /// Where the first stage's actions end, until they are ranked.
    first_stage: usize,
    /// Whether the quiet actions have yet to be listed.
    owes_quiets: bool,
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
        Picker {
            start,
            next: start,
            ranked: start,
            end,
            first_stage: end,
            owes_quiets: false,
            favourite: None,
            killer: None,
            context,
        }
    }

    /// For all actions, of which the quiet ones are listed only if no capture settles the node.
    pub fn staged<G: Searchable>(game: &G, lists: &mut Lists, context: Context) -> Picker {
        Picker { owes_quiets: true, ..Picker::new(game, Wanted::Noisy, lists, context) }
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
            && self.take(game, favourite, lists)
        {
            return Some(favourite);
        }
        self.rank(game, self.first_stage, lists, history);
        loop {
            let best = highest(lists.ranks.get(self.next..self.ranked).unwrap_or_default());
            if best.is_none_or(|(_, rank)| rank <= KILLER) && (self.owes_quiets || self.ranked < self.end) {
                self.list_quiets(game, lists);
                self.rank(game, self.end, lists, history);
                continue;
            }
            let (index, rank) = best?;
            let (index, action) = (self.next + index, lists.actions[self.next + index]);
            if rank > KILLER && !game.nets_at_least(action, -50) {
                lists.ranks[index] += BAD_CAPTURE - GOOD_CAPTURE;
                continue;
            }
            lists.actions.swap(index, self.next);
            lists.ranks[index] = lists.ranks[self.next];
            self.next += 1;
            return Some(action);
        }
    }

    /// Picks an action if it is legal, before any is ranked.
    fn take<G: Searchable>(&mut self, game: &G, wanted: Action, lists: &mut Lists) -> bool {
        if !lists.actions[self.next..self.end].contains(&wanted) {
            self.list_quiets(game, lists);
        }
        let Some(index) = lists.actions[self.next..self.end].iter().position(|&action| action == wanted) else {
            return false;
        };
        let index = self.next + index;
        if index >= self.first_stage {
            lists.actions.swap(index, self.first_stage);
            self.first_stage += 1;
        }
        lists.actions.swap(self.next, index.min(self.first_stage - 1));
        (self.next, self.ranked) = (self.next + 1, self.next + 1);
        true
    }

    fn list_quiets<G: Searchable>(&mut self, game: &G, lists: &mut Lists) {
        if std::mem::take(&mut self.owes_quiets) {
            game.list_actions(Wanted::All, &mut lists.actions);
            for listed in self.start..self.end {
                let listed = lists.actions[listed];
                if let Some(again) = lists.actions[self.end..].iter().position(|&action| action == listed) {
                    lists.actions.swap_remove(self.end + again);
                }
            }
            self.end = lists.actions.len();
        }
    }

    /// Drops the actions not yet picked that fail a test.
    pub fn retain<G: Searchable>(&mut self, game: &G, lists: &mut Lists, mut keep: impl FnMut(Action) -> bool) {
        self.list_quiets(game, lists);
        let mut kept = self.next;
        for index in self.next..self.ranked {
            (lists.actions[kept], lists.ranks[kept]) = (lists.actions[index], lists.ranks[index]);
            kept += usize::from(keep(lists.actions[index]));
        }
        let unranked = std::mem::replace(&mut self.ranked, kept)..self.end;
        for index in unranked {
            lists.actions[kept] = lists.actions[index];
            kept += usize::from(keep(lists.actions[index]));
        }
        (self.end, self.first_stage) = (kept, kept);
    }

    #[inline]
    fn rank<G: Searchable>(&mut self, game: &G, end: usize, lists: &mut Lists, history: &History) {
        if self.ranked < end {
            if lists.ranks.len() < end {
                lists.ranks.resize(end, 0);
            }
            let unranked = std::mem::replace(&mut self.ranked, end)..end;
            self.fill_ranks(game, &lists.actions[unranked.clone()], &mut lists.ranks[unranked], history);
        }
    }

    /// Apart from its caller, so that what all actions have in common is worked out once.
    #[inline(never)]
    fn fill_ranks<G: Searchable>(&self, game: &G, actions: &[Action], ranks: &mut [i32], history: &History) {
        for (rank, &action) in ranks.iter_mut().zip(actions) {
            let (stakes, slot) = (game.stakes(action), game.slot(action));
            *rank = if stakes.gain > 0 {
                GOOD_CAPTURE + 32 * stakes.gain.min(12_000) - stakes.risk.min(1000) + history.of_noisy(slot)
            } else if Some(action) == self.killer {
                KILLER
            } else {
                history.of(self.context, slot) + PROMISE * (game.promise(action) + stakes.gain).clamp(-10_000, 2500)
            };
        }
    }
}

/// The index and value of the first highest rank, in one pass that the compiler turns into vector instructions.
#[inline]
fn highest(ranks: &[i32]) -> Option<(usize, i32)> {
    const LAST: i32 = (1 << INDEX_BITS) - 1;
    let marked =
        ranks.iter().take(1 << INDEX_BITS).enumerate().map(|(index, rank)| rank << INDEX_BITS | (LAST - index as i32));
    let best = marked.fold(i32::MIN, i32::max);
    (!ranks.is_empty()).then_some(((LAST - (best & LAST)) as usize, best >> INDEX_BITS))
}
