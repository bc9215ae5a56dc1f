//! A file of self-play: a heading, then a line for each game. Any such files of one run merge, in any order.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::text_file;

const MAGIC: &str = "motley-games 1";
pub const EXTENSION: &str = "games";

pub struct Played {
    /// White's share of the points.
    pub result: f32,
    pub fen: Option<String>,
    /// Each with the score that its player saw, in hundredths of a pawn.
    pub actions: Vec<(String, Option<i32>)>,
}

impl Played {
    fn read(line: &str) -> Option<(u64, Played)> {
        let [number, result, fen, actions] = line.split('|').collect::<Vec<_>>()[..] else { return None };
        let action = |word: &str| match word.split_once(';') {
            Some((action, score)) => Some((action.into(), Some(score.parse().ok()?))),
            None => Some((word.into(), None)),
        };
        let result = result.parse().ok().filter(|share| [0.0, 0.5, 1.0].contains(share))?;
        let (fen, actions) =
            ((!fen.is_empty()).then(|| fen.into()), actions.split_whitespace().map(action).collect::<Option<_>>()?);
        Some((number.parse().ok()?, Played { result, fen, actions }))
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = self
            .actions
            .iter()
            .map(|(action, score)| score.map_or(action.clone(), |score| format!("{action};{score}")));
        write!(f, "{}|{}|{}", self.result, self.fen.as_deref().unwrap_or_default(), words.collect::<Vec<_>>().join(" "))
    }
}

/// The games of one run, by their numbers.
pub type Games = BTreeMap<u64, Played>;

/// The games of all files in a folder. `check` judges what their headings say of the run.
pub fn read_all(folder: &Path, check: &mut dyn FnMut(&str) -> Result<()>) -> Result<Games> {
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

/// A last line without its end is a torn write, and is left out.
pub fn read(text: &str, check: &mut dyn FnMut(&str) -> Result<()>, games: &mut Games) -> Result<()> {
    for (line, number) in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).zip(1..) {
        if number == 1 || line.starts_with("motley-") {
            check(line.strip_prefix(MAGIC).context("it holds no self-play that this motley can read")?.trim())?;
        } else if !line.trim().is_empty() {
            games.extend([Played::read(line).with_context(|| format!("line {number} is no game"))?]);
        }
    }
    Ok(())
}

pub struct Shard {
    file: File,
    /// A file of its own, since on Windows a lock would keep the other shards from reading this one.
    _lock: File,
}

impl Shard {
    pub fn open(path: &Path, terms: &str) -> Result<Shard> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock().ok().context("another run is writing it")?;
        let mut file = File::options().create(true).truncate(false).write(true).open(path)?;
        file.set_len(text_file::whole_lines(&std::fs::read(path)?).len() as u64)?;
        if file.seek(SeekFrom::End(0))? == 0 {
            file.write_all(format!("{MAGIC} {terms}\n").as_bytes())?;
        }
        Ok(Shard { file, _lock: lock })
    }

    pub fn add(&mut self, number: u64, game: &Played) -> Result<()> {
        Ok(self.file.write_all(format!("{number}|{game}\n").as_bytes())?)
    }
}
