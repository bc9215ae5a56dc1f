//! The file of `--resume`: a heading, and then a line of JSON for each finished piece of work.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::append_log::{AppendLog, whole_lines};

const MAGIC: &str = "motley-checkpoint";
const FORMAT: u32 = 1;

pub struct Checkpoint {
    path: PathBuf,
    log: AppendLog,
    results: HashMap<String, BTreeMap<u64, Value>>,
}

impl Checkpoint {
    /// Makes the file if there is none.
    pub fn open(path: &Path) -> Result<Checkpoint> {
        Checkpoint::read(path).with_context(|| format!("cannot resume from '{}'", path.display()))
    }

    fn read(path: &Path) -> Result<Checkpoint> {
        // The log would cut off the last line of a file that is not ours.
        if path.exists() {
            ensure!(path.is_file(), "it is not a file");
            let mut head = Vec::new();
            File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut head)?;
            ensure!(MAGIC.as_bytes().starts_with(&head), "it holds something else: name a new file");
        }
        let (mut log, mut results) = (AppendLog::new(path, true, whole_lines), HashMap::<_, BTreeMap<_, _>>::new());
        let mut locked = log.lock()?;
        let text = String::from_utf8(std::mem::take(&mut locked.unseen)).ok().context("it is damaged")?;
        let format = text.lines().next().map_or(Some(FORMAT), |line| line.strip_prefix(MAGIC)?.trim().parse().ok());
        ensure!(format.context("its first line is damaged")? <= FORMAT, "its format needs a later motley");
        locked.append(&if text.is_empty() { format!("{MAGIC} {FORMAT}\n") } else { String::new() })?;
        for (line, place) in text.lines().zip(1..).skip(1).filter(|(line, _)| !line.trim().is_empty()) {
            let (task, number, result): (String, u64, Value) =
                serde_json::from_str(line).ok().with_context(|| format!("line {place} is damaged"))?;
            results.entry(task).or_default().entry(number).or_insert(result);
        }
        Ok(Checkpoint { path: path.into(), log, results })
    }

    pub(super) fn results_of(&self, task: &str) -> BTreeMap<u64, Value> {
        self.results.get(task).cloned().unwrap_or_default()
    }

    pub(super) fn add(&mut self, task: &str, number: u64, result: &Value) -> Result<()> {
        let line = format!("{}\n", json!([task, number, result]));
        self.log
            .lock()
            .and_then(|log| log.append(&line))
            .with_context(|| format!("cannot write '{}'", self.path.display()))
    }
}
