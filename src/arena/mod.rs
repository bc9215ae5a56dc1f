//! Refereed matches between two players.

mod child;
mod openings;
mod player;
mod referee;
mod score;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

pub use openings::Openings;
pub use player::{Contestant, Pace};
pub use referee::Played;
pub use score::Score;

use crate::engine::{STACK_SIZE, Settings};

pub struct Match {
    /// The game, and the options that shape it.
    pub settings: Settings,
    /// The same options as they were given, for players that are other programs.
    pub options: Vec<(String, String)>,
    pub contestants: [Contestant; 2],
    pub openings: Openings,
    pub games: u64,
    pub concurrency: usize,
    pub seed: u64,
    /// A game of more actions than this is a draw.
    pub most_actions: usize,
}

impl Match {
    /// Plays the games in pairs with the colours swapped, and reports each one as it ends.
    pub fn play(&self, report: &mut dyn FnMut(&Played, &Score)) -> Result<Score> {
        let (next, (sender, results)) = (&AtomicU64::new(0), mpsc::channel());
        thread::scope(|scope| {
            for sender in vec![sender; self.concurrency] {
                let work = move || {
                    if let Err(fault) = self.play_some(next, &|played| drop(sender.send(Ok(played)))) {
                        next.store(self.games, Relaxed);
                        sender.send(Err(fault)).ok();
                    }
                };
                thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)?;
            }
            let mut score = Score::default();
            for played in results {
                let played = played?;
                score.add(&played);
                report(&played, &score);
            }
            Ok(score)
        })
    }

    fn play_some(&self, next: &AtomicU64, report: &dyn Fn(Played)) -> Result<()> {
        let [first, second] = &self.contestants;
        let mut players = [first.summon(self)?, second.summon(self)?];
        while let Some(number) = Some(next.fetch_add(1, Relaxed)).filter(|&number| number < self.games) {
            report(referee::play(self, number, &mut players)?);
        }
        Ok(())
    }
}
