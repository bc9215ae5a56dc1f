//! The command line.

mod annotate;
mod bench;
mod check;
mod contest;
mod games;
mod options;
mod perft;
mod perft_peer;
mod play;
mod serve;
mod solve;
mod study;
mod train;
mod work;
mod xboard;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::{Engine, Entry, STACK_SIZE, Settings};

const EXAMPLES: &str = "\
Examples:
  motley serve                          play in the browser
  motley play darkness --level 5        play in the terminal
  motley xboard actress                 play in XBoard
  motley games csaduel                  read a game's rules
  motley play doublemove+crazyhouse     combine two games
  motley check mine.ini                 try a game of your own
  motley study 3check                   is it fair, and what are its pieces worth?
  motley perft crazyhouse 5 --divide
  motley match bomb --second random --games 10";

/// An engine for chess and its stranger relatives.
///
/// Without a command it speaks UCI or XBoard, whichever the first line asks for.
#[derive(Parser)]
#[command(name = "motley", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Games to name first to XBoard, whose dialog lists only 22
    #[arg(long, value_name = "GAME,…", value_delimiter = ',')]
    list_first: Vec<String>,
    /// Add the games of a file
    #[arg(long, value_name = "FILE", global = true)]
    variants: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// List the games, or print the rules of one
    Games(games::Arguments),
    /// Validate a file of games, and play each at random
    Check { file: PathBuf },
    /// Run the engine with the games of a file
    Load { file: PathBuf },
    /// Play in the browser, against motley or a friend
    Serve(serve::Arguments),
    /// Play in the terminal
    Play(play::Arguments),
    /// Count the lines of play of a given length
    Perft(perft::Arguments),
    /// Run a fixed search, whose node count is the same on every run
    Bench(bench::Arguments),
    /// Referee a match between two players
    Match(Box<contest::Arguments>),
    /// Referee a round robin or a gauntlet, and rate its players
    Tournament(Box<contest::tournament::Arguments>),
    /// Measure whether a game is balanced, decisive and deep, and what its pieces are worth
    Study(study::Arguments),
    /// Solve a problem, such as a mate in two, a selfmate or a helpmate
    Solve(solve::Arguments),
    /// Print games again, with evaluations, mistakes and better lines
    Annotate(annotate::Arguments),
    /// Learn a game by self-play, and write new weights for it
    Train(train::Arguments),
    /// Open XBoard on a game, with the flags that it needs
    Xboard(xboard::Arguments),
    /// Print a shell's completions for this command
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

/// Runs the `motley` command with these arguments, the first of which is the program's name.
///
/// ```
/// use std::process::ExitCode;
///
/// assert_eq!(motley::run(["motley", "perft", "crazyhouse", "3"]), ExitCode::SUCCESS);
/// ```
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).try_init().ok();
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let script = crate::protocol::script_in(arguments.get(1..).unwrap_or_default());
    let cli = match Cli::try_parse_from(&arguments[..if script.is_some() { 1 } else { arguments.len() }]) {
        Ok(cli) => cli,
        Err(usage) => {
            usage.print().ok();
            return ExitCode::from(usage.exit_code() as u8);
        }
    };
    let worker = std::thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(|| script.map_or_else(|| obey(cli), crate::protocol::run_script));
    match worker.map_err(Into::into).and_then(|worker| worker.join().expect("a panic has been reported")) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has had enough.
        Err(fault) if fault.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(fault) => {
            writeln!(std::io::stderr(), "error: {fault:#}").ok();
            ExitCode::FAILURE
        }
    }
}

fn obey(Cli { command, list_first, variants }: Cli) -> Result<()> {
    let out = &mut std::io::stdout();
    variants.iter().try_for_each(|path| check::load(path))?;
    let converse = || {
        let favourites: Vec<&Entry> = list_first.iter().map(|name| Entry::find(name)).collect::<Result<_>>()?;
        crate::protocol::converse(Engine::new(Settings::default())?, &favourites)
    };
    match command {
        None => converse(),
        Some(Command::Load { file }) => check::load(&file).and_then(|()| converse()),
        Some(Command::Check { file }) => check::run(&file, out),
        Some(Command::Games(arguments)) => games::run(&arguments, out),
        Some(Command::Serve(arguments)) => serve::run(arguments, out),
        Some(Command::Play(arguments)) => play::run(arguments, out),
        Some(Command::Perft(arguments)) => perft::run(&arguments, out),
        Some(Command::Bench(arguments)) => bench::run(&arguments, out),
        Some(Command::Match(arguments)) => contest::run(&arguments, out),
        Some(Command::Tournament(arguments)) => contest::tournament::run(&arguments, out),
        Some(Command::Study(arguments)) => study::run(&arguments, out),
        Some(Command::Solve(arguments)) => solve::run(&arguments, out),
        Some(Command::Annotate(arguments)) => annotate::run(&arguments, out),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "motley", &mut script);
            Ok(out.write_all(&script)?)
        }
        Some(Command::Man) => Ok(clap_mangen::Man::new(Cli::command()).render(out)?),
        Some(Command::Train(arguments)) => train::run(&arguments, out),
        Some(Command::Xboard(arguments)) => xboard::run(&arguments),
    }
}
