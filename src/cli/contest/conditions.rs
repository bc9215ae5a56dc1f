//! The flags that `motley match` and `motley tournament` share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::book::BookFlags;
use super::values::{Tc, Words, read_limits, read_tc};
use crate::arena::{Adjudication, Match, PlayerConfig, Threshold, TimeControl};
use crate::cli::options::{GameOptions, read_assignment, read_seconds};
use crate::engine::{Clock, Limits};

const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);
const DEFAULT_MAX_ACTIONS: u32 = 4000;
const MAX_ACTIONS: u32 = 90_000;

#[derive(Args)]
pub struct Conditions {
    /// The game to play
    game: String,
    #[command(flatten)]
    options: GameOptions,
    /// The number of games, played in pairs with the colours swapped [default: 2, or in a match with --sprt no limit]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Multiplies --games, whose default is then 1
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The number of games played at once
    #[arg(long, visible_alias = "threads", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Fixes the openings, the dice and the players' random choices [default: drawn]
    #[arg(long, visible_alias = "srand")]
    pub seed: Option<u64>,
    /// Add each game to this file or pipe as it ends
    #[arg(long, visible_alias = "pgn", value_name = "FILE")]
    pub pgnout: Option<PathBuf>,
    /// Go on from the games in the --pgnout file
    #[arg(long, requires = "pgnout")]
    pub resume: bool,

    /// A clock, as MOVES/TIME+INCREMENT in seconds: 10+0.1, 40/60, 5:00, or inf for none
    #[arg(long, value_name = "CONTROL", value_parser = read_tc, help_heading = "Limits")]
    tc: Option<Tc>,
    /// Milliseconds a move [default without another limit: 100]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..), help_heading = "Limits")]
    movetime: Option<u32>,
    /// Seconds a move; a player that takes longer loses on time
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds, conflicts_with = "movetime", help_heading = "Limits")]
    st: Option<Duration>,
    /// Nodes a move
    #[arg(long, value_parser = value_parser!(u64).range(1..), help_heading = "Limits")]
    nodes: Option<u64>,
    /// Plies a move
    #[arg(long, value_parser = value_parser!(u32).range(1..), help_heading = "Limits")]
    depth: Option<u32>,
    /// Milliseconds by which a clock or --st may be overstepped
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Limits")]
    timemargin: u32,
    /// Let the players think in their opponents' time
    #[arg(long, help_heading = "Limits")]
    pub ponder: bool,

    #[command(flatten)]
    book: BookFlags,

    /// Call a game drawn when both scores stay small: movenumber=40 movecount=8 score=10
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_parser = read_assignment, help_heading = "Endings")]
    draw: Option<Vec<(String, String)>>,
    /// Call a game lost when a player's score stays low: movecount=3 score=600 twosided=false
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_parser = read_assignment, help_heading = "Endings")]
    resign: Option<Vec<(String, String)>>,
    /// Call a game drawn after so many actions [default without --maxmoves: 4000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_ACTIONS.into()), help_heading = "Endings")]
    max_actions: Option<u32>,
    /// The same in full moves; 0 sets no limit
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=45_000), help_heading = "Endings")]
    maxmoves: Option<u32>,
}

impl Conditions {
    /// The match of two players on one board.
    pub fn to_match(&self, players: [PlayerConfig; 2]) -> Result<Match> {
        let settings = self.options.settings(&self.game)?;
        Ok(Match {
            settings,
            options: self.options.options.clone(),
            openings: self.book.openings(&settings, &players)?,
            players,
            has_two_boards: false,
            games: self.games().unwrap_or(2),
            concurrency: self.concurrency.into(),
            seed: self.seed.unwrap_or_else(|| rand::random::<u32>().into()),
            adjudication: self.adjudication()?,
            time_margin: Duration::from_millis(self.timemargin.into()),
        })
    }

    pub fn games(&self) -> Option<u64> {
        [self.games, self.rounds].into_iter().flatten().map(u64::from).reduce(|games, rounds| games * rounds)
    }

    /// Gives the flags the meanings that they had in version 0.1.0, for going on with a match that it began.
    pub fn apply_first_release(&self, contest: &mut Match) {
        if let (None, Some(pairs)) = (self.games, self.rounds) {
            contest.games = 2 * u64::from(pairs);
        }
        let rules = &mut contest.adjudication;
        rules.is_two_sided |=
            self.resign.as_ref().is_some_and(|words| words.iter().all(|(name, _)| name != "twosided"));
        rules.max_actions = rules.max_moves.take().map_or(rules.max_actions, |moves| 2 * moves);
        contest.players.iter_mut().for_each(|player| player.time_control.is_move_time_strict = false);
    }

    fn adjudication(&self) -> Result<Adjudication> {
        let draw = Words::of("draw", &self.draw, &["movenumber", "movecount", "score"])?;
        let resign = Words::of("resign", &self.resign, &["movenumber", "movecount", "score", "twosided"])?;
        let max_moves = self.maxmoves.filter(|&moves| moves > 0);
        let usual_max_actions = if max_moves.is_some() { MAX_ACTIONS } else { DEFAULT_MAX_ACTIONS };
        let booleans = [("false", false), ("true", true), ("0", false), ("1", true)];
        Ok(Adjudication {
            draw: threshold(&draw, Threshold { move_number: 40, move_count: 8, score: 10 })?,
            resign: threshold(&resign, Threshold { move_number: 0, move_count: 3, score: 600 })?,
            is_two_sided: resign.map_or(Ok(false), |words| words.choice("twosided", &booleans))?,
            max_moves: max_moves.map(|moves| moves as usize),
            max_actions: self.max_actions.unwrap_or(usual_max_actions) as usize,
        })
    }

    /// A player with these `limits`, or with the common ones if there are none. `clock` stands in for `--tc`.
    pub fn player(&self, command: &str, limits: &[(String, String)], clock: Option<Clock>) -> Result<PlayerConfig> {
        let mut time_control = if limits.is_empty() { self.common_limits(clock) } else { read_limits(limits)? };
        if time_control.clock.is_none() && time_control.limits == Limits::NONE {
            let would_never_move = time_control.is_infinite && command != "random";
            ensure!(!would_never_move, "with tc=inf a player would never move: limit its nodes or its depth too");
            time_control.limits.move_time = Some(DEFAULT_MOVE_TIME).filter(|_| !time_control.is_infinite);
        }
        Ok(PlayerConfig { ponders: self.ponder, ..PlayerConfig::new(command, time_control) })
    }

    pub fn common_limits(&self, usual_clock: Option<Clock>) -> TimeControl {
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into())).or(self.st);
        TimeControl {
            limits: Limits { nodes: self.nodes, depth: self.depth, move_time, ..Limits::NONE },
            clock: self.tc.map_or(usual_clock, |Tc(clock)| clock),
            is_move_time_strict: self.st.is_some(),
            is_infinite: matches!(self.tc, Some(Tc(None))),
        }
    }
}

fn threshold(words: &Option<Words>, default: Threshold) -> Result<Option<Threshold>> {
    let Some(words) = words else { return Ok(None) };
    Ok(Some(Threshold {
        move_number: words.number("movenumber", default.move_number, 0..=u32::MAX as usize)?,
        move_count: words.number("movecount", default.move_count, 1..=u32::MAX as usize)?,
        score: words.number("score", default.score, 0..=i32::MAX)?,
    }))
}
