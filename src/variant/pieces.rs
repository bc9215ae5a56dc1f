//! A game's kinds of piece: their letters, names and moves.

use super::fault::Fault;
use super::key::{Key, Takes};
use super::reader::Reader;
use super::spec::{Line, Spec};
use crate::board::betza::{self, Dialect, Hop, Route};
use crate::board::{Grid, KING, Kind, Kinds, PAWN, Recipe};

pub struct Chessman {
    /// Also its key.
    pub name: &'static str,
    pub letter: char,
    pub betza: &'static str,
    /// In hundredths of a pawn. The king's is as a fighter.
    pub worth: i32,
}

pub const CHESSMEN: [Chessman; 6] = [
    Chessman { name: "pawn", letter: 'P', betza: "mfWcfF", worth: 100 },
    Chessman { name: "knight", letter: 'N', betza: "N", worth: 320 },
    Chessman { name: "bishop", letter: 'B', betza: "B", worth: 340 },
    Chessman { name: "rook", letter: 'R', betza: "R", worth: 510 },
    Chessman { name: "queen", letter: 'Q', betza: "Q", worth: 970 },
    Chessman { name: "king", letter: 'K', betza: "K", worth: 400 },
];

/// The further pieces that have a key of their own, with their moves.
pub const FAIRY_PIECES: &[(&str, &str)] = &[
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("janggiCannon", "pR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
];

pub const CUSTOM_PIECES: usize = 25;

/// The names of the keys that define a piece, the king's last.
pub fn key_names() -> impl Iterator<Item = String> {
    let named = CHESSMEN[..KING.index()].iter().map(|man| man.name).chain(FAIRY_PIECES.iter().map(|piece| piece.0));
    let custom = (1..=CUSTOM_PIECES).map(|number| format!("customPiece{number}"));
    named.map(String::from).chain(custom).chain(["king".into()])
}

/// The keys that define a piece, but for the king's.
pub fn keys() -> impl Iterator<Item = Key> {
    key_names().filter(|name| name != "king").map(|name| Key::new(name.leak(), Takes::Piece, "-", "").fast())
}

#[derive(Clone, Debug)]
pub struct PieceType {
    /// In upper case.
    pub letter: char,
    pub name: Option<String>,
    pub betza: String,
    pub recipe: Recipe,
    /// The routes that are open only where pawns have their double step.
    pub initial_routes: Vec<Route>,
    /// Another letter that a FEN may have for it.
    pub synonym: Option<char>,
    /// The chessman by whose key it is defined.
    pub chessman: Option<Kind>,
    /// Among different armies, the letter of the chessman whose place it takes.
    pub stands_for: Option<char>,
    /// The chessman by which dice and cards name it.
    pub place: Option<Kind>,
    pub line: Line,
}

impl PieceType {
    /// Reads `a:BN`, or a bare letter if the piece has moves by default.
    pub fn read(line: &Line, text: &str, default: Option<&str>, grid: Grid) -> Result<PieceType, Fault> {
        let (letter, moves) = text.split_once(':').map_or((text, default), |(letter, moves)| (letter, Some(moves)));
        let letter = letter.trim().parse().ok().filter(char::is_ascii_alphabetic).ok_or_else(|| line.misfit(text))?;
        let missing = || line.fault(text, format!("this piece needs its moves, as in {letter}:BN"));
        let betza = moves.ok_or_else(missing)?.trim();
        let (initial_routes, routes) = read_routes(line, betza)?.into_iter().partition(|route| route.is_initial);
        Ok(PieceType {
            letter: letter.to_ascii_uppercase(),
            name: None,
            betza: betza.into(),
            recipe: Recipe::everywhere(grid, routes),
            initial_routes,
            synonym: None,
            chessman: None,
            stands_for: None,
            place: None,
            line: line.clone(),
        })
    }

    /// Its name, or else its letter.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.letter.into())
    }

    /// Whether it can never change its shade of square.
    pub fn is_colourbound(&self) -> bool {
        let keeps_shade = |(files, ranks): betza::Leap| (files + ranks) % 2 == 0;
        self.recipe.all_routes().all(|route| route.bend.into_iter().chain([route.leg.leap]).all(keeps_shade))
    }

    /// Whether it only steps and slides along ranks, files and diagonals.
    pub fn moves_in_lines(&self) -> bool {
        let is_line = |route: &Route| {
            route.bend.is_none() && route.hop == Hop::None && route.leg.leap.0.abs().max(route.leg.leap.1.abs()) == 1
        };
        !self.recipe.reflects && self.recipe.all_routes().all(is_line)
    }

    pub fn moves_as(&self, chessman: Kind) -> bool {
        self.combines(Kinds::of(chessman))
    }

    /// Whether it has just the moves of these chessmen together.
    pub fn combines(&self, chessmen: Kinds) -> bool {
        let betza: String = chessmen.iter().map(|chessman| CHESSMEN[chessman.index()].betza).collect();
        let routes = betza::parse(&betza, Dialect::File).unwrap_or_default();
        let is_same = |own: &[_]| {
            own.iter().all(|route| routes.contains(route)) && routes.iter().all(|route| own.contains(route))
        };
        matches!(&self.recipe.groups[..], [own] if is_same(&own.routes))
            && self.recipe.is_same_everywhere()
            && self.initial_routes.is_empty()
            && !self.recipe.reflects
    }
}

