//! A file that grows by whole records: a match's games, self-play, or a served game's events.
//!
//! A writer holds the file's lock for one record at a time, so several may share the file. An incomplete record that
//! is found under the lock was therefore torn by a crash, and is cut off.

use std::fs::{File, OpenOptions};
use std::io::{Read, Result, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// So many bytes before the known end show whether another program has rewritten the file.
const TAIL_BYTES: usize = 1024;

/// Takes bytes that start at a record, and returns them without a torn last record.
pub type WholeRecords = fn(&[u8]) -> &[u8];

pub fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}

pub struct AppendLog {
    path: PathBuf,
    options: OpenOptions,
    whole_records: WholeRecords,
    /// The length and the last bytes of the file when it was last locked.
    length: u64,
    tail: Vec<u8>,
}

/// The log while its file is locked.
pub struct LockedLog<'a> {
    log: &'a mut AppendLog,
    file: File,
    /// What others have added since the last lock: the whole file at first, and after a rewrite.
    pub unseen: Vec<u8>,
}

impl AppendLog {
    /// With `creates`, a missing file is made when it is locked.
    pub fn new(path: &Path, creates: bool, whole_records: WholeRecords) -> AppendLog {
        let mut options = File::options();
        options.read(true).write(true).create(creates);
        AppendLog { path: path.into(), options, whole_records, length: 0, tail: Vec::new() }
    }

    /// Waits for the lock, and cuts off a torn record. The file is opened anew, in case it was replaced.
    pub fn lock(&mut self) -> Result<LockedLog<'_>> {
        let mut file = self.options.open(&self.path)?;
        file.lock()?;
        let mut unseen = read_from(&mut file, self.length - self.tail.len() as u64)?;
        if unseen.starts_with(&self.tail) {
            unseen.drain(..self.tail.len());
        } else {
            unseen = read_from(&mut file, 0)?;
            self.length = 0;
            self.tail.clear();
        }
        let whole = (self.whole_records)(&unseen).len();
        if whole < unseen.len() {
            log::warn!("'{}' ended in an incomplete record, which is cut off", self.path.display());
            file.set_len(self.length + whole as u64)?;
            unseen.truncate(whole);
        }
        self.advance(&unseen);
        Ok(LockedLog { log: self, file, unseen })
    }

    fn advance(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        self.tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }
}

impl LockedLog<'_> {
    /// The last bytes of the file.
    pub fn tail(&self) -> &[u8] {
        &self.log.tail
    }

    /// Returns once the record is on disk. After an error, the file is as it was.
    pub fn append(self, record: &str) -> Result<()> {
        let LockedLog { log, mut file, .. } = self;
        let end = file.seek(SeekFrom::End(0))?;
        if let Err(error) = file.write_all(record.as_bytes()).and_then(|()| file.sync_data()) {
            return file.set_len(end).and(Err(error));
        }
        log.advance(record.as_bytes());
        Ok(())
    }
}

fn read_from(file: &mut File, offset: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writers_see_each_others_records_and_mend_a_torn_one() {
        let path = std::env::temp_dir().join(format!("motley-append-log-{}", std::process::id()));
        std::fs::write(&path, "old\nto").unwrap();
        let [mut one, mut other] = [(); 2].map(|()| AppendLog::new(&path, false, whole_lines));
        let append = |log: &mut AppendLog, record| {
            let locked = log.lock().unwrap();
            assert!(File::open(&path).unwrap().try_lock().is_err());
            let unseen = String::from_utf8(locked.unseen.clone()).unwrap();
            locked.append(record).unwrap();
            unseen
        };
        assert_eq!(append(&mut one, "a\n"), "old\n");
        assert_eq!(append(&mut other, "b\n"), "old\na\n");
        assert_eq!(append(&mut one, "c\n"), "b\n");
        std::fs::write(&path, "new\na\nb\nc\n").unwrap();
        assert_eq!(append(&mut one, "d\n"), "new\na\nb\nc\n");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "new\na\nb\nc\nd\n");
        std::fs::remove_file(&path).unwrap();
        assert!(one.lock().is_err());
    }
}
