//! Refereed matches between two players, or two teams.

mod adjudication;
mod archive;
mod config;
mod crosstable;
mod finished_game;
mod openings;
mod pgn_log;
mod player;
mod polyglot;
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
mod uci_connection;
mod uci_engine;
mod xboard_engine;
mod xboard_features;

use std::collections::HashMap;

use anyhow::Result;
use rand::prelude::*;

pub use adjudication::{Adjudication, Threshold};
pub use archive::Archive;
pub use config::{Match, PlayerConfig};
pub use crosstable::Crosstable;
pub use finished_game::{FinishedGame, GameResult};
pub use openings::{Opening, Openings, read_book};
pub use pgn_log::PgnLog;
pub use saved_game::SavedGame;
pub use score::Score;
pub use sprt::{EloModel, Sprt};
pub use time_control::TimeControl;
pub use uci_engine::UciEngine;

use crate::engine::{Engine, STACK_SIZE};
use crate::{pool, shell};
use player::{Player, RandomPlayer};
use schedule::Schedule;
use xboard_engine::XboardEngine;

/// Before the command of an engine that speaks XBoard's protocol.
const XBOARD_PREFIX: &str = "xboard:";

/// Part `.0` of `.1`, counted from 1.
pub type Shard = (u64, u64);

/// A thread's players, with the index of their match.
type Seated = Option<(usize, [Box<dyn Player>; 2])>;

/// Plays the games of several matches that are not among their saved ones, a pair of each match in turn.
/// `report` gets each game as it ends, with the index of its match, and says whether to go on.
pub fn play_all(
    contests: &[Match],
    saved: &[&[SavedGame]],
    (shard, shards): Shard,
    report: &mut dyn FnMut(usize, FinishedGame) -> Result<bool>,
) -> Result<()> {
    let saved: Vec<HashMap<u64, &Opening>> =
        saved.iter().map(|games| games.iter().map(|game| (game.result.number, &game.opening)).collect()).collect();
    // The matches share their settings and seed, and so their openings.
    let Match { games, concurrency, .. } = contests[0];
    let mut schedule = Schedule::new(&contests[0]);
    let jobs_of_round = |pair: u64| {
        let scheduled = match schedule.opening(pair) {
            Ok(opening) => opening,
            Err(fault) => return vec![Err(fault)],
        };
        let mut jobs = Vec::new();
        for (index, saved) in saved.iter().enumerate() {
            let is_ours = (pair * contests.len() as u64 + index as u64) % shards + 1 == shard;
            for number in (2 * pair..games.min(2 * pair + 2)).filter(|number| is_ours && !saved.contains_key(number)) {
                // A pair shares its opening even if another version of motley began it.
                jobs.push(Ok((index, number, saved.get(&(number ^ 1)).copied().unwrap_or(&scheduled).clone())));
            }
        }
        jobs
    };
    let work = |seated: &mut Seated, job: Result<(usize, u64, Opening)>| {
        let (index, number, opening) = job?;
        let contest = &contests[index];
        if contest.has_two_boards {
            return Ok((index, teams::play(contest, number, &opening)?));
        }
        seated.take_if(|(theirs, _)| *theirs != index);
        let (_, players) = match seated {
            Some(seated) => seated,
            None => seated.insert((index, [contest.start_player(0)?, contest.start_player(1)?])),
        };
        Ok((index, referee::play(contest, number, opening, players)?))
    };
    let jobs = (0..games.div_ceil(2)).flat_map(jobs_of_round);
    pool::run(concurrency, STACK_SIZE, jobs, work, |(index, game)| report(index, game))
}

impl Match {
    /// Plays the games that are not among the saved ones. `report` gets each as it ends, and says whether to go on.
    pub fn play(&self, saved: &[SavedGame], mut report: impl FnMut(FinishedGame) -> Result<bool>) -> Result<()> {
        play_all(std::slice::from_ref(self), &[saved], (1, 1), &mut |_, game| report(game))
    }

    fn start_player(&self, index: usize) -> Result<Box<dyn Player>> {
        let mut config = self.players[index].clone();
        config.options.splice(..0, self.options.iter().cloned());
        match config.command.as_str() {
            "random" => return Ok(Box::new(RandomPlayer(StdRng::seed_from_u64(0)))),
            "motley" if config.ponders || config.folder.is_some() => config.command = own_command()?,
            "motley" => return Ok(Box::new(Engine::new(self.settings.with_all(&self.players[index].options)?)?)),
            _ => {}
        }
        Ok(match config.command.strip_prefix(XBOARD_PREFIX) {
            Some(command) => {
                Box::new(XboardEngine::start(PlayerConfig { command: command.into(), ..config }, &self.settings)?)
            }
            None => Box::new(UciEngine::start(config, self.settings.game)?),
        })
    }
}

/// Starts this program again.
pub fn own_command() -> Result<String> {
    Ok(shell::quote(&std::env::current_exe()?.to_string_lossy()))
}

/// Does with the bytes of a file all that resuming a match would.
#[cfg(any(fuzzing, test))]
pub fn reopen(settings: &crate::engine::Settings, bytes: &[u8]) {
    for game in saved_game::find_all(saved_game::whole_games(bytes)) {
        game.replay(settings).ok();
    }
}