pub fn read_routes(line: &Line, betza: &str) -> Result<Vec<Route>, Fault> {
    if betza.is_empty() {
        Ok(Vec::new())
    } else {
        betza::parse(betza, Dialect::File).map_err(|why| line.fault(betza, why.to_string()))
    }
}

/// The pieces that a game's keys define, in the order of the keys.
pub fn defined(spec: &Spec, grid: Grid) -> Result<Vec<PieceType>, Fault> {
    let lines = spec.rules().filter(|line| line.key.takes == Takes::Piece && line.value != "-");
    let read = |line: &Line| {
        let key = line.key.name;
        let chessman = CHESSMEN.iter().position(|chessman| chessman.name == key);
        let fairy = FAIRY_PIECES.iter().find(|piece| piece.0 == key).map(|piece| piece.1);
        let default = chessman.map(|index| CHESSMEN[index].betza).or(fairy);
        let piece = PieceType::read(line, &line.value, default, grid)?;
        let chessman = chessman.map(|index| Kind(index as u8));
        Ok(PieceType { name: default.map(|_| spaced(key)), chessman, place: chessman, ..piece })
    };
    lines.map(read).collect()
}

/// `dragonHorse` is the dragon horse.
pub fn spaced(key: &str) -> String {
    key.chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect()
}

/// Numbers the kinds. Weights go by these numbers, so a chessman keeps the one it has in chess, and others fill the gaps.
pub fn numbered(spec: &Spec, pieces: Vec<PieceType>) -> Result<Vec<PieceType>, Fault> {
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(twin) = pieces[..index].iter().find(|earlier| earlier.letter == piece.letter) {
            return Err(piece.line.contradicts(&twin.line, &format!("two pieces have the letter {}", piece.letter)));
        }
    }
    if pieces.is_empty() {
        let advice = "this game has no pieces: inherit some, as in [mygame:chess], or add a line such as king = k";
        return Err(Fault::at(&spec.heading, spec.heading.text.trim(), advice));
    }
    let mut slots: [Option<PieceType>; 6] = Default::default();
    let mut others = Vec::new();
    for piece in pieces {
        match piece.place.map(|place| &mut slots[place.index()]) {
            Some(slot @ None) => *slot = Some(piece),
            _ => others.push(piece),
        }
    }
    let mut others = others.into_iter();
    let mut numbered: Vec<PieceType> = slots.into_iter().filter_map(|slot| slot.or_else(|| others.next())).collect();
    numbered.extend(others);
    Ok(numbered)
}

impl Reader<'_> {
    /// The items of a list, each split at its first colon into the kinds that it speaks of and the rest.
    pub fn items_by_kind<'l>(&self, line: &'l Line, separator: char) -> Result<Vec<(Kinds, &'l str)>, Fault> {
        let read = |item: &'l str| {
            let (kinds, rest) = item.split_once(':').ok_or_else(|| line.misfit(item))?;
            Ok((self.read_kinds(line, kinds)?, rest.trim()))
        };
        line.value.split(separator).map(str::trim).filter(|item| !item.is_empty()).map(read).collect()
    }

    /// Applies the keys that name pieces or change their moves.
    pub fn refine_pieces(&mut self) -> Result<(), Fault> {
        let names = self.line_or_default("pieceNames");
        for (kinds, name) in self.items_by_kind(&names, ',')? {
            kinds.iter().for_each(|kind| self.pieces[kind.index()].name = Some(name.into()));
        }
        let synonyms = self.line_or_default("pieceSynonyms");
        for (kinds, letter) in self.items_by_kind(&synonyms, ' ')? {
            let letter =
                letter.parse().ok().filter(char::is_ascii_alphabetic).ok_or_else(|| synonyms.misfit(letter))?;
            kinds.iter().for_each(|kind| self.pieces[kind.index()].synonym = Some(letter.to_ascii_uppercase()));
        }
        for kind in self.kinds("reflectingTypes")?.iter() {
            self.pieces[kind.index()].recipe.reflects = true;
        }
        for kind in self.keyed("janggiCannon").iter() {
            self.pieces[kind.index()].recipe.shuns_own_kind = true;
        }
        self.apply_zones()
    }

    pub fn pawn(&self) -> Option<Kind> {
        self.kinds_where(|piece| piece.chessman == Some(PAWN)).iter().next()
    }
}
