//! Splits the text of a file into sections of keys.

use std::sync::Arc;

use super::fault::{Fault, Place, quoted};
use super::key::{Key, Takes};
use super::spec::Line;

pub const MOST_BYTES: usize = 1 << 20;
pub const MOST_SECTIONS: usize = 500;
const LONGEST_NAME: usize = 40;
const LONGEST_VALUE: usize = 2000;
/// After so many, the file is taken to be no file of games.
const MOST_FAULTS: usize = 200;

pub struct Section {
    /// In lower case.
    pub name: String,
    pub parent: Option<String>,
    pub heading: Place,
    pub lines: Vec<Line>,
    /// A section with any is left out.
    pub faults: Vec<Fault>,
    pub notes: Vec<Fault>,
}

/// The sections, and the faults that belong to none. Past a limit the whole file is refused.
pub fn parse(file: &str, text: &str) -> Result<(Vec<Section>, Vec<Fault>), Fault> {
    let file: Arc<str> = file.into();
    let place = |number, text: &str| Place { file: file.clone(), number, text: text.into() };
    if text.len() > MOST_BYTES {
        return Err(Fault::at(&place(1, ""), "", "a file of games may have at most 1 MB"));
    }
    let mut sections: Vec<Section> = Vec::new();
    let mut strays = Vec::new();
    let mut faults = 0;
    for (text, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let content = text.trim();
        if content.is_empty() || content.starts_with(['#', ';']) {
            continue;
        }
        let place = place(number, text);
        match sections.last_mut() {
            _ if content.starts_with('[') => sections.push(read_heading(&place, content)),
            Some(section) => {
                let line = read_line(&place, content).map(|line| section.add(line));
                faults += usize::from(line.is_err());
                section.faults.extend(line.err());
            }
            None => strays.push(Fault::at(&place, content, "this comes before any heading such as [mygame:chess]")),
        }
        if sections.len() > MOST_SECTIONS {
            return Err(Fault::at(&place, content, format!("a file may have at most {MOST_SECTIONS} sections")));
        }
        if strays.len() > MOST_FAULTS || faults > 20 * MOST_FAULTS {
            return Err(Fault::at(&place, content, "with so many faults up to here, this is no file of games"));
        }
    }
    Ok((sections, strays))
}

impl Section {
    /// As in Fairy-Stockfish, the later of two values counts.
    fn add(&mut self, line: Line) {
        if let Some(index) = self.lines.iter().position(|earlier| earlier.key == line.key) {
            let earlier = self.lines.remove(index);
            let note = format!("note: {} is set twice, and this later value counts", line.key.name);
            let note = line.fault(&line.value, note).and(&earlier.place, &earlier.value);
            self.notes.extend((earlier.value != line.value && self.notes.len() < MOST_FAULTS).then_some(note));
        }
        self.lines.push(line);
    }
}

fn read_heading(place: &Place, content: &str) -> Section {
    let inner = without_comment(content).strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let names = inner.unwrap_or(content).trim_matches(['[', ']']);
    let (name, parent) = names.split_once(':').map_or((names, None), |(name, parent)| (name, Some(parent)));
    let name = name.trim();
    let is_fit = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    let fault = if inner.is_none() {
        Some(Fault::at(place, content, "a heading is [name] or [name:parent], alone on its line"))
    } else if !name.starts_with(|letter: char| letter.is_ascii_alphanumeric()) || !name.chars().all(is_fit) {
        Some(Fault::at(place, name, format!("{} is no name for a game: use a to z, digits and -", quoted(name))))
    } else {
        let message = format!("a game's name may have at most {LONGEST_NAME} letters");
        (name.len() > LONGEST_NAME).then(|| Fault::at(place, name, message))
    };
    Section {
        name: name.to_lowercase(),
        parent: parent.map(|parent| parent.trim().to_lowercase()),
        heading: place.clone(),
        lines: Vec::new(),
        faults: fault.into_iter().collect(),
        notes: Vec::new(),
    }
}

fn read_line(place: &Place, content: &str) -> Result<Line, Fault> {
    let (name, value) = content.split_once('=').ok_or_else(|| Fault::at(place, content, "a line is key = value"))?;
    let name = name.trim();
    let unknown = || format!("there is no key {}: the nearest is '{}'", quoted(name), Key::nearest(name));
    let key = Key::find(name).ok_or_else(|| Fault::at(place, name, unknown()))?;
    if value.len() > LONGEST_VALUE {
        return Err(Fault::at(place, name, format!("a value may have at most {LONGEST_VALUE} letters")));
    }
    // In a sentence, the signs of a comment are only signs.
    let value = if key.takes == Takes::Form("any text") { value } else { without_comment(value) };
    let value = value.trim().strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value);
    let line = Line { key, value: key.normalise(value), place: place.clone() };
    let is_fit = match key.takes {
        Takes::Flag => ["true", "false"].contains(&line.value.as_str()),
        Takes::Number(least, most) => line.value.parse().is_ok_and(|number| (least..=most).contains(&number)),
        Takes::OneOf(words) => words.contains(&line.value.as_str()),
        _ => true,
    };
    if is_fit { Ok(line) } else { Err(line.misfit(value.trim())) }
}

fn without_comment(text: &str) -> &str {
    text.split(['#', ';']).next().unwrap_or(text).trim()
}
