//! A variant in the making, to which each mechanic adds its parts and says what it cannot go with.

use std::ops::Deref;

use super::fault::Fault;
use super::reader::Reader;
use super::spec::Line;
use super::start::Start;
use super::{DeadMaterial, PieceTable, Variant};
use crate::board::{Colour, Kinds, Piece};
use crate::mechanics::{Effect, ExtraMoves, Filter, Reach, Step};
use crate::position::{Cell, Instance, MOST_CELLS, Packed};

/// Something that a game has, and that some mechanic cannot go with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Check,
    NoCheck,
    /// Giving check is not allowed.
    ForbiddenCheck,
    /// A side starts without a king.
    KinglessSide,
    /// The board or the pieces are not those of chess.
    FairyPieces,
    /// Pawns or captures follow rules other than those of chess.
    FairyRules,
    Hands,
    /// A piece may stand where the other colour's would have had to promote.
    PawnsOnFirstRank,
    /// A piece goes, attacks or captures elsewhere than its table says.
    Reach,
    ExtraMoves,
    Filter,
    /// A move changes more than its own squares.
    Effect,
    /// A move may capture on a square other than the one it ends on.
    CapturesAside,
    Fog,
    /// Some squares are closed to all pieces.
    Walls,
    /// A piece that is promoted remembers what it was.
    Turning,
    /// A piece other than the king may not be left under attack.
    PseudoRoyals,
}

pub struct Builder<'a, I: Instance> {
    pub reader: Reader<'a>,
    pub start: Start,
    pub variant: Variant<I>,
    pub(super) script: Vec<&'static str>,
    /// The steps installed so far, each with its word's place in the script.
    pub(super) steps: Vec<(usize, &'static dyn Step<I>)>,
    /// The line that has switched on the mechanic which is being installed.
    pub(super) cause: Line,
    pub(super) claims: Vec<(Aspect, Line)>,
    pub(super) exclusions: Vec<(Aspect, Line, &'static str)>,
    /// How many cells there are that need not recur for a repetition. They are the last ones.
    pub(super) passing_cells: usize,
}

impl<'a, I: Instance> Deref for Builder<'a, I> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}

