//! `motley xboard`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::options::GameOptions;
use crate::arena::Opening;
use crate::engine::{Entry, Layout, loaded_files};
use crate::xboard_names;

/// Debian keeps games off the usual path.
/// The widest that XBoard draws, and how much of that the hands take.
const MOST_FILES: i32 = 16;
const FILES_OF_HANDS: i32 = 4;
const PROGRAMS: [&str; 3] = ["xboard", "/usr/games/xboard", "winboard"];
/// Leaves all judgement to the engine.
const UNKNOWN_GAME_FLAGS: &str = "-testLegality false -ruleMoves 0 -repeatsToDraw 0 -showTargetSquares true";

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    #[arg(default_value = Entry::chess().name)]
    game: String,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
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
    let is_too_wide = |layout: &Layout| layout.files + if layout.has_hands { FILES_OF_HANDS } else { 0 } > MOST_FILES;
    ensure!(
        !settings.open().layout().as_ref().is_some_and(is_too_wide),
        "{0} and its hands are wider than XBoard's {MOST_FILES} files: try 'motley play {0}'",
        settings.game.name
    );
    let files: String = loaded_files().iter().map(|path| format!(" --variants \"{}\"", path.display())).collect();
    let engine = format!("\"{}\"{files} --list-first {}", std::env::current_exe()?.display(), game.name);
    let seed = (settings.seed == 0)
        .then(|| ("Seed".into(), rand::random_range(1..i32::MAX).to_string()))
        .filter(|_| arguments.watch);
    let fen =
        arguments.fen.as_ref().map(|fen| Opening::at(&settings, fen)).transpose()?.and_then(|opening| opening.fen);
    // XBoard reads a file of positions before it has been told of a game's pieces.
    let (fen_for_file, fen_for_engine) = if game.is_built_into_xboard() { (fen, None) } else { (None, fen) };
    let is_blacks = |fen: &String| fen.split(' ').nth(1) == Some("b");
    ensure!(
        !fen_for_engine.as_ref().is_some_and(is_blacks),
        "XBoard starts {} with White to move: give such a position, or use 'motley play'",
        game.name
    );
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
    // A long text in -firstOptions overruns a buffer of XBoard's.
    let opening = fen_for_engine.map(|fen| format!(r"option Start FEN={fen}\nnew\nrandom\n"));
    flags.extend(opening.iter().flat_map(|lines| ["-firstInitString", lines, "-secondInitString", lines]));
    let position = fen_for_file.as_deref().map(PositionFile::write).transpose()?;
    flags.extend(position.iter().flat_map(|file| ["-loadPositionFile", &file.0]));
    let programs = arguments.program.clone().map_or(PROGRAMS.map(PathBuf::from).into(), |program| vec![program]);
    let status =
        programs.iter().find_map(|program| Command::new(program).args(&flags).args(&arguments.flags).status().ok());
    let status = status.context("XBoard cannot be started: install it, or name it with --program")?;
    ensure!(status.success(), "XBoard ended with {status}");
    Ok(())
}

/// XBoard takes a position only from a file, which is removed again with this.
struct PositionFile(String);

impl PositionFile {
    fn write(fen: &str) -> Result<PositionFile> {
        let path = std::env::temp_dir().join(format!("motley-{:016x}.fen", rand::random::<u64>()));
        let written = File::create_new(&path).and_then(|mut file| writeln!(file, "{fen}"));
        written.with_context(|| format!("cannot write '{}'", path.display()))?;
        Ok(PositionFile(path.to_string_lossy().into()))
    }
}

impl Drop for PositionFile {
    fn drop(&mut self) {
        std::fs::remove_file(&self.0).ok();
    }
}
