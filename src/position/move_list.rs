//! One position's actions, at the end of a list that may hold those of other positions before them.

use std::cell::Cell;
use std::ops::Deref;

use crate::game::{Action, Sink};

pub struct MoveList<'a> {
    stack: &'a mut Vec<Action>,
    start: usize,
}

impl<'a> MoveList<'a> {
    /// An empty list, after whatever `stack` holds.
    pub fn after(stack: &'a mut Vec<Action>) -> MoveList<'a> {
        MoveList { start: stack.len(), stack }
    }

    /// All that `stack` holds.
    pub fn whole(stack: &'a mut Vec<Action>) -> MoveList<'a> {
        MoveList { start: 0, stack }
    }

    /// Lends an empty list for a while.
    pub fn with_scratch<T>(work: impl FnOnce(&mut MoveList) -> T) -> T {
        thread_local! {
            /// Kept between calls, so that they allocate nothing.
            static SCRATCH: Cell<Vec<Action>> = const { Cell::new(Vec::new()) };
        }
        let mut stack = SCRATCH.take();
        stack.clear();
        let result = work(&mut MoveList::whole(&mut stack));
        SCRATCH.set(stack);
        result
    }

    /// How many actions `fill` lists.
    pub fn count(fill: &mut dyn FnMut(&mut MoveList)) -> u64 {
        MoveList::with_scratch(|list| {
            fill(list);
            list.len() as u64
        })
    }

    /// Puts in each action's place those that `expand` makes of it.
    pub fn replace_each(&mut self, mut expand: impl FnMut(Action, &mut Vec<Action>)) {
        let old = self.start..self.stack.len();
        old.clone().for_each(|index| expand(self.stack[index], self.stack));
        self.stack.drain(old);
    }

    /// For the generator, which is compiled for a plain list only.
    pub fn stack(&mut self) -> &mut Vec<Action> {
        self.stack
    }

    pub fn clear(&mut self) {
        self.stack.truncate(self.start);
    }

    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Action) -> bool) {
        let mut kept = self.start;
        for index in self.start..self.stack.len() {
            let action = self.stack[index];
            self.stack[kept] = action;
            kept += usize::from(keep(action));
        }
        self.stack.truncate(kept);
    }

    /// Keeps only the actions that pass a test, unless none does.
    #[inline]
    pub fn prefer(&mut self, test: impl Fn(Action) -> bool) {
        if self.iter().any(|&action| test(action)) {
            self.retain(test);
        }
    }
}

impl Deref for MoveList<'_> {
    type Target = [Action];

    fn deref(&self) -> &[Action] {
        &self.stack[self.start..]
    }
}

impl Sink for MoveList<'_> {
    #[inline(always)]
    fn one(&mut self, action: Action) {
        self.stack.push(action);
    }
}
