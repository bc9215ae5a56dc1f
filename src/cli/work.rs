//! The flags of the commands that work for long.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::jobs::{Checkpoint, Jobs};

#[derive(Args)]
pub struct WorkFlags {
    /// The number of threads [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Keep finished work in this file, and go on from what it holds
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

impl WorkFlags {
    pub fn jobs(&self) -> Result<Jobs> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let style = ProgressStyle::with_template("{bar:30} {percent}% after {elapsed}  {wide_msg}")?;
        let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
        // One piece of work may take many seconds.
        bar.enable_steady_tick(Duration::from_millis(500));
        Ok(Jobs {
            threads: self.threads.map_or(cores, usize::from),
            checkpoint: self.resume.as_deref().map(Checkpoint::open).transpose()?,
            bar,
        })
    }
}
