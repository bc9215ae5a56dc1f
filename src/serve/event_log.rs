//! A game on disk: a line of JSON for its configuration, and one for each event. Lines are only ever added.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::config::{GameConfig, new_key};
use super::proposals::Proposal;
use crate::append_log::{AppendLog, whole_lines};

const FORMAT: u32 = 2;
pub const EXTENSION: &str = "jsonl";

#[derive(Serialize, Deserialize)]
struct Header<C> {
    format: u32,
    #[serde(rename = "charter")]
    config: C,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// A player's action, and all that chance did after it. The four clocks follow, in milliseconds, on two boards.
    Act {
        board: usize,
        actions: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clocks: Option<[u64; 4]>,
    },
    /// Takes back all but so many actions.
    Undo(usize),
    Join {
        seat: usize,
        name: String,
        key: String,
    },
    Resign(usize),
    /// This seat's flag has fallen.
    Flag(usize),
    /// The four clocks, in milliseconds, while nobody moves.
    Clocks([u64; 4]),
    /// Makes a proposal, or agrees to it.
    Propose {
        seat: usize,
        what: Proposal,
    },
    Decline(usize),
    /// This seat is the last to agree to a draw.
    Draw(usize),
    /// For each key of this game, that of the next.
    Rematch(BTreeMap<String, String>),
    /// Motley plays this seat from now on.
    Replace(usize),
    Return(usize),
}

pub struct EventLog(AppendLog, PathBuf);

impl EventLog {
    pub fn create(folder: &Path, config: &GameConfig) -> Result<EventLog> {
        let path = folder.join(format!("{}-{}.{EXTENSION}", config.game, &new_key()[..12]));
        let mut options = File::options();
        // The file holds the keys and the secrets.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(&path)?;
        let mut log = EventLog(AppendLog::new(&path, false, whole_lines), path);
        log.add_line(&Header { format: FORMAT, config })?;
        // Not every system can sync a folder.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(log)
    }

    /// A torn last line was never acknowledged, so it is left out. The file is not changed before the next event.
    pub fn open(path: &Path) -> Result<(EventLog, GameConfig, Vec<Event>)> {
        let (config, events) = parse(whole_lines(&std::fs::read(path)?))?;
        Ok((EventLog(AppendLog::new(path, false, whole_lines), path.into()), config, events))
    }

    /// Returns once the event is on disk.
    pub fn add(&mut self, event: &Event) -> Result<()> {
        self.add_line(event)
    }

    /// No event can be added after this.
    pub fn delete(&self) -> Result<()> {
        Ok(std::fs::remove_file(&self.1)?)
    }

    fn add_line(&mut self, value: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(value)? + "\n";
        Ok(self.0.lock()?.append(&line)?)
    }
}

pub fn parse(bytes: &[u8]) -> Result<(GameConfig, Vec<Event>)> {
    let mut lines = bytes.split(|&byte| byte == b'\n').zip(1..).filter(|(line, _)| !line.trim_ascii().is_empty());
    let header: Header<serde_json::Value> =
        serde_json::from_slice(lines.next().context("it is empty")?.0).context("line 1")?;
    ensure!(header.format <= FORMAT, "its format, {}, needs a later motley", header.format);
    let events = lines.map(|(line, number)| serde_json::from_slice(line).with_context(|| format!("line {number}")));
    Ok((serde_json::from_value(header.config).context("line 1")?, events.collect::<Result<_>>()?))
}
