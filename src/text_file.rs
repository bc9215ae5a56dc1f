//! Reads a text file however it was saved: in UTF-8, UTF-16 or Latin-1, with any line ends.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// No book or suite comes near this, and a device that never ends stops here.
const LARGEST: u64 = 1 << 29;

pub fn read(path: &Path) -> Result<String> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    let refusal = || format!("it is larger than {} MB", LARGEST >> 20);
    ensure!(file.metadata()?.len() <= LARGEST, refusal());
    file.take(LARGEST + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST, refusal());
    decode(bytes)
}

pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let wide = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty()).context("it starts as UTF-16, but is damaged")
    };
    let text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => wide(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => wide(u16::from_be_bytes)?,
        _ => {
            String::from_utf8(bytes).unwrap_or_else(|fault| fault.as_bytes().iter().copied().map(char::from).collect())
        }
    };
    // Files that were joined have a byte-order mark in the middle, and old ones end in Ctrl-Z.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "");
    ensure!(!text.contains('\0'), "it is not text");
    Ok(text)
}
