//! A game as the front ends know it: its names, its page, and a way to open it.

use std::sync::{Mutex, OnceLock, PoisonError};

use include_dir::{Dir, include_dir};
use rand::rngs::StdRng;

use super::compile::{Compiled, Host};
use super::fault::Fault;
use super::key::{Key, Takes};
use super::reader::read_file;
use super::spec::{Line, Spec};
use super::{armies, describe, start};
use crate::game::Commas;
use crate::letitdice::LetItDice;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/games");

/// The value of the key `weights` that leaves a game to its guesses.
pub const NO_WEIGHTS: &str = "none";

/// White's and Black's, by name. A game that has no such army takes its own default.
type Armies = [Option<&'static str>; 2];

/// The options that shape a game's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub chess960: bool,
    pub armies: Armies,
    pub players: u8,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { chess960: false, armies: [None; 2], players: 2 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    /// A user's file has defined it, or one of its parts.
    File,
    /// A combination of built-in games.
    Combination,
}

pub struct Entry {
    pub name: &'static str,
    pub aliases: Vec<&'static str>,
    pub(super) spec: Spec,
    pub(super) origin: Origin,
    page: OnceLock<String>,
    /// Every search asks for it, on the way to its weights.
    fingerprint: OnceLock<String>,
    /// Each pairing of armies is compiled when it is first wanted.
    compiled: Mutex<Vec<(Armies, Compiled)>>,
}

impl Entry {
    pub(super) fn new(name: &str, spec: Spec, origin: Origin) -> Entry {
        let keep = |text: &str| &*text.to_lowercase().leak();
        let aliases = spec.value("aliases").split([' ', ',']).filter(|alias| !alias.is_empty()).map(keep).collect();
        Entry {
            name: keep(name),
            aliases,
            spec,
            origin,
            page: OnceLock::new(),
            fingerprint: OnceLock::new(),
            compiled: Mutex::default(),
        }
    }

    /// Compiles the game with every pairing of its armies, after which nothing about it can fail.
    pub(super) fn validate(&self) -> Result<(), Fault> {
        if self.is_boardless() {
            return Ok(());
        }
        self.compiled([None; 2])?;
        let names: Vec<&str> = armies::names(&self.spec).collect();
        let mut pairings = names.iter().flat_map(|&white| names.iter().map(move |&black| [Some(white), Some(black)]));
        pairings.try_for_each(|pairing| Compiled::new(&self.spec, pairing).map(drop))
    }

    fn compiled(&self, chosen: Armies) -> Result<Compiled, Fault> {
        let chosen = chosen.map(|name| name.filter(|name| armies::names(&self.spec).any(|known| known == *name)));
        let mut all = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, compiled)) = all.iter().find(|(armies, _)| *armies == chosen) {
            return Ok(compiled);
        }
        Compiled::new(&self.spec, chosen).inspect(|&compiled| all.push((chosen, compiled)))
    }

    /// Hands the game's start to code that is generic over games.
    pub fn open<H: Host>(&self, setup: &Setup, host: H) -> H::Output {
        if self.is_boardless() {
            return host.solved(LetItDice::new(setup.players));
        }
        self.compiled(setup.armies).expect("a game is validated before it is listed").open(setup.chess960, host)
    }

    pub(super) fn is_boardless(&self) -> bool {
        self.spec.changed("boardless").is_some()
    }

    pub fn is_built_in(&self) -> bool {
        self.origin == Origin::BuiltIn
    }

    pub fn is_from_file(&self) -> bool {
        self.origin == Origin::File
    }

    /// The name under which saved files hold it. For a game that a file defines it has the rules' fingerprint, as in
    /// `mygame@0123456789ab`, so that [`Entry::find`] refuses the name once the file says something else.
    pub fn id(&self) -> String {
        self.fingerprint().map_or(self.name.into(), |fingerprint| format!("{}@{fingerprint}", self.name))
    }

    /// For a game that a file defines: what tells its rules from any others.
    pub fn fingerprint(&self) -> Option<String> {
        self.is_from_file().then(|| self.rules_fingerprint().into())
    }

    fn rules_fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| self.spec.fingerprint())
    }

    /// The rules as a player reads them, in Markdown.
    pub fn page(&self) -> &str {
        let written = PAGES.get_file(format!("{}.md", self.name)).filter(|_| self.is_built_in());
        written.and_then(|file| file.contents_utf8()).unwrap_or_else(|| self.page.get_or_init(|| describe::page(self)))
    }

    /// One sentence.
    pub fn summary(&self) -> &str {
        Some(self.spec.value("description")).filter(|text| !text.is_empty()).unwrap_or("A game from a file.")
    }

    /// The same as its positions say, without compiling it.
    pub fn commas(&self) -> Commas {
        if self.spec.changed("wallingRule").is_some() { Commas::JoinWalls } else { Commas::Part }
    }

    /// The heading under which lists show it.
    pub fn family(&self) -> &str {
        Some(self.spec.value("family")).filter(|text| !text.is_empty()).unwrap_or("Further games")
    }

    /// A section that defines the same game.
    pub fn source(&self) -> String {
        describe::source(self)
    }

    /// The built-in game whose trained weights it plays with: the one that it names, or one with the same rules.
    pub fn weights(&self) -> Option<&str> {
        let twin = || Entry::built_in().iter().find(|game| game.rules_fingerprint() == self.rules_fingerprint());
        match self.spec.changed("weights") {
            Some(line) => Some(&line.value),
            None if self.is_built_in() => Some(self.name),
            None => twin()?.weights(),
        }
    }

    /// Whether a file of weights for another game may be used in it.
    pub fn takes_weights_of(&self, game: &str) -> bool {
        self.weights() == Some(game) || self.spec.changed("takesWeights").is_some_and(|line| line.value == game)
    }

    /// Of the games whose changes to chess it makes too, the one that makes the most. The start and castling matter little
    /// to an evaluation, and pieces are better compared one by one, so it may differ in those.
    pub fn nearest(&self, games: impl DoubleEndedIterator<Item = &'static Entry>) -> Option<&'static Entry> {
        let chess = &Entry::chess().spec;
        let is_minor =
            |key: &Key| key.takes == Takes::Piece || key.name == "startFen" || key.name.starts_with("castling");
        let is_shared = |line: &Line| self.spec.value(line.key.name) == line.value;
        let kinship = |game: &'static Entry| {
            let (shared, others): (Vec<_>, Vec<_>) = game.spec.differences(chess).into_iter().partition(is_shared);
            let is_kin = !game.is_boardless() && others.iter().all(|line| is_minor(line.key));
            is_kin.then(|| (shared.len() as i32 - others.len() as i32, game))
        };
        games.rev().filter_map(kinship).max_by_key(|&(kinship, _)| kinship).map(|(_, game)| game)
    }

    pub fn army_names(&self) -> impl Iterator<Item = &str> {
        armies::names(&self.spec)
    }

    /// The armies that it is played with unless the options say otherwise.
    pub fn default_armies(&self) -> Option<[&str; 2]> {
        let first = self.army_names().next()?;
        let named = |key| self.army_names().find(|name| name.eq_ignore_ascii_case(self.spec.value(key)));
        Some(["whiteArmy", "blackArmy"].map(|key| named(key).unwrap_or(first)))
    }

    /// A start drawn by lot, in a game that is played from one. `usual` is the FEN of its unshuffled start.
    pub fn drawn_start(&self, usual: &str, rng: &mut StdRng) -> Option<String> {
        let king = self.spec.line("king").and_then(|line| line.piece_letter()).unwrap_or('K');
        self.spec.flag("shuffledStart").then(|| start::shuffled(usual, king, rng))
    }

    /// For a game that XBoard has built in.
    pub fn name_in_xboard(&self) -> Option<&str> {
        self.spec.changed("xboardName").map(|line| line.value.as_str())
    }

    pub fn is_built_into_xboard(&self) -> bool {
        self.name_in_xboard().is_some()
    }

    pub fn has_board_of(&self, other: &Entry) -> bool {
        let size = |game: &Entry| (read_file(&game.spec.line_or_default("maxFile")).ok(), game.spec.number("maxRank"));
        size(self) == size(other)
    }

    pub fn has_fog(&self) -> bool {
        !self.is_boardless() && self.spec.flag("fog")
    }

    pub fn has_pgn_in_san(&self) -> bool {
        !self.is_boardless() && self.spec.flag("pgnInSan")
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Entry {}

impl std::fmt::Debug for Entry {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.id())
    }
}
