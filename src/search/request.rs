//! What a search is asked for.

use std::time::Duration;

use anyhow::{Context, Result};

use super::limits::{Limits, Signals, TimeManager};
use super::searcher::Searcher;
use super::skill::Skill;
use crate::eval::Model;
use crate::game::Searchable;

/// Room for the longest line in the largest game, even in a debug build. Only what is used is ever mapped.
pub const STACK_SIZE: usize = 32 << 20;

/// The settings that shape every search.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub threads: usize,
    pub lines: usize,
    pub overhead: Duration,
    pub skill: Skill,
    /// Whether to play as if a secret were known, which shows what handling it is worth.
    pub is_naive: bool,
    /// Whether secrets are played by the solver where it is stronger, and not always by sampling.
    pub uses_solver: bool,
    pub model: Option<&'static Model>,
}

impl Style {
    /// Asks for the helper threads' memory without using it, so that a search need not fail for lack of it.
    pub fn check_room(&self) -> Result<()> {
        let helpers = self.threads - 1;
        let mut room = Vec::<Vec<u8>>::new();
        for _ in 0..helpers {
            let mut part = Vec::new();
            part.try_reserve_exact(STACK_SIZE + (4 << 20))
                .ok()
                .with_context(|| format!("there is no memory for '{}' threads", self.threads))?;
            room.push(std::hint::black_box(part));
        }
        Ok(())
    }
}

impl Default for Style {
    fn default() -> Style {
        Style {
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(10),
            skill: Skill::FULL,
            is_naive: false,
            uses_solver: true,
            model: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub limits: Limits,
    pub style: Style,
    pub signals: &'a Signals,
    /// For the choices that are made by lot.
    pub seed: u64,
}

impl Request<'_> {
    /// The limits, with those of a lower skill.
    pub(super) fn limits(&self) -> Limits {
        self.style.skill.restrain(self.limits)
    }

    /// Shares the clock among the turns that the game is likely to last, once both sides together have had so many.
    pub fn pace(&mut self, game: &impl Searchable, turns_had: usize) {
        self.limits = self.limits.within(game.params().turns_to_go, turns_had as u32 / 2);
    }

    /// The request for one of so many searches that must fit its time together.
    pub fn share(&self, searches: u32) -> Self {
        let move_time = self.allowance().filter(|_| searches > 1).map(|time| time / searches + self.style.overhead);
        Request { limits: Limits { move_time: move_time.or(self.limits.move_time), ..self.limits }, ..*self }
    }

    /// The request for a search that gets so much of this one's time and nodes.
    pub(super) fn part(&self, percent: u32) -> Self {
        let move_time = self.allowance().map(|time| time * percent / 100 + self.style.overhead);
        let nodes = self.limits.nodes.map(|nodes| (nodes / 100).saturating_mul(percent.into()).max(1));
        Request { limits: Limits { move_time, nodes, ..self.limits }, ..*self }
    }

    pub fn allowance(&self) -> Option<Duration> {
        TimeManager::new(&self.limits, self.style.overhead).allowance()
    }

    /// About how many nodes there will be time for, on a slow machine.
    pub(super) fn work(&self) -> u64 {
        let by_time = self.allowance().map(|time| time.as_micros() as u64);
        let by_depth = self.limits().depth.map(|depth| 4000 << depth.min(10));
        [self.limits.nodes, self.limits.enough_nodes, by_time, by_depth].into_iter().flatten().min().unwrap_or(4 << 20)
    }

    /// Whether this share of the search is gone, in time or else in nodes.
    pub(super) fn has_used(&self, searcher: &Searcher, share: f32) -> bool {
        let is_counted = self.limits.nodes.is_some() || self.limits.move_time.is_none() && self.limits.clock.is_none();
        searcher.has_used(share) || is_counted && searcher.all_nodes() as f32 >= share * self.work() as f32
    }

    /// Whether the solver for secrets is wanted, in a game where it pays from so much work on.
    pub(super) fn may_solve(&self, least_work: u64) -> bool {
        let Style { uses_solver, skill, is_naive, .. } = self.style;
        uses_solver && skill == Skill::FULL && !is_naive && self.work() >= least_work
    }

    /// The same for all threads together. Only time is multiplied by them, and only by as many as can run at once.
    pub(super) fn shared_work(&self) -> u64 {
        let is_timed = self.limits.nodes.is_none() && self.style.threads > 1;
        let cores = if is_timed { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
        self.work().saturating_mul(self.style.threads.min(cores) as u64)
    }
}
