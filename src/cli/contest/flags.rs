//! The flags of `motley match`, and the match that they describe.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::values::{Words, read_clock, read_pace, read_seconds};
use crate::arena::{Adjudication, Contestant, Match, Openings, Pace, Sprt, Streak};
use crate::cli::options::{GameOptions, read_assignment};
use crate::engine::{Clock, Limits};

const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);
const TEAM_CLOCK: Clock = Clock { remaining: Duration::from_secs(300), increment: Duration::ZERO, moves_to_go: None };

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Order {
    Random,
    Sequential,
}

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    game: String,
    #[command(flatten)]
    options: GameOptions,
    /// The number of games, played in pairs with the colours swapped [default: 2, or no limit with --sprt]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The number of pairs, in place of --games
    #[arg(long, conflicts_with = "games", value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The number of games played at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Fixes the openings, the dice and the players' lots [default: drawn]
    #[arg(long, visible_alias = "srand")]
    seed: Option<u64>,
    /// Add each game to this file as it ends
    #[arg(long, visible_alias = "pgn", value_name = "FILE")]
    pub pgnout: Option<PathBuf>,
    /// Go on with the match in the --pgnout file
    #[arg(long, requires = "pgnout")]
    pub resume: bool,

    /// A player: motley, random, or the command of a UCI engine
    #[arg(long, value_name = "SPEC", default_value = "motley", help_heading = "Players")]
    first: String,
    /// Its opponent
    #[arg(long, value_name = "SPEC", default_value = "motley", help_heading = "Players")]
    second: String,
    /// An option for the first player alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Players")]
    first_option: Vec<(String, String)>,
    /// An option for the second player alone
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Players")]
    second_option: Vec<(String, String)>,
    /// The first player's name in the PGN [default: its SPEC]
    #[arg(long, value_name = "NAME", help_heading = "Players")]
    first_name: Option<String>,
    /// The second player's name in the PGN [default: its SPEC]
    #[arg(long, value_name = "NAME", help_heading = "Players")]
    second_name: Option<String>,
    /// With 2, two teams play on two boards, and engines speak XBoard's protocol
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=2), help_heading = "Players")]
    boards: u8,
    /// The first player's partner on the second board [default: the same SPEC]
    #[arg(long, value_name = "SPEC", help_heading = "Players")]
    first_partner: Option<String>,
    /// The second player's partner [default: the same SPEC]
    #[arg(long, value_name = "SPEC", help_heading = "Players")]
    second_partner: Option<String>,

    /// A clock: the time for the game, and after a plus the seconds for each move, as in 10+0.1
    #[arg(long, value_name = "BASE+INC", value_parser = read_clock, help_heading = "Limits")]
    tc: Option<Clock>,
    /// Milliseconds a move [default without another limit: 100]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..), help_heading = "Limits")]
    movetime: Option<u32>,
    /// Seconds a move
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds, conflicts_with = "movetime", help_heading = "Limits")]
    st: Option<Duration>,
    /// Nodes a move
    #[arg(long, value_parser = value_parser!(u64).range(1..), help_heading = "Limits")]
    nodes: Option<u64>,
    /// Plies a move
    #[arg(long, value_parser = value_parser!(u32).range(1..), help_heading = "Limits")]
    depth: Option<u32>,
    /// A limit for the first player in place of the common ones: tc, st, movetime, nodes or depth
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Limits")]
    first_limit: Vec<(String, String)>,
    /// The same for the second player
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Limits")]
    second_limit: Vec<(String, String)>,
    /// Milliseconds by which a clock may be overstepped
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Limits")]
    timemargin: u32,

    /// Start from the games of a PGN file, or the lines of a FEN or EPD file
    #[arg(long, visible_alias = "book", value_name = "FILE", help_heading = "Openings")]
    openings: Option<PathBuf>,
    /// Use only so many actions of each game in the book
    #[arg(long, value_name = "N", requires = "openings", help_heading = "Openings")]
    plies: Option<usize>,
    /// The order in which the book is used
    #[arg(long, default_value = "random", help_heading = "Openings")]
    order: Order,
    /// Then play so many random actions [default without a book: 2]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    random_plies: Option<u16>,

    /// Call a game drawn when both scores stay small: movenumber=40 movecount=8 score=10
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_parser = read_assignment, help_heading = "Endings")]
    draw: Option<Vec<(String, String)>>,
    /// Call a game won when both scores say so: movecount=3 score=600
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_parser = read_assignment, help_heading = "Endings")]
    resign: Option<Vec<(String, String)>>,
    /// Call a game drawn after so many actions
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = value_parser!(u32).range(1..=90_000), help_heading = "Endings")]
    max_actions: u32,
    /// The same in moves of both sides, at two actions each
    #[arg(long, value_name = "N", conflicts_with = "max_actions", value_parser = value_parser!(u32).range(1..=45_000), help_heading = "Endings")]
    maxmoves: Option<u32>,
    /// End the match with a sequential test: elo0=0 elo1=5 alpha=0.05 beta=0.05
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_parser = read_assignment, help_heading = "Endings")]
    sprt: Option<Vec<(String, String)>>,
}

