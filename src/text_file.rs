//! Reads a text file however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

/// No book or suite comes near this, and a device that never ends stops here.
const LARGEST: u64 = 1 << 29;

pub fn read(path: &Path) -> Result<String> {
    decode(&bytes_of(&File::open(path)?)?)
}

pub fn bytes_of(file: &File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let refusal = || format!("it is larger than {} MB", LARGEST >> 20);
    ensure!(file.metadata()?.len() <= LARGEST, refusal());
    file.take(LARGEST + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST, refusal());
    Ok(bytes)
}

/// Moves and positions are ASCII, so only names and comments can hold a byte that is not UTF-8. It becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!text.contains("\0\0\0"), "it is not text");
    // Unmarked UTF-16 leaves NULs, joined files have a byte-order mark in the middle, and old ones end in Ctrl-Z.
    Ok(text.replace(['\0', '\u{feff}', '\u{1a}'], "").replace("\r\n", "\n").replace('\r', "\n"))
}
