//! `motley xboard`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::options::GameOptions;
use crate::engine::{Entry, loaded_files};
use crate::xboard_names;

/// Debian keeps games off the usual path.
const PROGRAMS: [&str; 3] = ["xboard", "/usr/games/xboard", "winboard"];
/// Leaves all judgement to the engine.
const UNKNOWN_GAME_FLAGS: &str = "-testLegality false -ruleMoves 0 -repeatsToDraw 0 -showTargetSquares true";

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    #[arg(default_value = Entry::chess().name)]
    game: String,
    /// Play Black
    #[arg(long)]
    black: bool,
    /// Watch motley play itself
    #[arg(long, conflicts_with = "black")]
    watch: bool,
    /// Motley's skill, from 0 to 20
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=20))]
    level: Option<u8>,
    /// The most milliseconds that motley thinks [default: as its clock allows]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=3_600_000))]
    movetime: Option<u64>,
    /// XBoard's program, if it is not on the path
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
    /// More flags for XBoard
    #[arg(last = true)]
    flags: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let settings = arguments.options.settings(&arguments.game)?;
    let game = settings.game;
    ensure!(
        settings.open().layout().is_some(),
        "{0} has no board for XBoard to show: try 'motley play {0}'",
        game.name
    );
    let files: String = loaded_files().iter().map(|path| format!(" --variants \"{}\"", path.display())).collect();
    let engine = format!("\"{}\"{files} --list-first {}", std::env::current_exe()?.display(), game.name);
    let seed = (settings.seed == 0)
        .then(|| ("Seed".into(), rand::random_range(1..i32::MAX).to_string()))
        .filter(|_| arguments.watch);
    let own = [
        seed,
        arguments.level.map(|level| ("Skill Level".into(), level.to_string())),
        arguments.movetime.map(|time| ("Move Time".into(), time.to_string())),
        (!arguments.watch).then(|| ("Legend".into(), "1".into())),
    ];
    let options =
        arguments.options.options.iter().chain(own.iter().flatten()).map(|(name, value)| format!("{name}={value}"));
    let options = options.collect::<Vec<_>>().join(",");
    let name = xboard_names::of(game);
    let mut flags = vec!["-fcp", &engine, "-scp", &engine, "-variant", &name, "-saveSettingsOnExit", "false"];
    // XBoard misjudges some endings even in games that it knows, and would forfeit the winner for a false claim.
    flags.extend(["-testClaims", "false"]);
    flags.extend(["-firstOptions", &options, "-secondOptions", &options]);
    flags.extend(UNKNOWN_GAME_FLAGS.split(' ').filter(|_| !game.is_built_into_xboard()));
    flags.extend(
        ["-mode", if arguments.watch { "TwoMachines" } else { "MachineWhite" }]
            .into_iter()
            .filter(|_| arguments.watch || arguments.black),
    );
    let programs = arguments.program.clone().map_or(PROGRAMS.map(PathBuf::from).into(), |program| vec![program]);
    let status =
        programs.iter().find_map(|program| Command::new(program).args(&flags).args(&arguments.flags).status().ok());
    let status = status.context("XBoard cannot be started: install it, or name it with --program")?;
    ensure!(status.success(), "XBoard ended with {status}");
    Ok(())
}
