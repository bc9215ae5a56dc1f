//! Takes a move in SAN apart, as people and programs write it.

use super::{Move, PAWN};
use crate::engine::Spot;

const FIGURINES: [(&str, &str); 6] = [("♔♚", "K"), ("♕♛", "Q"), ("♖♜", "R"), ("♗♝", "B"), ("♘♞", "N"), ("♙♟", "P")];

#[derive(Clone, Copy)]
pub struct San {
    pub letter: char,
    pub is_drop: bool,
    /// As much of the origin as is given.
    pub file: Option<usize>,
    pub rank: Option<usize>,
    pub to: Spot,
    /// In lower case.
    pub promotion: Option<char>,
}

/// An action with letters for its figurines, and without the signs of check and of praise that may follow it.
pub fn without_ornament(text: &str) -> String {
    let plain = |sign: char| match FIGURINES.iter().find(|(figurines, _)| figurines.contains(sign)) {
        Some(&(_, letter)) => letter.into(),
        None if "–—‑".contains(sign) => "-".into(),
        None => sign.to_string(),
    };
    let text: String = text.chars().map(plain).collect();
    let bare = text.trim_end_matches(|sign: char| !sign.is_alphanumeric());
    // A question mark by itself or after a colon is a secret.
    if bare.is_empty() || text[bare.len()..].starts_with(':') { text } else { bare.into() }
}

impl San {
    pub fn read(text: &str) -> Option<San> {
        let text = text.strip_suffix("e.p").or(text.strip_suffix("ep")).unwrap_or(text);
        let text = text.replace(['x', '×', ':', '-', '=', '/', '(', ')', '+', '#'], "");
        let promotion = text.chars().last().filter(char::is_ascii_alphabetic).map(|sign| sign.to_ascii_lowercase());
        let text = &text[..text.len() - usize::from(promotion.is_some())];
        let (start, target) = text.split_at(text.rfind(|sign: char| sign.is_ascii_lowercase())?);
        let (to, "") = Spot::split(target)? else { return None };

        let letter = start.chars().next().filter(char::is_ascii_uppercase);
        let origin = &start[usize::from(letter.is_some())..];
        let san = San { letter: letter.unwrap_or(PAWN), is_drop: origin == "@", file: None, rank: None, to, promotion };
        if san.is_drop {
            return Some(san);
        }
        let file = origin.bytes().next().filter(u8::is_ascii_lowercase).map(|file| usize::from(file - b'a'));
        let rank = match &origin[usize::from(file.is_some())..] {
            "" => None,
            digits => Some(digits.parse::<usize>().ok()?.checked_sub(1)?),
        };
        // A pawn that leaves its file says where it comes from.
        let implied = (san.letter == PAWN && rank.is_none()).then_some(to.file);
        Some(San { file: file.or(implied), rank, ..san })
    }

    pub fn may_start_at(self, from: Spot) -> bool {
        self.file.is_none_or(|file| file == from.file) && self.rank.is_none_or(|rank| rank == from.rank)
    }

    pub(super) fn names(self, known: &Move) -> bool {
        (self.letter, self.to, self.promotion) == (known.letter, known.to, known.promotion)
            && known.from.map_or(self.is_drop, |from| !self.is_drop && self.may_start_at(from))
    }
}
