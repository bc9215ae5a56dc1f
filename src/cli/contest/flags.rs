//! The flags of `motley match`, and the match that they describe.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::values::{Tc, Words, read_limits, read_seconds, read_tc};
use crate::arena::{Adjudication, EloModel, Match, Openings, PlayerConfig, Sprt, Threshold, TimeControl, read_book};
use crate::cli::options::{GameOptions, read_assignment};
use crate::engine::{Clock, Limits, Settings};

const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);
const DEFAULT_MAX_ACTIONS: u32 = 4000;
const MAX_ACTIONS: u32 = 90_000;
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
    /// Multiplies --games, whose default is then 1
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// The number of games played at once
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Fixes the openings, the dice and the players' random choices [default: drawn]
    #[arg(long, visible_alias = "srand")]
    pub seed: Option<u64>,
    /// Add each game to this file or pipe as it ends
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
    /// A limit for the first player in place of the common ones: tc, st, movetime, nodes or depth
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Limits")]
    first_limit: Vec<(String, String)>,
    /// The same for the second player
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Limits")]
    second_limit: Vec<(String, String)>,
    /// Milliseconds by which a clock or --st may be overstepped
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
    /// Then play so many random actions [default: 2 without a book, and more where games would repeat]
    #[arg(long, value_name = "N", help_heading = "Openings")]
    random_plies: Option<u16>,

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
    /// End the match with a sequential test: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=logistic
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_parser = read_assignment, help_heading = "Endings")]
    sprt: Option<Vec<(String, String)>>,
}

impl Arguments {
    pub fn to_match(&self) -> Result<Match> {
        let settings = self.options.settings(&self.game)?;
        let players = [self.player(0)?, self.player(1)?];
        let has_two_boards = self.boards == 2;
        if has_two_boards {
            self.check_two_boards(&settings, &players)?;
        } else {
            ensure!(self.first_partner.is_none() && self.second_partner.is_none(), "a partner needs --boards 2");
        }
        let games = match (self.games, self.rounds) {
            (None, None) if self.sprt.is_some() => u32::MAX.into(),
            (None, None) => 2,
            (games, rounds) => u64::from(games.unwrap_or(1)) * u64::from(rounds.unwrap_or(1)),
        };
        Ok(Match {
            settings,
            options: self.options.options.clone(),
            openings: self.openings(&settings, &players)?,
            players,
            has_two_boards,
            games,
            concurrency: self.concurrency.into(),
            seed: self.seed.unwrap_or_else(|| rand::random::<u32>().into()),
            adjudication: self.adjudication()?,
            time_margin: Duration::from_millis(self.timemargin.into()),
        })
    }

    fn check_two_boards(&self, settings: &Settings, teams: &[PlayerConfig; 2]) -> Result<()> {
        let is_fit = settings.open().layout().is_some_and(|layout| layout.partnership.is_some());
        ensure!(is_fit, "{} is not played on two boards: leave out --boards", settings.game.name);
        let clock = self.common_clock().filter(|clock| clock.moves_to_go.is_none());
        let clock_alone = TimeControl { clock, ..TimeControl::default() };
        ensure!(
            teams.iter().all(|team| team.time_control == clock_alone),
            "on two boards the only limit is --tc, with a time for the whole game"
        );
        if self.draw.is_some() || self.resign.is_some() || self.timemargin > 0 {
            log::warn!("--draw, --resign and --timemargin have no effect on two boards");
        }
        Ok(())
    }

    fn openings(&self, settings: &Settings, players: &[PlayerConfig; 2]) -> Result<Openings> {
        let book = match &self.openings {
            Some(path) => read_book(path, settings, self.plies.unwrap_or(usize::MAX))?,
            None => Vec::new(),
        };
        // A book's lines are left as they are for players that can make a new game of an old opening.
        let players_vary = players.iter().any(|player| player.time_control.is_timed() || player.command == "random");
        Ok(Openings {
            is_sequential: self.order == Order::Sequential,
            random_actions: self.random_plies.unwrap_or(if book.is_empty() { 2 } else { 0 }).into(),
            may_grow: self.random_plies.is_none() && (book.is_empty() || !players_vary),
            book,
        })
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

    fn player(&self, index: usize) -> Result<PlayerConfig> {
        let (command, name, partner, options, limits) = [
            (&self.first, &self.first_name, &self.first_partner, &self.first_option, &self.first_limit),
            (&self.second, &self.second_name, &self.second_partner, &self.second_option, &self.second_limit),
        ][index];
        let mut time_control = if limits.is_empty() { self.common_limits() } else { read_limits(limits)? };
        if time_control.clock.is_none() && time_control.limits == Limits::NONE {
            let would_never_move = time_control.is_infinite && command != "random";
            ensure!(!would_never_move, "with tc=inf a player would never move: limit its nodes or its depth too");
            time_control.limits.move_time = Some(DEFAULT_MOVE_TIME).filter(|_| !time_control.is_infinite);
        }
        Ok(PlayerConfig {
            name: name.as_ref().unwrap_or(command).clone(),
            command: command.clone(),
            partner: partner.as_ref().unwrap_or(command).clone(),
            options: options.clone(),
            time_control,
        })
    }

    fn common_clock(&self) -> Option<Clock> {
        self.tc.map_or((self.boards == 2).then_some(TEAM_CLOCK), |Tc(clock)| clock)
    }

    fn common_limits(&self) -> TimeControl {
        let move_time = self.movetime.map(|time| Duration::from_millis(time.into())).or(self.st);
        TimeControl {
            limits: Limits { nodes: self.nodes, depth: self.depth, move_time, ..Limits::NONE },
            clock: self.common_clock(),
            is_move_time_strict: self.st.is_some(),
            is_infinite: matches!(self.tc, Some(Tc(None))),
        }
    }

    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let names = ["elo0", "elo1", "alpha", "beta", "model"];
        let Some(words) = Words::of("sprt", &self.sprt, &names)? else { return Ok(None) };
        let models = [
            ("logistic", EloModel::Logistic),
            ("normalized", EloModel::Normalized),
            ("normalised", EloModel::Normalized),
        ];
        let model = words.choice("model", &models)?;
        let elo = |name, default| words.number(name, default, -model.max_elo()..=model.max_elo());
        let (elo0, elo1) = (elo("elo0", 0.0)?, elo("elo1", 5.0)?);
        ensure!(elo0 < elo1, "--sprt needs elo0 below elo1");
        let risk = |name| words.number(name, 0.05, 1e-9..=0.49);
        Ok(Some(Sprt { elo0, elo1, alpha: risk("alpha")?, beta: risk("beta")?, model }))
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
