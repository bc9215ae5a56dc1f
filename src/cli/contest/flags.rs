//! The flags of `motley match`, and the match that they describe.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::conditions::Conditions;
use super::values::Words;
use crate::arena::{EloModel, Match, PlayerConfig, Sprt, TimeControl};
use crate::cli::options::read_assignment;
use crate::engine::Clock;

const TEAM_CLOCK: Clock = Clock { remaining: Duration::from_secs(300), increment: Duration::ZERO, moves_to_go: None };

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    pub conditions: Conditions,

    /// A player: motley, random, the command of a UCI engine, or xboard:COMMAND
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
    /// The working folder of the first player's engine
    #[arg(long, value_name = "DIR", help_heading = "Players")]
    first_dir: Option<PathBuf>,
    /// The same for the second player
    #[arg(long, value_name = "DIR", help_heading = "Players")]
    second_dir: Option<PathBuf>,
    /// With 2, two teams play on two boards, and engines speak XBoard's protocol
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=2), help_heading = "Players")]
    boards: u8,
    /// The first player's partner on the second board [default: the same SPEC]
    #[arg(long, value_name = "SPEC", help_heading = "Players")]
    first_partner: Option<String>,
    /// The second player's partner [default: the same SPEC]
    #[arg(long, value_name = "SPEC", help_heading = "Players")]
    second_partner: Option<String>,

    /// A limit for the first player in place of the common ones: tc, st, movetime, nodes or depth
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Limits")]
    first_limit: Vec<(String, String)>,
    /// The same for the second player
    #[arg(long, value_name = "NAME=VALUE", value_parser = read_assignment, help_heading = "Limits")]
    second_limit: Vec<(String, String)>,

    /// End the match with a sequential test: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=logistic
    #[arg(long, value_name = "NAME=VALUE", num_args = 0.., value_parser = read_assignment, help_heading = "Endings")]
    sprt: Option<Vec<(String, String)>>,
}

impl Arguments {
    pub fn to_match(&self) -> Result<Match> {
        let mut contest = self.conditions.to_match([self.player(0)?, self.player(1)?])?;
        contest.has_two_boards = self.boards == 2;
        if contest.has_two_boards {
            self.check_two_boards(&contest)?;
        } else {
            ensure!(self.first_partner.is_none() && self.second_partner.is_none(), "a partner needs --boards 2");
        }
        if self.sprt.is_some() && self.conditions.games().is_none() {
            contest.games = u32::MAX.into();
        }
        Ok(contest)
    }

    fn check_two_boards(&self, Match { settings, players, adjudication, time_margin, .. }: &Match) -> Result<()> {
        let is_fit = settings.open().layout().is_some_and(|layout| layout.partnership.is_some());
        ensure!(is_fit, "{} is not played on two boards: leave out --boards", settings.game.name);
        let clock = self.conditions.common_limits(Some(TEAM_CLOCK)).clock.filter(|clock| clock.moves_to_go.is_none());
        let clock_alone = TimeControl { clock, ..TimeControl::default() };
        ensure!(
            players.iter().all(|team| team.time_control == clock_alone),
            "on two boards the only limit is --tc, with a time for the whole game"
        );
        if adjudication.draw.is_some()
            || adjudication.resign.is_some()
            || !time_margin.is_zero()
            || self.conditions.ponder
        {
            log::warn!("--draw, --resign, --timemargin and --ponder have no effect on two boards");
        }
        Ok(())
    }

    fn player(&self, index: usize) -> Result<PlayerConfig> {
        let (command, name, partner, options, limits) = [
            (&self.first, &self.first_name, &self.first_partner, &self.first_option, &self.first_limit),
            (&self.second, &self.second_name, &self.second_partner, &self.second_option, &self.second_limit),
        ][index];
        Ok(PlayerConfig {
            name: name.as_ref().unwrap_or(command).clone(),
            partner: partner.as_ref().unwrap_or(command).clone(),
            options: options.clone(),
            folder: [&self.first_dir, &self.second_dir][index].clone(),
            ..self.conditions.player(command, limits, (self.boards == 2).then_some(TEAM_CLOCK))?
        })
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