impl Arguments {
    /// `resumed_seed` is that of the match in the PGN file.
    pub fn to_match(&self, resumed_seed: Option<u64>) -> Result<Match> {
        let (settings, has_two_boards) = (self.options.settings(&self.game)?, self.boards == 2);
        let mut openings = Openings::default();
        openings.random_actions = self.random_plies.unwrap_or(if self.openings.is_some() { 0 } else { 2 }).into();
        openings.is_sequential = self.order == Order::Sequential;
        if let Some(path) = &self.openings {
            openings.read_book(path, &settings, self.plies.unwrap_or(usize::MAX))?;
        }
        let contestants = [self.contestant(0)?, self.contestant(1)?];
        if has_two_boards {
            let is_fit = settings.open().layout().is_some_and(|layout| layout.partnership.is_some());
            ensure!(is_fit, "{} is not played on two boards: leave out --boards", settings.game.name);
            let clock_alone = Pace { clock: self.tc.or(Some(TEAM_CLOCK)), limits: Limits::NONE };
            ensure!(contestants.iter().all(|team| team.pace == clock_alone), "on two boards the only limit is --tc");
        } else {
            ensure!(self.first_partner.is_none() && self.second_partner.is_none(), "a partner needs --boards 2");
        }
        let games = self.games.map(u64::from).or(self.rounds.map(|pairs| 2 * u64::from(pairs)));
        Ok(Match {
            settings,
            options: self.options.options.clone(),
            contestants,
            has_two_boards,
            openings,
            games: games.unwrap_or(if self.sprt.is_some() { u32::MAX.into() } else { 2 }),
            concurrency: self.concurrency.into(),
            seed: self.seed.or(resumed_seed).unwrap_or_else(|| rand::random::<u32>().into()),
            adjudication: Adjudication {
                draw: streak("draw", &self.draw, Streak { from_move: 40, moves: 8, score: 10 })?,
                resign: streak("resign", &self.resign, Streak { from_move: 0, moves: 3, score: 600 })?,
                most_actions: self.maxmoves.map_or(self.max_actions, |moves| 2 * moves) as usize,
            },
            time_margin: Duration::from_millis(self.timemargin.into()),
        })
    }

    fn contestant(&self, index: usize) -> Result<Contestant> {
        let (command, name, partner, options, limits) = [
            (&self.first, &self.first_name, &self.first_partner, &self.first_option, &self.first_limit),
            (&self.second, &self.second_name, &self.second_partner, &self.second_option, &self.second_limit),
        ][index];
        Ok(Contestant {
            name: name.as_ref().unwrap_or(command).clone(),
            command: command.clone(),
            partner: partner.as_ref().unwrap_or(command).clone(),
            options: options.clone(),
            pace: if limits.is_empty() { self.common_pace() } else { read_pace(limits)? },
        })
    }

    fn common_pace(&self) -> Pace {
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into())).or(self.st);
        let limits = Limits { nodes: self.nodes, depth: self.depth, move_time, ..Limits::NONE };
        match self.tc.or((self.boards == 2).then_some(TEAM_CLOCK)) {
            None if limits == Limits::NONE => {
                Pace { limits: Limits { move_time: Some(DEFAULT_MOVE_TIME), ..limits }, clock: None }
            }
            clock => Pace { limits, clock },
        }
    }

    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let Some(words) = Words::of("sprt", &self.sprt, &["elo0", "elo1", "alpha", "beta"])? else { return Ok(None) };
        let (elo0, elo1) = (words.number("elo0", 0.0, -1000.0..=1000.0)?, words.number("elo1", 5.0, -1000.0..=1000.0)?);
        ensure!(elo0 < elo1, "--sprt needs elo0 below elo1");
        let risk = |name| words.number(name, 0.05, 1e-9..=0.49);
        Ok(Some(Sprt { elo0, elo1, alpha: risk("alpha")?, beta: risk("beta")? }))
    }
}

fn streak(flag: &str, words: &Option<Vec<(String, String)>>, usual: Streak) -> Result<Option<Streak>> {
    let Some(words) = Words::of(flag, words, &["movenumber", "movecount", "score"])? else { return Ok(None) };
    Ok(Some(Streak {
        from_move: words.number("movenumber", usual.from_move, 0..=usize::MAX)?,
        moves: words.number("movecount", usual.moves, 1..=usize::MAX)?,
        score: words.number("score", usual.score, 0..=i32::MAX)?,
    }))
}
