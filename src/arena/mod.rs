//! Refereed matches between two players, or two teams.

mod adjudication;
mod child;
mod contest;
mod journal;
mod openings;
mod played;
mod player;
mod process;
mod referee;
mod score;
mod teams;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use rand::prelude::*;

pub use adjudication::{Adjudication, Streak};
pub use contest::{Contestant, Match, Pace};
pub use journal::Journal;
pub use openings::Openings;
pub use played::Played;
pub use score::{Score, Sprt};

use crate::engine::{Engine, STACK_SIZE};
use child::UciChild;
use player::{Player, Random};

impl Match {
    /// Plays the games that `score` lacks. `report` sees each as it ends, and says whether to start more.
    pub fn play(&self, score: &mut Score, report: &mut dyn FnMut(&Played, &Score) -> Result<bool>) -> Result<()> {
        let (next, done, (sender, results)) = (&AtomicU64::new(0), &score.clone(), mpsc::channel());
        let numbers =
            || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < self.games);
        thread::scope(|scope| {
            for sender in vec![sender; self.concurrency] {
                let work = move || {
                    let numbers = numbers().filter(|&number| !done.has(number));
                    let ended = self.play_some(numbers, &|played| drop(sender.send(Ok(played))));
                    ended.unwrap_or_else(|fault| drop(sender.send(Err(fault))));
                };
                thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)?;
            }
            let mut first_fault = Ok(());
            for played in results {
                let goes_on = played.and_then(|played| {
                    score.add(played.summary());
                    report(&played, score)
                });
                if !matches!(goes_on, Ok(true)) {
                    next.store(self.games, Relaxed);
                    first_fault = first_fault.and(goes_on.map(drop));
                }
            }
            first_fault
        })
    }

    fn play_some(&self, mut numbers: impl Iterator<Item = u64>, report: &dyn Fn(Played)) -> Result<()> {
        if self.has_two_boards {
            return numbers.try_for_each(|number| teams::play(self, number).map(report));
        }
        let mut players = [self.summon(&self.contestants[0])?, self.summon(&self.contestants[1])?];
        numbers.try_for_each(|number| referee::play(self, number, &mut players).map(report))
    }

    fn summon(&self, Contestant { command, options, .. }: &Contestant) -> Result<Box<dyn Player>> {
        Ok(match command.as_str() {
            "random" => Box::new(Random(StdRng::seed_from_u64(0))),
            "motley" => Box::new(Engine::new(self.settings.with_all(options)?)?),
            _ => Box::new(UciChild::start(
                command,
                self.settings.game,
                self.options.iter().chain(options).cloned().collect(),
            )?),
        })
    }
}
