//! A file of self-play: a header, then a line for each game or search. Any such files of one run merge, in any order.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::played::Played;
use crate::append_log::{AppendLog, whole_lines};
use crate::text_file;

const GAMES_MAGIC: &str = "motley-games 1";
const LEAVES_MAGIC: &str = "motley-leaves 1";
pub const EXTENSION: &str = "games";

/// What the games of one run have in common.
#[derive(Clone)]
pub struct Header {
    pub has_leaves: bool,
    /// The game, the nodes and the seed.
    pub run: String,
    /// A checksum of the weights that played, and any engine options. Version 0.1.0 did not write it.
    pub players: Option<String>,
}

impl Header {
    fn read(line: &str) -> Option<Header> {
        let text = line.strip_prefix(GAMES_MAGIC).or(line.strip_prefix(LEAVES_MAGIC))?.trim();
        let (run, players) = text.split_once(" weights=").map_or((text, None), |(run, players)| (run, Some(players)));
        Some(Header { has_leaves: line.starts_with(LEAVES_MAGIC), run: run.into(), players: players.map(Into::into) })
    }

    fn line(&self) -> String {
        format!("{} {self}\n", if self.has_leaves { LEAVES_MAGIC } else { GAMES_MAGIC })
    }

    pub fn agrees_with(&self, other: &Header) -> bool {
        (self.has_leaves, &self.run) == (other.has_leaves, &other.run)
            && (self.players.is_none() || other.players.is_none() || self.players == other.players)
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.run)?;
        self.players.iter().try_for_each(|players| write!(f, " weights={players}"))
    }
}

/// The games or searches of one run, by their numbers.
pub type Games = BTreeMap<u64, Played>;

/// The games of all files in a folder. `check` may refuse each header.
pub fn read_all(folder: &Path, check: &mut dyn FnMut(Header) -> Result<()>) -> Result<Games> {
    let mut games = Games::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read '{}'", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) {
            let read = text_file::read(&path).and_then(|text| read(&text, check, &mut games));
            read.with_context(|| format!("cannot use '{}'", path.display()))?;
        }
    }
    Ok(games)
}

/// The games of another run, which must be of the game with this title.
pub fn read_run(folder: &Path, title: &str) -> Result<Games> {
    let mut headers: Vec<Header> = Vec::new();
    let games = read_all(folder, &mut |header| {
        ensure!(header.run.split(" nodes=").next() == Some(title), "it is of '{header}', and the game is {title}");
        ensure!(headers.iter().all(|other| other.agrees_with(&header)), "its folder holds more than one run");
        headers.push(header);
        Ok(())
    })?;
    ensure!(!games.is_empty(), "'{}' holds no self-play", folder.display());
    Ok(games)
}

/// A last line without its end is a torn write, and is left out.
pub fn read(text: &str, check: &mut dyn FnMut(Header) -> Result<()>, games: &mut Games) -> Result<()> {
    let mut has_leaves = false;
    for (line, number) in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).zip(1..) {
        if number == 1 || line.starts_with("motley-") {
            let header = Header::read(line).context("it holds no self-play that this motley can read")?;
            has_leaves = header.has_leaves;
            check(header)?;
        } else if !line.trim().is_empty() {
            let read = if has_leaves { Played::read_leaves } else { Played::read_game };
            let played = line.split_once('|').and_then(|(number, rest)| number.parse().ok().zip(read(rest)));
            let what = if has_leaves { "list of leaves" } else { "game" };
            games.extend([played.with_context(|| format!("line {number} is no {what}"))?]);
        }
    }
    Ok(())
}

pub struct Shard {
    log: AppendLog,
    /// Held for the whole run. A file of its own, since on Windows a lock would keep other shards from reading.
    _lock: File,
}

impl Shard {
    pub fn open(path: &Path, header: &Header) -> Result<Shard> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock().ok().context("another run is writing it")?;
        let mut log = AppendLog::new(path, true, whole_lines);
        let line = header.line();
        let locked = log.lock()?;
        // A file whose header names no players gets a second one, for the games from here on.
        if !String::from_utf8_lossy(&locked.unseen).contains(&line) {
            locked.append(&line)?;
        }
        Ok(Shard { log, _lock: lock })
    }

    pub fn add(&mut self, number: u64, played: &Played) -> Result<()> {
        Ok(self.log.lock()?.append(&format!("{number}|{played}\n"))?)
    }
}
