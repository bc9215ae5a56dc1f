//! What a search is asked for.

use std::time::Duration;

use anyhow::{Context, Result};

use super::limits::{Limits, Signals, TimeManager};
use super::skill::Skill;
use crate::eval::Model;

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

    /// The request for one of so many searches that must fit its time together.
    pub fn share(&self, searches: u32) -> Self {
        let move_time = self.allowance().filter(|_| searches > 1).map(|time| time / searches + self.style.overhead);
        Request { limits: Limits { move_time: move_time.or(self.limits.move_time), ..self.limits }, ..*self }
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
}
