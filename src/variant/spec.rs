//! The keys of one game, each with its line, after inheritance.

use std::fmt;

use super::fault::{Fault, Place, quoted};
use super::inheritance;
use super::key::{Key, Takes};
use crate::board::hash::scramble;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub key: &'static Key,
    pub value: String,
    pub place: Place,
}

impl Line {
    pub fn fault(&self, underlined: &str, message: impl Into<String>) -> Fault {
        Fault::at(&self.place, underlined, message)
    }

    /// For a part of the value that is not of the sort that the key takes.
    pub fn misfit(&self, part: &str) -> Fault {
        self.fault(
            part,
            format!("{} does not fit {}, which takes {}", quoted(part), self.key.name, self.key.takes.describe()),
        )
    }

    pub fn contradicts(&self, other: &Line, reason: &str) -> Fault {
        let message =
            format!("{} does not go with {}: {reason}", quoted(&self.to_string()), quoted(&other.to_string()));
        self.fault(self.place.text.trim(), message).and(&other.place, other.place.text.trim())
    }

    /// The letter of the piece that it defines, in upper case.
    pub fn piece_letter(&self) -> Option<char> {
        let first = self.value.chars().next().filter(char::is_ascii_alphabetic);
        first.filter(|_| self.key.takes == Takes::Piece).map(|letter| letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.key.name, self.value)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub heading: Place,
    /// In the order of [`Key::all`], whatever their order in the file.
    lines: Vec<Line>,
}

impl Spec {
    /// The parent's rules with these lines over them.
    pub fn new(heading: Place, parent: Option<&Spec>, own: Vec<Line>) -> Spec {
        let mut lines = inheritance::inherit(parent.iter().flat_map(|parent| parent.rules()), own);
        lines.sort_by_key(|line| line.key.rank());
        Spec { heading, lines }
    }

    /// Whether a line stands in this game's own section.
    pub fn is_own(&self, line: &Line) -> bool {
        line.place.file == self.heading.file && line.place.number > self.heading.number
    }

    /// The lines that are no labels.
    pub fn rules(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| !line.key.is_label)
    }

    pub fn line(&self, name: &str) -> Option<&Line> {
        debug_assert!(Key::find(name).is_some(), "{name} is no key");
        self.lines.iter().find(|line| line.key.name == name)
    }

    /// A key's line, unless it only repeats the default.
    pub fn changed(&self, name: &str) -> Option<&Line> {
        self.line(name).filter(|line| line.value != line.key.default)
    }

    /// A key's line or, for a key at its default, one that stands at the heading.
    pub fn line_or_default(&self, name: &str) -> Line {
        self.line(name).cloned().unwrap_or_else(|| {
            let key = Key::find(name).expect("only known keys are asked for");
            Line { key, value: key.default.into(), place: self.heading.clone() }
        })
    }

    pub fn value(&self, name: &str) -> &str {
        self.line(name).map_or_else(|| Key::find(name).map_or("", |key| key.default), |line| &line.value)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.value(name) == "true"
    }

    /// The parser has checked it.
    pub fn number(&self, name: &str) -> u32 {
        self.value(name).parse().unwrap_or_default()
    }

    /// The lines that would turn `base` into this game.
    pub fn differences(&self, base: &Spec) -> Vec<Line> {
        let is_piece = |line: &Line| line.key.takes == Takes::Piece;
        let mut lines = self.changes_to(base, &is_piece);
        // New pieces change what the other lines mean, so these are compared with what would be inherited.
        let repieced = Spec::new(self.heading.clone(), Some(base), lines.clone());
        lines.extend(self.changes_to(&repieced, &|line| !is_piece(line)));
        lines.sort_by_key(|line| line.key.rank());
        lines
    }

    fn changes_to(&self, base: &Spec, is_wanted: &dyn Fn(&Line) -> bool) -> Vec<Line> {
        let changed = self.rules().filter(|line| line.value != base.value(line.key.name)).cloned();
        let dropped = base.rules().filter(|line| self.line(line.key.name).is_none() && line.value != line.key.default);
        changed.chain(dropped.map(|line| self.line_or_default(line.key.name))).filter(is_wanted).collect()
    }

    /// Tells these rules from any others, whatever the game is called and however its file is laid out.
    pub fn fingerprint(&self) -> String {
        let lines = self.rules().chain(self.line("boardless")).filter(|line| line.value != line.key.default);
        let mut texts: Vec<String> = lines.map(Line::to_string).collect();
        texts.sort();
        let sum = texts.join("\n").bytes().fold(0, |sum, byte| scramble(sum ^ u64::from(byte)));
        format!("{:012x}", sum >> 16)
    }
}
