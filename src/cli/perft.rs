//! `motley perft`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::options::GameOptions;
use super::perft_peer::Peer;

use crate::engine::{MAX_PERFT_DEPTH, Record, Settings};
use crate::epd::suite;
use crate::text_file;

#[derive(Args)]
pub struct Arguments {
    /// The game to count in
    game: String,
    /// The number of actions; with --suite, the greatest depth to check
    #[arg(required_unless_present = "suite", value_parser = value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: Option<u32>,
    /// Count from this position
    #[arg(long)]
    fen: Option<String>,
    /// Play these actions first
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Show the count for each first action
    #[arg(long)]
    divide: bool,
    /// The number of threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Check a file of "FEN ;D1 20 ;D2 400" lines, or of id, epd and perft records
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves", "divide"])]
    suite: Option<PathBuf>,
    /// With --suite, skip the counts above this
    #[arg(long, value_name = "N", requires = "suite")]
    max_nodes: Option<u64>,
    /// Compare with a UCI engine's "go perft", and show the first position in which its moves differ
    #[arg(long, value_name = "ENGINE", conflicts_with_all = ["suite", "divide"])]
    against: Option<String>,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let settings = arguments.options.settings(&arguments.game)?;
    if let Some(path) = &arguments.suite {
        return check_suite(arguments, settings, path, out);
    }
    let start = settings.open();
    let record = start.replayed(arguments.fen.as_deref(), &start.commas().split(&arguments.moves))?;
    record.may_count(arguments.depth.unwrap_or_default())?;
    if let Some(command) = &arguments.against {
        let peer =
            Peer::start(command, &settings, &arguments.options.options, record.earlier(0), arguments.fen.is_some())?;
        return peer.compare(record, arguments.depth.unwrap_or_default(), arguments.threads.into(), out);
    }
    let (start, mut lines) = (Instant::now(), Vec::new());
    let total = count(&*record, arguments.depth.unwrap_or_default(), arguments, &mut |action, count| {
        lines.extend(arguments.divide.then(|| format!("{action}: {count}\n")));
    });
    log::info!("{:.1} million leaves a second", total as f64 / start.elapsed().as_secs_f64() / 1e6);
    lines.sort();
    writeln!(out, "{}Nodes searched: {total}", lines.concat())?;
    Ok(())
}

fn count(record: &dyn Record, depth: u32, arguments: &Arguments, report: &mut dyn FnMut(String, u64)) -> u64 {
    record.perft(depth, arguments.threads.into(), &AtomicBool::new(false), report).expect("nothing stops this count")
}

fn check_suite(arguments: &Arguments, mut settings: Settings, path: &Path, out: &mut dyn Write) -> Result<()> {
    let cases = text_file::read(path).and_then(|text| suite::read(&text));
    let cases = cases.with_context(|| format!("cannot read the suite '{}'", path.display()))?;
    // Suites mix in shuffled positions without saying so, and how castling is spelt changes no count.
    settings.setup.chess960 = true;
    let (game, mut nodes, mut checked, mut differences, mut refused) = (settings.open(), 0, 0, 0, 0);
    let is_wanted = |&&(depth, count): &&(u32, u64)| {
        arguments.depth.is_none_or(|most| depth <= most) && arguments.max_nodes.is_none_or(|most| count <= most)
    };
    for case in &cases {
        let record = match game.restarted(Some(&case.fen)) {
            Ok(record) => record,
            Err(reason) => {
                writeln!(out, "line {}: refused {}: {reason:#}", case.line, case.fen)?;
                refused += 1;
                continue;
            }
        };
        for &(depth, expected) in case.counts.iter().filter(is_wanted) {
            let counted = count(&*record, depth, arguments, &mut |_, _| {});
            (nodes, checked) = (nodes + counted, checked + 1);
            if counted != expected {
                writeln!(out, "line {}: depth {depth} gives {counted}, not {expected}, in {}", case.line, case.fen)?;
                differences += 1;
            }
        }
    }
    writeln!(out, "{} positions, {refused} refused; {checked} counts, {differences} different", cases.len())?;
    writeln!(out, "Nodes searched: {nodes}")?;
    ensure!(differences == 0, "{differences} of {checked} counts differ: --fen with --divide shows where");
    ensure!(refused == 0, "{refused} of {} positions were refused: correct them or take them out", cases.len());
    ensure!(checked > 0, "no count in '{}' is within the limits: raise the depth or --max-nodes", path.display());
    Ok(())
}