impl<I: Instance> Builder<'_, I> {
    /// Whether a key is off its default. If so, its line is blamed for what the mechanic then claims and excludes.
    pub fn uses(&mut self, key: &str) -> bool {
        self.reader.spec.changed(key).map(|line| self.cause = line.clone()).is_some()
    }

    /// Makes a key's line the one that is blamed from here on.
    pub fn blame(&mut self, key: &str) {
        self.cause = self.line_or_default(key);
    }

    /// The same as [`Builder::uses`] for a key that has sides, in any of its three forms.
    pub fn uses_sided(&mut self, stem: &str) -> bool {
        ["", "White", "Black"].iter().any(|side| self.uses(&format!("{stem}{side}")))
    }

    /// The same for a word of the turn's script.
    pub fn uses_step(&mut self, word: &str) -> bool {
        self.script.contains(&word) && self.uses("turn")
    }

    pub fn has_only_steps(&self, words: &[&str]) -> bool {
        self.script.iter().all(|word| words.contains(word))
    }

    /// Refuses a script in which a word is not where its step makes sense.
    pub fn require_script(&self, is_fit: impl Fn(&[&str]) -> bool, reason: &str) -> Result<(), Fault> {
        if is_fit(&self.script) { Ok(()) } else { Err(self.cause.fault(&self.cause.value, reason)) }
    }

    /// Refuses any turn but this one.
    pub fn require_whole_turn(&self, words: &[&str]) -> Result<(), Fault> {
        let is_fit = |script: &[&str]| script == words && self.variant.turn.moves == 1;
        self.require_script(is_fit, &format!("that step goes only in the turn '{}'", words.join(" ")))
    }

    /// Refuses a script in which one word does not come before another.
    pub fn require_order(&self, first: &str, second: &str) -> Result<(), Fault> {
        let is_fit = |script: &[&str]| script.iter().skip_while(|&&word| word != first).any(|&word| word == second);
        self.require_script(is_fit, &format!("the turn must have {first} and then {second}"))
    }

    /// A fault for a mechanic that cannot go with the value of another key.
    pub fn contradiction(&self, key: &str, reason: &str) -> Fault {
        self.cause.contradicts(&self.line_or_default(key), reason)
    }

    /// The same for the line that defines a piece.
    pub fn contradiction_with(&self, piece: &super::PieceType, reason: &str) -> Fault {
        self.cause.contradicts(&piece.line, reason)
    }

    pub fn claim(&mut self, aspect: Aspect) {
        self.claims.push((aspect, self.cause.clone()));
    }

    /// Refuses the game if any other line gives it one of these aspects.
    pub fn exclude(&mut self, aspects: &[Aspect], reason: &'static str) {
        self.exclusions.extend(aspects.iter().map(|&aspect| (aspect, self.cause.clone(), reason)));
    }

    pub fn require_check(&mut self) {
        self.exclude(&[Aspect::NoCheck], "one needs check, which the other removes");
    }

    pub fn require_no_check(&mut self) {
        self.exclude(&[Aspect::Check], "it needs a game without check, so set royalty");
    }

    /// Room for state that must recur for a repetition.
    pub fn cell<T: Packed>(&mut self) -> Cell<T> {
        self.variant.repeating_cells += 1;
        Cell::at(self.variant.repeating_cells - 1)
    }

    /// Room for state that need not.
    pub fn passing_cell<T: Packed>(&mut self) -> Cell<T> {
        self.passing_cells += 1;
        Cell::at(MOST_CELLS.saturating_sub(self.passing_cells))
    }

    /// Keeps a mechanic for as long as its game's positions may refer to it.
    pub fn keep<T>(&self, mechanic: T) -> &'static T {
        Box::leak(Box::new(mechanic))
    }

    pub fn add_step(&mut self, word: &str, step: &'static dyn Step<I>) {
        self.steps.push((self.script.iter().take_while(|&&known| known != word).count(), step));
    }

    pub fn add_reach(&mut self, reach: &'static dyn Reach<I>) {
        self.claim(Aspect::Reach);
        self.variant.reaches.push(reach);
    }

    /// The tag for the moves of the next mechanic that adds any.
    pub fn next_tag(&self) -> usize {
        self.variant.extra_moves.len() + 1
    }

    pub fn add_moves(&mut self, moves: &'static dyn ExtraMoves<I>) {
        self.claim(Aspect::ExtraMoves);
        self.variant.extra_moves.push(moves);
    }

    pub fn table_mut(&mut self, piece: Piece) -> &mut PieceTable<I::Set> {
        &mut self.variant.tables[piece.index()]
    }

    /// Both sides' pieces of these kinds.
    pub fn both_sides(&self, kinds: Kinds) -> impl Iterator<Item = Piece> + use<I> {
        kinds.iter().flat_map(|kind| Colour::BOTH.map(|colour| kind.of(colour)))
    }

    pub fn add_filter(&mut self, filter: &'static dyn Filter<I>) {
        self.claim(Aspect::Filter);
        self.variant.filters.push(filter);
    }

    pub fn add_effect(&mut self, effect: &'static dyn Effect<I>) {
        self.claim(Aspect::Effect);
        self.variant.effects.push(effect);
    }

    /// For a rule under which less material can win than in chess.
    pub fn limit_dead_material(&mut self, most: DeadMaterial) {
        self.variant.dead_material = self.variant.dead_material.min(most);
    }

    /// For a game in which nothing that is known from chess says who stands better.
    pub fn judge_by_goals_alone(&mut self) {
        self.variant.traits.has_material = false;
        self.variant.traits.is_positional = false;
    }

    /// For a rule under which an attack on the king counts for so many percent of what it does in chess.
    pub fn raise_king_danger(&mut self, percent: i32) {
        self.variant.traits.king_danger = self.variant.traits.king_danger.max(percent);
    }

    pub(super) fn check_exclusions(&self) -> Result<(), Fault> {
        for (aspect, line, reason) in &self.exclusions {
            let is_against = |(claimed, other): &&(Aspect, Line)| claimed == aspect && other.key != line.key;
            if let Some((_, other)) = self.claims.iter().find(is_against) {
                return Err(line.contradicts(other, reason));
            }
        }
        match self.variant.repeating_cells + self.passing_cells > MOST_CELLS {
            true => Err(self
                .cause
                .contradicts(&self.line_or_default("turn"), "a position has no room for so many mechanics")),
            false => Ok(()),
        }
    }
}
