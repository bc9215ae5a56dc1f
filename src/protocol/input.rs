//! Cuts the input into lines, each with single spaces between its words.

use std::io::{BufRead, Read};

use super::desk::Event;

/// Room for the longest game, with a view after each move.
pub const LONGEST_LINE: usize = 16 << 20;

/// An event for each line that is not blank, and one for the end.
pub fn events(mut input: impl BufRead) -> impl Iterator<Item = Event> {
    let lines = std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        input.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
        let text = String::from_utf8_lossy(&bytes);
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let first = words.next().unwrap_or_default();
        Some(if bytes.len() == LONGEST_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok();
            Event::Overlong(first.chars().take(20).collect())
        } else {
            Event::Line(words.fold(first.into(), |line, word| line + " " + word))
        })
    });
    lines.filter(|event| !matches!(event, Event::Line(line) if line.is_empty())).chain([Event::EndOfInput])
}
