//! A file of self-play: a header, then a line for each game. Any such files of one run merge, in any order.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::append_log::{AppendLog, whole_lines};
use crate::text_file;

const MAGIC: &str = "motley-games 1";
pub const EXTENSION: &str = "games";

/// What the games of one run have in common.
#[derive(Clone)]
pub struct Header {
    /// The game, the nodes and the seed.
    pub run: String,
    /// A checksum of the weights that played, and any engine options. Version 0.1.0 did not write it.
    pub players: Option<String>,
}

impl Header {
    fn read(text: &str) -> Header {
        match text.split_once(" weights=") {
            Some((run, players)) => Header { run: run.into(), players: Some(players.into()) },
            None => Header { run: text.into(), players: None },
        }
    }

    pub fn agrees_with(&self, other: &Header) -> bool {
        self.run == other.run && (self.players.is_none() || other.players.is_none() || self.players == other.players)
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.run)?;
        self.players.iter().try_for_each(|players| write!(f, " weights={players}"))
    }
}

pub struct SelfPlayGame {
    /// White's share of the points.
    pub result: f32,
    pub fen: Option<String>,
    /// As they stand in the file, which takes a tenth of the room.
    words: String,
}

/// An action, with any score that its player saw, in centipawns.
type Scored<'a> = (&'a str, Option<i32>);

fn read_word(word: &str) -> Option<Scored<'_>> {
    match word.split_once(';') {
        Some((action, score)) => Some((action, Some(score.parse().ok()?))),
        None => Some((word, None)),
    }
}

impl SelfPlayGame {
    pub fn new(result: f32, fen: Option<String>, actions: &[(String, Option<i32>)]) -> SelfPlayGame {
        let words =
            actions.iter().map(|(action, score)| score.map_or(action.clone(), |score| format!("{action};{score}")));
        SelfPlayGame { result, fen, words: words.collect::<Vec<_>>().join(" ") }
    }

    pub fn actions(&self) -> impl Iterator<Item = Scored<'_>> {
        self.words.split_whitespace().filter_map(read_word)
    }

    fn read(line: &str) -> Option<(u64, SelfPlayGame)> {
        let [number, result, fen, words] = line.split('|').collect::<Vec<_>>()[..] else { return None };
        let result = result.parse().ok().filter(|share| [0.0, 0.5, 1.0].contains(share))?;
        words.split_whitespace().try_for_each(|word| read_word(word).map(drop))?;
        Some((
            number.parse().ok()?,
            SelfPlayGame { result, fen: (!fen.is_empty()).then(|| fen.into()), words: words.into() },
        ))
    }
}

impl fmt::Display for SelfPlayGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}|{}|{}", self.result, self.fen.as_deref().unwrap_or_default(), self.words)
    }
}

/// The games of one run, by their numbers.
pub type Games = BTreeMap<u64, SelfPlayGame>;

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
    for (line, number) in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).zip(1..) {
        if number == 1 || line.starts_with("motley-") {
            let header = line.strip_prefix(MAGIC).context("it holds no self-play that this motley can read")?;
            check(Header::read(header.trim()))?;
        } else if !line.trim().is_empty() {
            games.extend([SelfPlayGame::read(line).with_context(|| format!("line {number} is no game"))?]);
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
        let line = format!("{MAGIC} {header}\n");
        let locked = log.lock()?;
        // A file whose header names no players gets a second one, for the games from here on.
        if !String::from_utf8_lossy(&locked.unseen).contains(&line) {
            locked.append(&line)?;
        }
        Ok(Shard { log, _lock: lock })
    }

    pub fn add(&mut self, number: u64, game: &SelfPlayGame) -> Result<()> {
        Ok(self.log.lock()?.append(&format!("{number}|{game}\n"))?)
    }
}
