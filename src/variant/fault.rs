//! What is wrong in a file of games, and where.

use std::fmt::{self, Write};
use std::sync::Arc;

/// An underlined line is cut to about this many letters.
const WIDEST: usize = 160;

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: Arc<str>,
    pub number: usize,
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    /// Each with the text to underline in it. The first is the one to blame.
    marks: Vec<(Place, String)>,
}

impl Fault {
    pub fn at(place: &Place, underlined: &str, message: impl Into<String>) -> Fault {
        Fault { message: message.into(), marks: Vec::new() }.and(place, underlined)
    }

    /// With a further line that has a part in it.
    pub fn and(mut self, place: &Place, underlined: &str) -> Fault {
        self.marks.push((place.clone(), underlined.into()));
        self
    }

    /// Blames a line of this file, or else the given one, since the built-in games are not the user's to mend.
    pub fn within(mut self, heading: &Place) -> Fault {
        self.marks.sort_by_key(|(place, _)| (place.file != heading.file, std::cmp::Reverse(place.number)));
        if self.marks[0].0.file != heading.file || self.marks[0].0.number < heading.number {
            self.marks.insert(0, (heading.clone(), heading.text.trim().into()));
        }
        self
    }

    /// The number of the line to blame.
    pub fn line(&self) -> usize {
        self.marks[0].0.number
    }

    /// The fault in a line, and beneath it each line that it concerns, underlined.
    pub fn report(&self) -> String {
        let mut report = self.to_string();
        for (place, underlined) in &self.marks {
            let text = place.text.replace(char::is_control, " ");
            let before = text.rfind(underlined.as_str()).map_or(0, |at| text[..at].chars().count());
            let skipped = before.saturating_sub(WIDEST / 2);
            let shown: String = text.chars().skip(skipped).take(WIDEST).collect();
            let is_elsewhere = place.file != self.marks[0].0.file;
            let margin =
                if is_elsewhere { format!("{}, line {}", place.file, place.number) } else { place.number.to_string() };
            let carets = "^".repeat(underlined.chars().count().clamp(1, WIDEST - (before - skipped)));
            let indent = " ".repeat(before - skipped);
            write!(report, "\n  {margin:>4} | {shown}\n  {:>1$} | {indent}{carets}", "", margin.chars().count().max(4))
                .ok();
        }
        report
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (place, _) = &self.marks[0];
        write!(f, "{}:{}: {}", place.file, place.number, self.message)
    }
}

impl std::error::Error for Fault {}

/// A user's text as a message quotes it: short, and on one line.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(100).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("'{start}{}'", if text.chars().nth(100).is_some() { "…" } else { "" })
}
