//! A scratch file of [packed](super::packed) examples, which is read a little at a time.

use std::fs::File;
use std::io::{Read, Result, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use rand::prelude::*;

use super::packed::split;

const CHUNK_BYTES: usize = 1 << 16;
/// So many chunks are filled by turns, which parts the positions of one game. As many are shuffled together.
const CHUNKS_AT_ONCE: usize = 256;

/// The file goes when this does.
pub struct ExampleFile {
    path: PathBuf,
    file: File,
    length: u64,
    chunks: Vec<Range<u64>>,
    unwritten: Vec<Vec<u8>>,
    pub count: usize,
}

impl ExampleFile {
    pub fn create(path: PathBuf) -> Result<ExampleFile> {
        let file = File::options().read(true).append(true).create(true).open(&path)?;
        file.try_lock()?;
        file.set_len(0)?;
        let unwritten = vec![Vec::new(); CHUNKS_AT_ONCE];
        Ok(ExampleFile { path, file, length: 0, chunks: Vec::new(), unwritten, count: 0 })
    }

    pub fn add(&mut self, example: &[u8]) -> Result<()> {
        let turn = self.count % CHUNKS_AT_ONCE;
        self.count += 1;
        self.unwritten[turn].extend(example);
        if self.unwritten[turn].len() >= CHUNK_BYTES { self.write(turn) } else { Ok(()) }
    }

    fn write(&mut self, turn: usize) -> Result<()> {
        let chunk = std::mem::take(&mut self.unwritten[turn]);
        if !chunk.is_empty() {
            self.chunks.push(self.length..self.length + chunk.len() as u64);
            self.length += chunk.len() as u64;
        }
        self.file.write_all(&chunk)
    }

    /// Hands over every example once, in a random order, about a hundred thousand at a time.
    pub fn shuffled(&mut self, rng: &mut StdRng, visit: &mut dyn FnMut(&[&[u8]])) -> Result<()> {
        (0..CHUNKS_AT_ONCE).try_for_each(|turn| self.write(turn))?;
        self.chunks.shuffle(rng);
        let windows = self.chunks.len().div_ceil(CHUNKS_AT_ONCE);
        let mut bytes = Vec::new();
        for window in 0..windows {
            for chunk in self.chunks.iter().skip(window).step_by(windows) {
                self.file.seek(SeekFrom::Start(chunk.start))?;
                (&self.file).take(chunk.end - chunk.start).read_to_end(&mut bytes)?;
            }
            let mut examples = split(&bytes);
            examples.shuffle(rng);
            visit(&examples);
            bytes.clear();
        }
        Ok(())
    }
}

impl Drop for ExampleFile {
    fn drop(&mut self) {
        std::fs::remove_file(&self.path).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_over_a_file_of_several_windows_shows_each_example_once() {
        let path = std::env::temp_dir().join(format!("motley-{}.examples", std::process::id()));
        let mut file = ExampleFile::create(path.clone()).unwrap();
        let count = (CHUNK_BYTES * CHUNKS_AT_ONCE / 1000) as u32;
        for number in 0..count {
            file.add(&[&1106_u16.to_le_bytes()[..], &[1; 1100], &number.to_le_bytes()].concat()).unwrap();
        }
        for _ in 0..2 {
            let (mut seen, mut windows) = (Vec::new(), 0);
            file.shuffled(&mut StdRng::seed_from_u64(1), &mut |examples| {
                seen.extend(examples.iter().map(|example| u32::from_le_bytes(*example.last_chunk().unwrap())));
                windows += 1;
            })
            .unwrap();
            assert!(windows == 2 && !seen.is_sorted());
            seen.sort();
            assert_eq!(seen, Vec::from_iter(0..count));
        }
        drop(file);
        assert!(!path.exists());
    }
}
