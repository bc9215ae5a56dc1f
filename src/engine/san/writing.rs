//! Names a move in SAN, as briefly as the other legal moves allow.

use super::{Move, PAWN};
use crate::engine::{Scene, Spot};

impl Move {
    /// Without the sign of check.
    pub(super) fn name(&self, all: &[Move], before: &Scene, after: &Scene) -> String {
        let wall = self.wall.map_or(String::new(), |wall| format!(",{wall}"));
        let sign = if self.is_turned { "+" } else { "" };
        let Some(from) = self.from else { return format!("{sign}{}@{}{wall}", self.letter, self.to) };
        if self.is_pass() {
            return format!("pass{wall}");
        }
        let newcomer = self.promotion.map(|letter| letter.to_ascii_uppercase());
        let gates = newcomer.is_some() && from != self.to && from.cell(after).piece.is_some();
        let men = |scene: &Scene| scene.rows.iter().flatten().filter(|cell| cell.piece.is_some()).count();
        let captures = men(after) < men(before) + usize::from(gates);

        let letter = if self.is_pawn() { String::new() } else { self.letter.into() };
        let change = match newcomer {
            Some(newcomer) => format!("{}{newcomer}", if gates { '/' } else { '=' }),
            None if self.turns_over => format!("={}{}", if self.is_turned { "" } else { "+" }, self.letter),
            None => String::new(),
        };
        let (origin, cross) = (self.origin(from, all, captures), if captures { "x" } else { "" });
        format!("{sign}{letter}{origin}{cross}{}{change}{wall}", self.to)
    }

    /// As much of where the piece comes from as tells it from its like.
    fn origin(&self, from: Spot, all: &[Move], captures: bool) -> String {
        let is_rival =
            |other: &&Move| (other.letter, other.is_turned, other.to) == (self.letter, self.is_turned, self.to);
        let rivals: Vec<Spot> =
            all.iter().filter(is_rival).filter_map(|other| other.from).filter(|&other| other != from).collect();
        let (square, keeps_file) = (from.to_string(), from.file == self.to.file);
        let shares_file = rivals.iter().any(|other| other.file == from.file);
        match () {
            () if rivals.is_empty() && (!self.is_pawn() || keeps_file) => "",
            () if self.is_pawn() && keeps_file && !captures && !shares_file => "",
            () if !shares_file => &square[..1],
            () if rivals.iter().all(|other| other.rank != from.rank) => &square[1..],
            () => &square,
        }
        .into()
    }

    fn is_pawn(&self) -> bool {
        self.letter == PAWN && !self.is_turned
    }
}
