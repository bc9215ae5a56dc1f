//! From text to a game: parse, inherit, combine, validate, compile, and describe in words.

mod armies;
mod builder;
mod catalogue;
mod combine;
mod compile;
mod compounds;
mod describe;
mod entry;
mod fault;
mod guesses;
mod inheritance;
mod ini;
mod key;
mod keys;
mod loading;
mod lowering;
mod pieces;
mod read_castling;
mod read_pawns;
mod read_rules;
mod reader;
mod rules;
mod script;
mod spec;
mod start;
mod tables;
#[cfg(test)]
mod tests;
mod zones;

use std::fmt;

use anyhow::{Context, Result};

pub use builder::{Aspect, Builder};
pub use compile::Host;
pub use compounds::Compounds;
pub use describe::key_reference;
pub use entry::{Entry, NO_WEIGHTS, Setup};
pub use fault::Fault;
pub use key::{Key, Needs, Takes};
pub use loading::{Loaded, load, load_apart};
pub use pieces::{CHESSMEN, Chessman, PieceType};
pub use rules::{DeadMaterial, Hands, Roles, Royalty, Rules, Symmetry, Traits, Value, Values};
pub use script::Turn;
pub use tables::{AttackTables, PieceTable, Turning};

use crate::board::{Colour, Kind, Kinds, Movement, Piece, Region, Square};
use crate::game::{Commas, SearchParams};
use crate::mechanics::{
    DropRule, Effect, Ending, ExtraMoves, Filter, Inventory, Judge, PseudoRoyals, Reach, Secrets, Step, Text, Tracker,
};
use crate::position::Instance;

/// A game, compiled once and shared by all its positions: tables, and short lists of the mechanics that it has.
pub struct Variant<I: Instance> {
    pub roles: Roles,
    pub rules: Rules,
    pub pieces: Vec<PieceType>,
    /// By [`Piece::index`].
    pub tables: Vec<PieceTable<I::Set>>,
    pub attack_tables: AttackTables<I::Set>,
    /// By square, colour and kind: see [`Movement::sources`].
    sources: Vec<I::Set>,
    ring_sources: Vec<I::Set>,
    /// The squares from which kings and rooks castle, Chess960 aside.
    pub castling_homes: Region,
    pub castling_ranks: [Region; 2],
    pub hands: Hands,
    pub turning: Turning,
    /// Whether another piece can become a pawn, on any rank.
    pub pawns_arise: bool,
    /// Whether some squares may be closed to all pieces.
    pub has_walls: bool,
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
    pub drop_rules: Vec<&'static dyn DropRule<I>>,
    pub filters: Vec<&'static dyn Filter<I>>,
    pub effects: Vec<&'static dyn Effect<I>>,
    pub trackers: Vec<&'static dyn Tracker<I>>,
    pub endings: Vec<&'static dyn Ending<I>>,
    pub judges: Vec<&'static dyn Judge<I>>,
    pub texts: Vec<&'static dyn Text<I>>,
    pub pseudo_royals: Option<&'static dyn PseudoRoyals<I>>,
    pub inventory: Option<&'static dyn Inventory<I>>,
    pub commas: Commas,
    pub secrets: Secrets,

    /// The cells before this one must recur for a repetition.
    pub repeating_cells: usize,
    /// The rules are the same again after so many move numbers.
    pub move_number_period: u32,
    /// Whether a move may capture on a square other than the one it ends on.
    pub captures_aside: bool,
    /// Whether a filter judges a move by the others, and so must see them all.
    pub filters_compare_moves: bool,
    /// Whether a game may end with the side that has just passed in check.
    pub may_pass_in_check: bool,
    /// Whether the result of a repetition depends on the moves that led to it.
    pub judges_cycles: bool,

    // What follows from the above, so that play can skip whole lists at a glance.
    pub moves_as_in_chess: [bool; 2],
    pub compounds: Option<Compounds>,
    pub has_plain_moves: bool,
    pub has_plain_attacks: bool,
    /// Whether the pieces' tables alone say which moves expose a king.
    pub has_plain_checks: bool,
    /// Whether only making a move shows if it does.
    pub needs_trials: bool,
    pub has_plain_stakes: bool,
    pub has_own_state: bool,
    /// Whether a pawn might reach by a move of its own the square of its double step.
    pub pawn_leaps_two: bool,
    /// Whether en passant involves more than a pawn's capture of a pawn that has skipped one square.
    pub has_long_en_passant: bool,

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
        self.table(kind.of(Colour::White)).movement
    }

    #[inline(always)]
    pub fn table(&self, piece: Piece) -> &PieceTable<I::Set> {
        &self.tables[piece.index()]
    }

    /// For each kind, the squares from which it would attack `target` if the right squares were empty.
    #[inline(always)]
    pub fn sources(&self, by: Colour, target: Square) -> &[I::Set] {
        let kinds = usize::from(self.roles.kinds);
        &self.sources[(2 * target.index() + by as usize) * kinds..][..kinds]
    }

    /// The same for all the squares that a king could go to from this one.
    #[inline(always)]
    pub fn ring_sources(&self, by: Colour, king: Square) -> &[I::Set] {
        let kinds = usize::from(self.roles.kinds);
        &self.ring_sources[(2 * king.index() + by as usize) * kinds..][..kinds]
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
        let capital = letter.to_ascii_uppercase();
        let kind = self.roles.kinds().find(|&kind| self.piece_type(kind).letter == capital);
        let kind = kind.or_else(|| self.roles.kinds().find(|&kind| self.piece_type(kind).synonym == Some(capital)));
        let letters = || self.pieces.iter().map(|piece| piece.letter).collect::<String>();
        let kind = kind.with_context(|| format!("'{letter}' is no piece of this game, which has {}", letters()))?;
        Ok(kind.of(Colour::of_case(letter)))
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
