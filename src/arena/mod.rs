//! Refereed matches between two players, or two teams.

mod adjudication;
mod config;
mod finished_game;
mod openings;
mod pgn_log;
mod player;
mod process;
mod referee;
mod saved_game;
mod schedule;
mod score;
mod sprt;
mod teams;
mod terms;
mod time_control;
mod timeout;
mod uci_engine;

use std::collections::HashMap;

use anyhow::Result;
use rand::prelude::*;

pub use adjudication::{Adjudication, Threshold};
pub use config::{Match, PlayerConfig};
pub use finished_game::{FinishedGame, GameResult};
pub use openings::{Openings, read_book};
pub use pgn_log::PgnLog;
pub use saved_game::SavedGame;
pub use score::Score;
pub use sprt::{EloModel, Sprt};
pub use time_control::TimeControl;

use crate::engine::{Engine, STACK_SIZE};
use crate::pool;
use openings::Opening;
use player::{Player, RandomPlayer};
use schedule::Schedule;
use uci_engine::UciEngine;

type Players = [Box<dyn Player>; 2];

impl Match {
    /// Plays the games that are not among the saved ones. `report` gets each as it ends, and says whether to go on.
    pub fn play(&self, saved: &[SavedGame], report: impl FnMut(FinishedGame) -> Result<bool>) -> Result<()> {
        let saved: HashMap<u64, &Opening> = saved.iter().map(|game| (game.result.number, &game.opening)).collect();
        let mut schedule = Schedule::new(self);
        let mut scheduled = Opening::default();
        let next_job = |number: u64| {
            if number.is_multiple_of(2) {
                scheduled = schedule.opening(number / 2)?;
            }
            // A pair shares its opening even if another version of motley began it.
            let opening = saved.get(&(number ^ 1)).copied().unwrap_or(&scheduled);
            Ok((!saved.contains_key(&number)).then(|| (number, opening.clone())))
        };
        let jobs = (0..self.games).map(next_job).filter_map(Result::transpose);
        let work = |players: &mut Option<Players>, job: Result<(u64, Opening)>| {
            let (number, opening) = job?;
            if self.has_two_boards {
                return teams::play(self, number, &opening);
            }
            let players = match players {
                Some(players) => players,
                None => players.insert([self.start_player(&self.players[0])?, self.start_player(&self.players[1])?]),
            };
            referee::play(self, number, opening, players)
        };
        pool::run(self.concurrency, STACK_SIZE, jobs, work, report)
    }

    fn start_player(&self, PlayerConfig { command, options, .. }: &PlayerConfig) -> Result<Box<dyn Player>> {
        Ok(match command.as_str() {
            "random" => Box::new(RandomPlayer(StdRng::seed_from_u64(0))),
            "motley" => Box::new(Engine::new(self.settings.with_all(options)?)?),
            _ => {
                let options = self.options.iter().chain(options).cloned().collect();
                Box::new(UciEngine::start(command, self.settings.game, options)?)
            }
        })
    }
}

/// Does with the bytes of a file all that resuming a match would.
#[cfg(any(fuzzing, test))]
pub fn reopen(settings: &crate::engine::Settings, bytes: &[u8]) {
    for game in saved_game::find_all(saved_game::whole_games(bytes)) {
        game.replay(settings).ok();
    }
}
