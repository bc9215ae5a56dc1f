//! One game's place in a PGN file that other programs write to as well.
//!
//! Every writer of ours holds the file's lock while it reads and writes. The file is changed in place and never replaced,
//! since a match keeps it open.

use std::fs::{File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::text_file;

pub struct Slot {
    pub path: PathBuf,
    /// The game as the file last held it, which is all that we may overwrite.
    pub text: Option<String>,
}

impl Slot {
    /// The whole of a file, when nobody is writing to it.
    pub fn read(path: &Path) -> Result<String> {
        let file = File::open(path)?;
        lock(&file, path)?;
        text_file::decode(&text_file::bytes_of(&file)?)
    }

    /// Puts a game in the place of the last one, or at the end if that is no longer there as it was.
    pub fn write(&mut self, game: &str) -> Result<()> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        lock(&file, &self.path)?;
        let old = text_file::bytes_of(&file)?;
        // Our text cannot stand among UTF-16, so such a file becomes UTF-8.
        let mut new = if old.contains(&0) { text_file::decode(&old)?.into_bytes() } else { old.clone() };
        let game = game.trim_end();
        if let Some(place) = self.find(&new) {
            new.splice(place, game.bytes());
        } else {
            if self.text.is_some() {
                log::warn!("another program changed the game in '{}', so ours goes after it", self.path.display());
            }
            let line_ends = new.iter().rev().filter(|&&byte| byte != b'\r').take_while(|&&byte| byte == b'\n').count();
            let gap = if new.is_empty() { 0 } else { 2_usize.saturating_sub(line_ends) };
            new.extend(["\n".repeat(gap).as_str(), game, "\n\n"].concat().bytes());
        }
        overwrite(&mut file, &old, &new)?;
        self.text = Some(game.into());
        Ok(())
    }

    fn find(&self, bytes: &[u8]) -> Option<Range<usize>> {
        let text = self.text.as_ref()?;
        [text.clone(), text.replace('\n', "\r\n")].into_iter().find_map(|text| {
            let start = bytes.windows(text.len()).rposition(|window| window == text.as_bytes())?;
            Some(start..start + text.len())
        })
    }
}

fn lock(file: &File, path: &Path) -> std::io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            log::warn!("waiting for another program to finish with '{}'", path.display());
            file.lock()
        }
        result => Ok(result?),
    }
}

/// The file grows first, so that a full disk is met before anything is overwritten.
fn overwrite(file: &mut File, old: &[u8], new: &[u8]) -> std::io::Result<()> {
    let shared = old.len().min(new.len());
    let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    file.write_all(&new[shared..]).inspect_err(|_| _ = file.set_len(old.len() as u64))?;
    file.seek(SeekFrom::Start(same as u64))?;
    file.write_all(&new[same..shared])?;
    file.set_len(new.len() as u64)?;
    file.sync_data()
}
