//! Cuts the input into lines.

use std::io::{self, BufRead, BufReader, Read};

use super::session::Event;

/// Room for the longest game, with a view after each move.
pub const LONGEST_LINE: usize = 16 << 20;

/// Turns every carriage return into a line feed, since UCI lets either end a line.
struct LineFeeds<R>(R);

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        buffer[..length].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(length)
    }
}

/// An event for each line that is not blank, and one for the end.
pub fn events(input: impl Read) -> impl Iterator<Item = Event> {
    let mut input = BufReader::new(LineFeeds(input));
    let lines = std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        Some(if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok();
            Event::Overlong(line.chars().take_while(|sign| !sign.is_whitespace()).take(20).collect())
        } else {
            Event::Line(line.into())
        })
    });
    lines.filter(|event| !matches!(event, Event::Line(line) if line.is_empty())).chain([Event::EndOfInput])
}

/// A text's first word, and the rest from its next word on.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A text's words, each with all that follows it.
pub fn words_with_rest(text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::successors(Some(split_word(text)), |&(_, rest)| (!rest.is_empty()).then(|| split_word(rest)))
}

pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
