//! Adds the sections of a user's file to the catalogue.

use super::catalogue::{Catalogue, catalogue};
use super::entry::{Entry, NO_WEIGHTS, Origin};
use super::fault::{Fault, Place};
use super::ini::{self, Section};
use super::spec::Spec;
use crate::board::table_bytes;

const MOST_ARMIES: usize = 8;
const MOST_TABLE_BYTES: usize = 500 << 20;

/// What a file has brought.
#[derive(Default)]
pub struct Loaded {
    pub games: Vec<&'static Entry>,
    /// Each leaves one game out, or concerns none.
    pub faults: Vec<Fault>,
    pub notes: Vec<Fault>,
}

/// Adds the games of a file's text. A section with a fault is left out, and the others load.
pub fn load(file: &str, text: &str) -> Loaded {
    load_into(&mut catalogue(), file, text)
}

/// The same, without letting anyone else find the games.
pub fn load_apart(text: &str) -> Loaded {
    load_into(&mut Catalogue::default(), "games.ini", text)
}

fn load_into(catalogue: &mut Catalogue, file: &str, text: &str) -> Loaded {
    let (sections, faults) = match ini::parse(file, text) {
        Ok(parsed) => parsed,
        Err(refusal) => return Loaded { faults: vec![refusal], ..Loaded::default() },
    };
    let headings: Vec<(String, Place)> =
        sections.iter().map(|section| (section.name.clone(), section.heading.clone())).collect();
    let mut loaded = Loaded { faults, ..Loaded::default() };
    // A file that is loaded again starts from the games that it found the first time.
    let (old, others): (Vec<_>, _) = catalogue.loaded.iter().partition(|game| *game.spec.heading.file == *file);
    catalogue.loaded = others;
    for mut section in sections {
        loaded.notes.append(&mut section.notes);
        let heading = section.heading.clone();
        if !section.faults.is_empty() {
            loaded.faults.extend(section.faults);
            continue;
        }
        match catalogue.read(section, &headings, &loaded.games, &old) {
            Ok(game) => {
                if Entry::built_in().iter().any(|known| known.name == game.name) {
                    let note = format!("note: this replaces the built-in game {}", game.name);
                    loaded.notes.push(Fault::at(&heading, game.name, note));
                }
                loaded.notes.extend(promotion_note(&game.spec).or_else(|| choices_note(&game.spec)));
                catalogue.loaded.retain(|other| other.name != game.name);
                catalogue.loaded.push(game);
                loaded.games.push(game);
            }
            Err(fault) => loaded.faults.push(fault.within(&heading)),
        }
    }
    loaded
}

impl Catalogue {
    /// `headings` are all of the file's, `earlier` its games so far, and `old` those of the last time that it was loaded.
    fn read(
        &mut self,
        section: Section,
        headings: &[(String, Place)],
        earlier: &[&Entry],
        old: &[&'static Entry],
    ) -> Result<&'static Entry, Fault> {
        let Section { name, parent, heading, lines, .. } = section;
        let refuse = |underlined: &str, message: String| Fault::at(&heading, underlined, message);
        let defined_at = |name: &str| headings.iter().find(|(known, _)| known == name).map(|(_, place)| place);
        if let Some(first) = defined_at(&name).filter(|first| first.number < heading.number) {
            return Err(refuse(&name, format!("the file has a game '{name}' already")).and(first, &name));
        }
        for part in parent.iter().flat_map(|parent| parent.split('+')).map(str::trim) {
            let Some(place) = defined_at(part) else { continue };
            if place.number < heading.number && earlier.iter().all(|game| game.name != part) {
                return Err(refuse(part, format!("its parent '{part}' has a fault, so it is left out too")));
            }
            if place.number >= heading.number && self.named(part).is_err() {
                let message = format!(
                    "a parent must come before its child, and no game can descend from itself, so '{part}' cannot be one here"
                );
                return Err(refuse(part, message));
            }
        }
        let find = |parent: &String| self.find(parent).map_err(|why| refuse(parent, why.to_string()));
        let parent = parent.as_ref().map(find).transpose()?;
        if let Some(parent) = parent.filter(|parent| parent.is_boardless()) {
            return Err(refuse(parent.name, format!("{} has no board, and no keys to inherit", parent.name)));
        }
        let spec = Spec::new(heading, parent.map(|parent| &parent.spec), lines);
        if let Some(&same) = old.iter().find(|game| game.name == name && game.spec == spec) {
            return Ok(same);
        }
        if table_bytes() > MOST_TABLE_BYTES {
            let message = "the tables of all pieces may take at most 500 MB, so this game does not fit";
            return Err(Fault::at(&spec.heading, &name, message));
        }
        check_labels(&spec)?;
        let game = Entry::new(&name, spec, Origin::File);
        game.validate().map(|()| &*Box::leak(Box::new(game)))
    }
}

/// The default is Fairy-Stockfish's, and seldom what the inventor of another board means.
fn promotion_note(spec: &Spec) -> Option<Fault> {
    let height = spec.changed("maxRank").filter(|line| line.place.number > spec.heading.number)?;
    let note =
        format!("note: White still promotes on rank 8, unless you add 'promotionRegionWhite = *{}'", height.value);
    let is_unsaid =
        spec.changed("pawn").is_some() && spec.line("promotionRegionWhite").or(spec.line("promotionRank")).is_none();
    (is_unsaid && height.place.file == spec.heading.file).then(|| height.fault(&height.value, note))
}

/// Only the children of chess inherit what a pawn promotes to.
fn choices_note(spec: &Spec) -> Option<Fault> {
    let pawn = spec.changed("pawn").filter(|line| spec.is_own(line))?;
    let is_said = spec
        .rules()
        .any(|line| ["promotionPieceTypes", "promotedPieceType"].iter().any(|key| line.key.name.starts_with(key)));
    (!is_said).then(|| {
        pawn.fault(
            &pawn.value,
            "note: a pawn cannot promote, unless you add a line such as 'promotionPieceTypes = nbrq'",
        )
    })
}

fn check_labels(spec: &Spec) -> Result<(), Fault> {
    let lenders = [spec.changed("weights").filter(|line| line.value != NO_WEIGHTS), spec.changed("takesWeights")];
    let is_built_in = |name: &str| Entry::built_in().iter().any(|game| game.name == name);
    if let Some(line) = lenders.into_iter().flatten().find(|line| !is_built_in(&line.value)) {
        return Err(line.misfit(&line.value));
    }
    if let Some(line) = spec.changed("armies").filter(|line| line.value.matches(',').count() >= MOST_ARMIES) {
        return Err(line.fault(&line.value, format!("a game may have at most {MOST_ARMIES} armies")));
    }
    let is_name = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || " ,-_:".contains(letter));
    match ["aliases", "xboardName", "pieceNames"]
        .into_iter()
        .filter_map(|key| spec.changed(key))
        .find(|line| !is_name(&line.value))
    {
        Some(line) => Err(line.misfit(&line.value)),
        None => Ok(()),
    }
}
