//! Where generated actions go. They arrive in batches, so that counting them is a population count.

use super::Action;
use crate::board::SquareSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Only what wins material or the game: what quiescence looks at.
    Noisy,
}

pub trait Sink {
    fn one(&mut self, action: Action);

    /// The actions that `fill` adds to the end of a list, of which there are `count`.
    #[inline]
    fn listed(&mut self, fill: impl FnOnce(&mut Vec<Action>), _count: impl FnOnce() -> u64) {
        let mut list = Vec::with_capacity(64);
        fill(&mut list);
        list.into_iter().for_each(|action| self.one(action));
    }

    /// One action for each of `targets`.
    #[inline(always)]
    fn spread(&mut self, action: Action, targets: impl SquareSet) {
        for to in targets {
            self.one(action.ending(to));
        }
    }

    /// One action for each of `targets`, from the square `step` indices before it.
    #[inline(always)]
    fn parallel(&mut self, action: Action, targets: impl SquareSet, step: i32) {
        for to in targets {
            self.one(action.starting(to.plus(-step)).ending(to));
        }
    }
}

impl Sink for Vec<Action> {
    #[inline(always)]
    fn one(&mut self, action: Action) {
        self.push(action);
    }

    #[inline(always)]
    fn listed(&mut self, fill: impl FnOnce(&mut Vec<Action>), _: impl FnOnce() -> u64) {
        fill(self);
    }
}

pub struct Counter(pub u64);

impl Sink for Counter {
    #[inline(always)]
    fn one(&mut self, _: Action) {
        self.0 += 1;
    }

    #[inline(always)]
    fn listed(&mut self, _: impl FnOnce(&mut Vec<Action>), count: impl FnOnce() -> u64) {
        self.0 += count();
    }

    #[inline(always)]
    fn spread(&mut self, _: Action, targets: impl SquareSet) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn parallel(&mut self, action: Action, targets: impl SquareSet, _: i32) {
        self.spread(action, targets);
    }
}

/// Calls a function with each action.
pub struct Visitor<F>(pub F);

impl<F: FnMut(Action)> Sink for Visitor<F> {
    #[inline]
    fn one(&mut self, action: Action) {
        (self.0)(action);
    }
}
