//! Turns a spec into the start of a game, in the fastest instance that fits it.

use super::builder::Builder;
use super::fault::Fault;
use super::key::{Needs, Takes};
use super::read_rules::Outline;
use super::rules::Rules;
use super::spec::{Line, Spec};
use crate::game::{Fog, Notation, Searchable, Series, Solved, Veil};
use crate::mechanics::{self, Secrets};
use crate::position::{Chess, ChessWithHands, Chessmen, General, Instance, Position};

/// Code that works with any game, in each of the ways that games are played.
pub trait Host: Sized {
    type Output;

    fn open<G: Searchable>(self, start: G) -> Self::Output;
    fn solved<G: Solved>(self, start: G) -> Self::Output;

    fn fog<G: Fog>(self, start: G) -> Self::Output {
        self.open(start)
    }

    fn series<G: Series>(self, start: G) -> Self::Output {
        self.open(start)
    }

    fn veil<G: Veil>(self, start: G) -> Self::Output {
        self.open(start)
    }
}

/// A game's start, in one of the instances.
#[derive(Clone, Copy)]
pub enum Compiled {
    Chess(&'static Position<Chess>),
    ChessWithHands(&'static Position<ChessWithHands>),
    Chessmen(&'static Position<Chessmen>),
    OneWord(&'static Position<General<1>>),
    TwoWords(&'static Position<General<2>>),
    FourWords(&'static Position<General<4>>),
}

impl Compiled {
    pub fn new(spec: &Spec, armies: [Option<&str>; 2]) -> Result<Compiled, Fault> {
        let outline = Outline::read(spec, armies)?;
        let changes = spec.rules().filter(|line| line.value != line.key.default);
        let needs = changes.map(|line| line.key.needs).max().unwrap_or(Needs::Fide);
        let is_fide = outline.rules == Rules::FIDE
            && outline.script == ["move"]
            && outline.turn.moves == 1
            && needs == Needs::Fide;
        match (outline.has_chessmen() && needs != Needs::General, is_fide) {
            (true, true) if spec.flag("pieceDrops") => compile(outline).map(Compiled::ChessWithHands),
            (true, true) => compile(outline).map(Compiled::Chess),
            (true, false) => compile(outline).map(Compiled::Chessmen),
            (false, _) => Compiled::general(outline),
        }
    }

    /// In the general instance, whether or not a faster one would fit.
    pub fn general(outline: Outline) -> Result<Compiled, Fault> {
        match outline.roles.grid.words() {
            1 => compile(outline).map(Compiled::OneWord),
            2 => compile(outline).map(Compiled::TwoWords),
            _ => compile(outline).map(Compiled::FourWords),
        }
    }

    /// Hands the start to code that is generic over games. `chess960` makes it write castling as Chess960 does.
    pub fn open<H: Host>(self, chess960: bool, host: H) -> H::Output {
        match self {
            Compiled::Chess(start) => host.open(start.with_chess960(chess960)),
            Compiled::ChessWithHands(start) => host.open(start.with_chess960(chess960)),
            Compiled::Chessmen(start) => open_by_secrets(start.with_chess960(chess960), host),
            Compiled::OneWord(start) => open_by_secrets(start.with_chess960(chess960), host),
            Compiled::TwoWords(start) => open_by_secrets(start.with_chess960(chess960), host),
            Compiled::FourWords(start) => open_by_secrets(start.with_chess960(chess960), host),
        }
    }
}

fn open_by_secrets<I: Instance, H: Host>(start: Position<I>, host: H) -> H::Output {
    match start.variant.secrets {
        Secrets::None => host.open(start),
        Secrets::Fog => host.fog(start),
        Secrets::Series(_) => host.series(start),
        Secrets::Rules(_) => host.veil(start),
    }
}

fn compile<I: Instance>(outline: Outline) -> Result<&'static Position<I>, Fault> {
    let mut builder = Builder::new(outline)?;
    builder.claim_aspects_of_rules();
    mechanics::install(&mut builder)?;
    builder.check_exclusions()?;
    builder.order_steps()?;
    builder.derive_shortcuts();
    let Builder { reader, start, variant, .. } = builder;
    let empty = Position::empty(Box::leak(Box::new(variant)), reader.flag("chess960") || reader.flag("shuffledStart"));
    match empty.read_fen(&start.fen) {
        Ok(position) => Ok(Box::leak(Box::new(position))),
        Err(why) => Err(start_fault(&reader, &format!("{why:#}"))),
    }
}

/// Names, beside the start, the rule that is likeliest to be at odds with it.
fn start_fault(spec: &Spec, reason: &str) -> Fault {
    let start = spec.line_or_default("startFen");
    // Lines that stand together were written for each other, so the culprit is one that came from elsewhere.
    let is_near =
        |line: &Line| line.place.file == start.place.file && line.place.number.abs_diff(start.place.number) < 3;
    let suspects = [
        "promotionRegionWhite",
        "promotionRegionBlack",
        "movementZones",
        "reflectingTypes",
        "armies",
        "turn",
        "royalty",
    ];
    match suspects
        .iter()
        .filter_map(|key| spec.changed(key))
        .find(|line| !is_near(line))
        .or_else(|| spec.rules().find(|line| line.key.takes == Takes::Piece && line.value == "-"))
        .filter(|_| spec.heading.text.contains('+'))
    {
        Some(other) => start.contradicts(other, reason),
        None => start.fault(&start.value, format!("the start is refused: {reason}")),
    }
}
