//! A game on disk: a line of JSON for its charter, and one for each event. Lines are only ever added.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::charter::{Charter, new_key};
use crate::text_file;

const FORMAT: u32 = 1;
pub const EXTENSION: &str = "jsonl";

#[derive(Serialize, Deserialize)]
struct Heading<C> {
    format: u32,
    charter: C,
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
}

pub struct Diary {
    path: PathBuf,
    /// The length of its whole lines. Anything beyond is a torn write, which was never acknowledged.
    length: u64,
}

impl Diary {
    pub fn create(folder: &Path, charter: &Charter) -> Result<Diary> {
        let path = folder.join(format!("{}-{}.{EXTENSION}", charter.game, &new_key()[..12]));
        let mut options = File::options();
        // The file holds the keys and the secrets.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(&path)?;
        let mut diary = Diary { path, length: 0 };
        diary.add_line(&Heading { format: FORMAT, charter })?;
        // Not every system can sync a folder.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(diary)
    }

    pub fn open(path: &Path) -> Result<(Diary, Charter, Vec<Event>)> {
        let bytes = std::fs::read(path)?;
        let whole = text_file::whole_lines(&bytes);
        let (charter, events) = parse(whole)?;
        Ok((Diary { path: path.into(), length: whole.len() as u64 }, charter, events))
    }

    /// Returns once the event is on disk.
    pub fn add(&mut self, event: &Event) -> Result<()> {
        self.add_line(event)
    }

    fn add_line(&mut self, value: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(value)? + "\n";
        let mut file = File::options().write(true).open(&self.path)?;
        if file.metadata()?.len() != self.length {
            file.set_len(self.length)?;
        }
        file.seek(SeekFrom::End(0))?;
        file.write_all(line.as_bytes())?;
        file.sync_data()?;
        self.length += line.len() as u64;
        Ok(())
    }
}

pub fn parse(bytes: &[u8]) -> Result<(Charter, Vec<Event>)> {
    let mut lines = bytes.split(|&byte| byte == b'\n').zip(1..).filter(|(line, _)| !line.trim_ascii().is_empty());
    let heading: Heading<serde_json::Value> =
        serde_json::from_slice(lines.next().context("it is empty")?.0).context("line 1")?;
    ensure!(heading.format <= FORMAT, "its format, {}, needs a later motley", heading.format);
    let events = lines.map(|(line, number)| serde_json::from_slice(line).with_context(|| format!("line {number}")));
    Ok((serde_json::from_value(heading.charter).context("line 1")?, events.collect::<Result<_>>()?))
}
