//! From text to a game: parse, inherit, combine, validate, compile, and describe in words.

mod armies;
mod builder;
mod catalogue;
mod combine;
mod compile;
mod describe;
mod entry;
mod fault;
mod guesses;
mod ini;
mod key;
mod keys;
mod loading;
mod lowering;
mod pieces;
mod read_rules;
mod reader;
mod rules;
mod script;
mod spec;
mod start;
#[cfg(test)]
mod tests;

use std::fmt;

use anyhow::{Context, Result};

pub use builder::{Aspect, Builder};
pub use compile::Host;
pub use describe::key_reference;
pub use entry::{Entry, Setup};
pub use fault::Fault;
pub use key::{Key, Takes};
pub use loading::{Loaded, load, load_apart};
pub use pieces::{CHESSMEN, Chessman, PieceType};
pub use rules::{DeadMaterial, Hands, Roles, Royalty, Rules, Symmetry, Traits, Value, Values};
pub use script::Turn;

use crate::board::{Colour, Kind, Kinds, Movement, Piece, Region, Square, SquareSet};
use crate::game::SearchParams;
use crate::mechanics::{Effect, Ending, ExtraMoves, Filter, Judge, Reach, Secrets, Step, Text, Tracker};
use crate::position::Instance;

/// A game, compiled once and shared by all its positions: tables, and short lists of the mechanics that it has.
pub struct Variant<I: Instance> {
    pub roles: Roles,
    pub rules: Rules,
    pub pieces: Vec<PieceType>,
    movements: Vec<&'static Movement<I::Set>>,
    /// By square, colour and kind: see [`Movement::sources`].
    sources: Vec<I::Set>,
    /// The squares from which kings and rooks castle, Chess960 aside.
    pub castling_homes: Region,
    pub hands: Hands,
    /// Whether promoted pieces are told apart from the others, by `~` in a FEN.
    pub marks_promoted: bool,
    pub turn: Turn,

    pub values: Values,
    pub dead_material: DeadMaterial,
    /// Whether a side that has only its king can never win.
    pub is_bare_king_harmless: bool,
    /// The reason given when a side loses its king, where that can happen and ends the game.
    pub king_loss: Option<&'static str>,
    /// The kinds that win on their last rank.
    pub racers: Kinds,

    /// The script for one move of a turn. None stands for the plain move.
    pub steps: Vec<Option<&'static dyn Step<I>>>,
    pub reaches: Vec<&'static dyn Reach<I>>,
    pub extra_moves: Vec<&'static dyn ExtraMoves<I>>,
    pub filters: Vec<&'static dyn Filter<I>>,
    pub effects: Vec<&'static dyn Effect<I>>,
    pub trackers: Vec<&'static dyn Tracker<I>>,
    pub endings: Vec<&'static dyn Ending<I>>,
    pub judges: Vec<&'static dyn Judge<I>>,
    pub texts: Vec<&'static dyn Text<I>>,
    pub secrets: Secrets,

    /// The cells before this one must recur for a repetition.
    pub repeating_cells: usize,
    /// The rules are the same again after so many move numbers.
    pub move_number_period: u32,
    /// Whether a move may capture on a square other than the one it ends on.
    pub captures_aside: bool,
    /// Whether a filter judges a move by the others, and so must see them all.
    pub filters_compare_moves: bool,

    // What follows from the above, so that play can skip whole lists at a glance.
    pub moves_as_in_chess: [bool; 2],
    pub has_plain_moves: bool,
    pub has_plain_attacks: bool,
    pub has_plain_stakes: bool,
    pub has_own_state: bool,
    /// Whether a pawn might reach by a move of its own the square of its double step.
    pub pawn_leaps_two: bool,

    pub params: SearchParams,
    pub traits: Traits,
    pub see_values: [i32; Kind::LIMIT],
    /// Lines that explain the pieces, shown beneath the board.
    pub legend: Vec<String>,
}

impl<I: Instance> Variant<I> {
    pub fn piece_type(&self, kind: Kind) -> &PieceType {
        &self.pieces[kind.index()]
    }

    #[inline(always)]
    pub fn movement(&self, kind: Kind) -> &'static Movement<I::Set> {
        self.movements[kind.index()]
    }

    /// For each kind, the squares from which it would attack `target` if the right squares were empty.
    #[inline(always)]
    pub fn sources(&self, by: Colour, target: Square) -> &[I::Set] {
        let kinds = usize::from(self.roles.kinds);
        &self.sources[(2 * target.index() + by as usize) * kinds..][..kinds]
    }

    /// In hundredths of a pawn.
    #[inline(always)]
    pub fn worth(&self, kind: Kind) -> i32 {
        self.traits.worth[kind.index() % Kind::LIMIT]
    }

    pub fn letter(&self, piece: Piece) -> char {
        piece.colour.case(self.piece_type(piece.kind).letter)
    }

    /// The piece that a letter names, in the colour of its case.
    pub fn read_piece(&self, letter: char) -> Result<Piece> {
        let kind = self.roles.kinds().find(|&kind| self.piece_type(kind).letter == letter.to_ascii_uppercase());
        let letters = || self.pieces.iter().map(|piece| piece.letter).collect::<String>();
        let kind = kind.with_context(|| format!("'{letter}' is no piece of this game, which has {}", letters()))?;
        Ok(kind.of(Colour::of_case(letter)))
    }

    /// The squares on which a piece that promotes may stand unpromoted, because it was dropped there.
    pub fn drops_past_promotion(&self, colour: Colour) -> I::Set {
        let has_others = self.rules.promotion.promoters.iter().any(|kind| Some(kind) != self.roles.pawn);
        let zones = if has_others { &self.hands.zone } else { &self.hands.pawn_zone };
        SquareSet::from_region(&zones[colour])
    }
}

impl<I: Instance> PartialEq for Variant<I> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<I: Instance> Eq for Variant<I> {}

impl<I: Instance> fmt::Debug for Variant<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Variant").finish_non_exhaustive()
    }
}
