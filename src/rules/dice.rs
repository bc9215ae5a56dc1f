//! Dice whose six faces name the chessmen, from the pawn up to the king.

use crate::board::Kind;

pub const KIND_NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

pub fn face(kind: Kind) -> char {
    char::from(b'1' + kind.0)
}

pub fn kind_of(face: char) -> Option<Kind> {
    ('1'..='6').contains(&face).then(|| Kind(face as u8 - b'1'))
}

/// A face and what it names, as in "2 (knight)".
pub fn describe(kind: Kind) -> String {
    format!("{} ({})", face(kind), KIND_NAMES[kind.index()])
}
