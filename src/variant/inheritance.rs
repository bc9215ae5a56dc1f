//! Lays a section's lines over its parent's.
//!
//! As in Fairy-Stockfish, an inherited line means the parent's pieces and not their letters. If the section gives one of
//! them a new letter the line follows it, and if it removes one, or gives its letter to another piece, the line loses it.

use super::key::Takes;
use super::spec::Line;

/// A letter of the parent's in lower case, and what it becomes.
type Renaming = (char, Option<char>);

pub fn inherit<'a>(parent: impl Iterator<Item = &'a Line>, mut own: Vec<Line>) -> Vec<Line> {
    let mut lines: Vec<Line> = parent.cloned().collect();
    let renamings: Vec<Renaming> = lines.iter().filter_map(|piece| renaming(piece, &own)).collect();
    if !renamings.is_empty() {
        lines.iter_mut().for_each(|line| line.value = renamed(line, &renamings));
    }
    for line in own.iter_mut().filter(|line| matches!(line.key.takes, Takes::Map(_))) {
        if let Some(old) = lines.iter().find(|old| old.key == line.key) {
            line.value = merged_pairs(&old.value, &line.value);
        }
    }
    lines.retain(|old| !own.iter().any(|new| new.key.overrides(old.key) || takes_letter(new, old)));
    lines.extend(own);
    lines
}

fn takes_letter(new: &Line, old: &Line) -> bool {
    new.piece_letter().is_some() && new.piece_letter() == old.piece_letter()
}

fn renaming(piece: &Line, own: &[Line]) -> Option<Renaming> {
    let letter = |line: &Line| line.piece_letter().map(|letter| letter.to_ascii_lowercase());
    let old = letter(piece)?;
    let new = match own.iter().find(|line| line.key.name == piece.key.name) {
        Some(line) => letter(line),
        None => Some(old).filter(|_| !own.iter().any(|line| takes_letter(line, piece))),
    };
    (new != Some(old)).then_some((old, new))
}

fn renamed(line: &Line, renamings: &[Renaming]) -> String {
    let letter = |letter| renamings.iter().find(|&&(old, _)| old == letter).map_or(Some(letter), |&(_, new)| new);
    let letters = |text: &str| text.chars().filter_map(letter).collect::<String>();
    let items = |separator: &str, renames_values: bool| {
        let item = |item: &str| {
            let (kinds, value) = item.split_once(':')?;
            let value = if renames_values { letters(value) } else { value.into() };
            Some(letters(kinds))
                .filter(|kinds| !kinds.is_empty() && !value.is_empty())
                .map(|kinds| kinds + ":" + &value)
        };
        line.value.split(separator).filter_map(item).collect::<Vec<_>>().join(separator)
    };
    match (line.key.takes, line.key.name) {
        (Takes::Kinds, _) => line.key.normalise(&letters(&line.value)),
        (Takes::Map(_), _) => items(" ", true),
        (_, "pieceSynonyms") => items(" ", false),
        (_, "pieceNames") => items(", ", false),
        _ => line.value.clone(),
    }
}

/// The old pairs, but for those that a new one replaces, and then the new.
fn merged_pairs(old: &str, new: &str) -> String {
    let subject = |pair: &str| pair.split(':').next().map(String::from);
    let is_kept = |pair: &&str| new.split_whitespace().all(|other| subject(other) != subject(pair));
    old.split_whitespace().filter(is_kept).chain(new.split_whitespace()).collect::<Vec<_>>().join(" ")
}
