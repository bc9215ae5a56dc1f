//! The network's examples, in about 30 bytes each, in a scratch file that is read a little at a time.
//!
//! An example is six bytes of its [`Label`], then the gaps between its inputs as the mover sees them, then a zero.

use std::fs::File;
use std::io::{Read, Result, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use rand::prelude::*;

use crate::eval::nnue::{MOST_INPUTS, stage};
use crate::train::examples::Example;

const LABEL_BYTES: usize = 6;
/// This much of a gap, with more of it to follow.
const LONG_GAP: u8 = u8::MAX;
/// The file is read in chunks of about twenty games, and so many chunks are shuffled together.
const CHUNK_BYTES: usize = 1 << 16;
const CHUNKS_AT_ONCE: usize = 256;

/// All of an example but its inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    /// The share of the points that the mover should expect.
    pub target: f32,
    /// What the linear weights make of it, in centipawns.
    pub linear: f32,
    /// The share of a lead that is real.
    pub real: f32,
    pub stage: usize,
}

/// For each input of the mover's, the other side's for the same bit: if they mirror alike, and if they do not.
pub struct Counterparts([Vec<Option<u16>>; 2]);

impl Default for Counterparts {
    fn default() -> Counterparts {
        Counterparts([vec![None; MOST_INPUTS], vec![None; MOST_INPUTS]])
    }
}

impl Counterparts {
    /// Adds an example to `bytes`, and notes what is needed to unpack it.
    pub fn pack(&mut self, Example { sample, target }: &Example, linear: f32, bytes: &mut Vec<u8>) {
        bytes.extend(((target * f32::from(u16::MAX)).round() as u16).to_le_bytes());
        bytes.extend((linear.round() as i16).to_le_bytes());
        bytes.extend([
            (sample.real * 100.0).round() as u8,
            2 * stage(sample.middle) as u8 + u8::from(sample.is_crossed),
        ]);
        let mut inputs = sample.inputs.to_vec();
        inputs.sort_unstable();
        let mut passed = 0;
        for [ours, theirs] in inputs {
            self.0[usize::from(sample.is_crossed)][usize::from(ours)] = Some(theirs);
            let skipped = ours - passed;
            let longest = u16::from(LONG_GAP - 1);
            bytes.extend(std::iter::repeat_n(LONG_GAP, usize::from(skipped / longest)));
            bytes.push(1 + (skipped % longest) as u8);
            passed = ours + 1;
        }
        bytes.push(0);
    }

    /// Reads the example that `bytes` start with, and hands over each bit's input for the mover and for the other side.
    #[inline(always)]
    pub fn unpack(&self, bytes: &[u8], mut visit: impl FnMut([usize; 2])) -> Label {
        let (&[target @ .., linear_low, linear_high, real, flags], gaps) =
            bytes.split_first_chunk::<LABEL_BYTES>().expect("examples are whole");
        let counterparts = &self.0[usize::from(flags % 2)];
        let mut passed = 0;
        for &gap in gaps.iter().take_while(|&&gap| gap != 0) {
            if gap == LONG_GAP {
                passed += usize::from(LONG_GAP - 1);
            } else {
                passed += usize::from(gap);
                visit([passed - 1, counterparts[passed - 1].expect("it was noted in packing").into()]);
            }
        }
        Label {
            target: f32::from(u16::from_le_bytes(target)) / f32::from(u16::MAX),
            linear: i16::from_le_bytes([linear_low, linear_high]).into(),
            real: f32::from(real) / 100.0,
            stage: usize::from(flags / 2),
        }
    }

    /// The inputs of all examples, with repeats.
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        let pairs = self.0.iter().flat_map(|counterparts| counterparts.iter().enumerate());
        pairs.filter_map(|(ours, theirs)| theirs.map(|theirs| [ours, theirs.into()])).flatten()
    }
}

/// The examples that lie end to end in `bytes`.
pub fn split(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut examples = Vec::new();
    while let Some(gaps) = bytes.iter().skip(LABEL_BYTES).position(|&byte| byte == 0) {
        examples.extend(bytes.split_off(..LABEL_BYTES + gaps + 1));
    }
    examples
}

/// The file goes when this does.
pub struct ExampleFile {
    path: PathBuf,
    file: File,
    chunks: Vec<Range<u64>>,
    /// The examples that do not yet fill a chunk.
    unwritten: Vec<u8>,
    pub count: usize,
}

impl ExampleFile {
    pub fn create(path: PathBuf) -> Result<ExampleFile> {
        let file = File::options().read(true).append(true).create(true).open(&path)?;
        file.try_lock()?;
        file.set_len(0)?;
        Ok(ExampleFile { path, file, chunks: Vec::new(), unwritten: Vec::new(), count: 0 })
    }

    pub fn add(&mut self, example: &[u8]) -> Result<()> {
        self.count += 1;
        self.unwritten.extend(example);
        if self.unwritten.len() >= CHUNK_BYTES {
            let start = self.chunks.last().map_or(0, |chunk| chunk.end);
            self.chunks.push(start..start + self.unwritten.len() as u64);
            self.file.write_all(&std::mem::take(&mut self.unwritten))?;
        }
        Ok(())
    }

    /// Hands over every example once, in a random order, some hundred thousands at a time.
    pub fn shuffled(&mut self, rng: &mut StdRng, visit: &mut dyn FnMut(&[&[u8]])) -> Result<()> {
        self.chunks.shuffle(rng);
        let windows = self.chunks.len().div_ceil(CHUNKS_AT_ONCE).max(1);
        let mut bytes = self.unwritten.clone();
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
    use crate::board::Colour;
    use crate::eval::Sample;

    #[test]
    fn an_example_comes_back_whole_whatever_its_gaps() {
        let inputs = [[0, 1], [254, 9], [508, 8], [764, 7], [765, 6], [9000, 5]];
        let sample = Sample {
            side: Colour::White,
            amounts: Box::new([]),
            inputs: inputs.into_iter().rev().collect(),
            is_crossed: true,
            middle: 256,
            real: 0.2,
        };
        let (mut counterparts, mut bytes) = (Counterparts::default(), Vec::new());
        counterparts.pack(&Example { sample, target: 0.0 }, -256.0, &mut bytes);
        let mut found = Vec::new();
        let label = counterparts.unpack(&bytes, |pair| found.push(pair.map(|input| input as u16)));
        assert_eq!((label, &found[..]), (Label { target: 0.0, linear: -256.0, real: 0.2, stage: 3 }, &inputs[..]));
        assert_eq!(split(&bytes.repeat(2)), [&bytes, &bytes]);
    }

    #[test]
    fn a_pass_over_a_file_of_several_windows_shows_each_example_once() {
        let path = std::env::temp_dir().join(format!("motley-{}.examples", std::process::id()));
        let mut file = ExampleFile::create(path.clone()).unwrap();
        let count = (CHUNK_BYTES * CHUNKS_AT_ONCE / 1000) as u32;
        for number in 0..count {
            file.add(&[&number.to_le_bytes()[..], &[1; 1100], &[0]].concat()).unwrap();
        }
        let (mut seen, mut windows) = (Vec::new(), 0);
        file.shuffled(&mut StdRng::seed_from_u64(1), &mut |examples| {
            seen.extend(examples.iter().map(|example| u32::from_le_bytes(*example.first_chunk().unwrap())));
            windows += 1;
        })
        .unwrap();
        assert!(windows == 2 && !seen.is_sorted());
        seen.sort();
        assert_eq!(seen, Vec::from_iter(0..count));
        drop(file);
        assert!(!path.exists());
    }
}
