//! A file of self-play: a heading, then a line for each game. Any such files of one run merge, in any order.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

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

/// The games of all files in a folder, by their numbers. `terms` are what their headings must say.
pub fn read_all(folder: &Path, terms: &str) -> Result<BTreeMap<u64, Played>> {
    let mut games = BTreeMap::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) {
            read(&path, terms, &mut games).with_context(|| format!("cannot use '{}'", path.display()))?;
        }
    }
    Ok(games)
}

/// A last line without its end is a torn write, and is left out.
fn read(path: &Path, terms: &str, games: &mut BTreeMap<u64, Played>) -> Result<()> {
    let text = text_file::read(path)?;
    for (line, number) in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).zip(1..) {
        if number == 1 || line.starts_with("motley-") {
            let theirs = line.strip_prefix(MAGIC).context("it holds no self-play that this motley can read")?.trim();
            ensure!(
                theirs == terms,
                "it is of the run '{theirs}', and this is '{terms}': give the same flags, or another --dir"
            );
        } else if !line.trim().is_empty() {
            games.extend([Played::read(line).with_context(|| format!("line {number} is no game"))?]);
        }
    }
    Ok(())
}

pub struct Shard(File);

impl Shard {
    pub fn open(path: &Path, terms: &str) -> Result<Shard> {
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        file.try_lock().ok().context("another run is writing it")?;
        let whole = std::fs::read(path)?.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        file.set_len(whole as u64)?;
        std::io::Seek::seek(&mut &file, std::io::SeekFrom::End(0))?;
        if whole == 0 {
            (&file).write_all(format!("{MAGIC} {terms}\n").as_bytes())?;
        }
        Ok(Shard(file))
    }

    pub fn add(&mut self, number: u64, game: &Played) -> Result<()> {
        Ok(self.0.write_all(format!("{number}|{game}\n").as_bytes())?)
    }
}
