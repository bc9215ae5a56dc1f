//! Takes a move in SAN apart, as people and programs write it.

use super::{Move, PAWN};
use crate::engine::Spot;

const FIGURINES: [(&str, &str); 6] = [("♔♚", "K"), ("♕♛", "Q"), ("♖♜", "R"), ("♗♝", "B"), ("♘♞", "N"), ("♙♟", "P")];

#[derive(Clone, Copy)]
pub struct San {
    pub letter: char,
    pub is_turned: bool,
    pub is_drop: bool,
    /// As much of the origin as is given.
    pub file: Option<usize>,
    pub rank: Option<usize>,
    pub to: Spot,
    /// In lower case.
    pub promotion: Option<char>,
    pub wall: Option<Spot>,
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
        if let Some((bare, wall)) = text.split_once(',') {
            let (wall, "") = Spot::split(wall.trim_start_matches('@'))? else { return None };
            return Some(San { wall: Some(wall), ..San::read(bare)? });
        }
        let text = text.strip_suffix("e.p").or(text.strip_suffix("ep")).unwrap_or(text);
        let is_turned = text.starts_with('+');
        let text = text.replace('*', "@").replace(['x', '×', ':', '-', '=', '/', '(', ')', '+', '#'], "");
        let promotion = text.chars().last().filter(char::is_ascii_alphabetic).map(|sign| sign.to_ascii_lowercase());
        let text = &text[..text.len() - usize::from(promotion.is_some())];
        let (start, target) = text.split_at(text.rfind(|sign: char| sign.is_ascii_lowercase())?);
        let (to, "") = Spot::split(target)? else { return None };

        let letter = start.chars().next().filter(char::is_ascii_uppercase);
        let origin = &start[usize::from(letter.is_some())..];
        let (letter, is_drop) = (letter.unwrap_or(PAWN), origin == "@");
        let san = San { letter, is_turned, is_drop, file: None, rank: None, to, promotion, wall: None };
        if san.is_drop {
            return Some(san);
        }
        let file = origin.bytes().next().filter(u8::is_ascii_lowercase).map(|file| usize::from(file - b'a'));
        let rank = match &origin[usize::from(file.is_some())..] {
            "" => None,
            digits => Some(digits.parse::<usize>().ok()?.checked_sub(1)?),
        };
        // A pawn that leaves its file says where it comes from.
        let implied = (letter == PAWN && !is_turned && rank.is_none()).then_some(to.file);
        Some(San { file: file.or(implied), rank, ..san })
    }

    pub fn may_start_at(self, from: Spot) -> bool {
        self.file.is_none_or(|file| file == from.file) && self.rank.is_none_or(|rank| rank == from.rank)
    }

    pub(super) fn names(self, known: &Move) -> bool {
        self.leads_to(known) && self.promotion == known.promotion && !known.turns_over
    }

    /// Whether it names a move that turns its piece over: as `Se7=+S` or `+Se7=S` do, or without saying so.
    pub(super) fn names_turning(self, known: &Move) -> bool {
        self.leads_to(known)
            && known.turns_over
            && self.promotion.is_none_or(|side| side.eq_ignore_ascii_case(&self.letter))
    }

    fn leads_to(self, known: &Move) -> bool {
        (self.letter, self.is_turned, self.to, self.wall) == (known.letter, known.is_turned, known.to, known.wall)
            && known.from.map_or(self.is_drop, |from| !self.is_drop && self.may_start_at(from))
    }
}
