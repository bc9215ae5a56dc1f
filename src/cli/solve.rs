//! `motley solve`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;

use super::options::{GameOptions, read_seconds};
use super::work::WorkFlags;
use crate::engine::Settings;
use crate::solve::{Problem, Solved, Stipulation};
use crate::{epd, text_file};

const JSON_FORMAT: u32 = 1;
const USUAL_LEVELS: u8 = 3;

#[derive(Args)]
pub struct Arguments {
    /// The game whose rules hold
    game: String,
    /// The position, whose side to move begins [default: the game's start]
    #[arg(long)]
    fen: Option<String>,
    /// #2 for a mate in two; s#2, r#2 or h#2 for a selfmate, reflexmate or helpmate; = in place of # for a stalemate
    #[arg(long, value_name = "S", required_unless_present = "epd")]
    stipulation: Option<Stipulation>,
    /// Solve each line of a file, by its "dm 2", "bm #2" or "stip h#2", or else by --stipulation
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    epd: Option<PathBuf>,
    /// Follow the defences so many moves deep; 0 gives only the keys, without tries [default: 3, or 0 with --epd]
    #[arg(long, value_name = "N")]
    levels: Option<u8>,
    /// Give up on a problem after so many seconds
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    work: WorkFlags,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let settings = arguments.options.settings(&arguments.game)?;
    if let Some(path) = &arguments.epd {
        return solve_file(arguments, &settings, path, out);
    }
    let stipulation = arguments.stipulation.context("--stipulation is needed")?;
    let (levels, time) = (arguments.levels.unwrap_or(USUAL_LEVELS), arguments.time);
    let problem = Problem { settings: &settings, fen: arguments.fen.as_deref(), stipulation, levels, time };
    let solved = problem.solve(&mut arguments.work.jobs()?)?;
    if arguments.work.json {
        let mut report = json!(solved);
        (report["format"], report["game"]) = (JSON_FORMAT.into(), settings.title().into());
        writeln!(out, "{report:#}")?;
    } else {
        writeln!(out, "{solved}{}", count(std::slice::from_ref(&solved)))?;
    }
    ensure!(solved.is_complete, "the time ran out: raise --time, and keep the work with --resume");
    Ok(())
}

fn count(problems: &[Solved]) -> String {
    let solutions: usize = problems.iter().map(|solved| solved.solutions.len()).sum();
    format!("Solutions: {}{solutions}", if problems.iter().all(|solved| solved.is_complete) { "" } else { "at least " })
}

fn solve_file(arguments: &Arguments, settings: &Settings, path: &Path, out: &mut dyn Write) -> Result<()> {
    settings.tree()?;
    let text = text_file::read(path).with_context(|| format!("cannot read '{}'", path.display()))?;
    let lines: Vec<epd::ProblemLine> = epd::problems(&text).collect();
    ensure!(!lines.is_empty(), "'{}' holds no position", path.display());
    let (mut jobs, mut all, mut reports) = (arguments.work.jobs()?, Vec::new(), Vec::new());
    for epd::ProblemLine { line, fen, stipulation } in &lines {
        jobs.bar.set_message(format!("line {line}"));
        let stipulation = match stipulation {
            Some(text) => text.parse(),
            None => arguments.stipulation.context("it has no 'dm', 'bm #' or 'stip': add one, or give --stipulation"),
        };
        let (levels, time) = (arguments.levels.unwrap_or(0), arguments.time);
        match stipulation
            .and_then(|stipulation| Problem { settings, fen: Some(fen), stipulation, levels, time }.solve(&mut jobs))
        {
            Ok(solved) => {
                if !arguments.work.json {
                    jobs.bar.suspend(|| writeln!(out, "Line {line}: {solved}"))?;
                }
                reports.push(json!(solved));
                all.push(solved);
            }
            Err(fault) => {
                jobs.bar.suspend(|| eprintln!("{}:{line}: {fault:#}", path.display()));
                reports.push(json!({ "error": format!("{fault:#}") }));
            }
        }
        reports.last_mut().expect("one was just added")["line"] = json!(line);
    }
    drop(jobs);
    let with =
        |keys: usize| all.iter().filter(|solved| solved.is_complete && solved.solutions.len().min(2) == keys).count();
    let (unfinished, refused) = (all.iter().filter(|solved| !solved.is_complete).count(), lines.len() - all.len());
    if arguments.work.json {
        writeln!(out, "{:#}", json!({ "format": JSON_FORMAT, "game": settings.title(), "problems": reports }))?;
    } else {
        let counts = format!("{} with one solution, {} with more, {} with none", with(1), with(2), with(0));
        writeln!(
            out,
            "{} problems: {counts}, {unfinished} unfinished, {refused} refused\n{}",
            lines.len(),
            count(&all)
        )?;
    }
    ensure!(refused == 0, "{refused} of {} lines were refused: correct them or take them out", lines.len());
    ensure!(unfinished == 0, "the time ran out on {unfinished} of {} problems: raise --time", lines.len());
    Ok(())
}
