//! Reads the values that speak of a game's pieces and squares.

use std::ops::Deref;

use super::fault::{Fault, quoted};
use super::pieces::{CHESSMEN, PieceType};
use super::rules::Value;
use super::spec::{Line, Spec};
use crate::board::{Colour, Grid, Kind, Kinds, Region, SquareSet, split_square_name};

pub struct Reader<'a> {
    pub spec: &'a Spec,
    pub grid: Grid,
    pub pieces: Vec<PieceType>,
}

impl Deref for Reader<'_> {
    type Target = Spec;

    fn deref(&self) -> &Spec {
        self.spec
    }
}

/// From 0.
pub fn read_file(line: &Line) -> Result<i32, Fault> {
    let file = match line.value.as_bytes() {
        &[letter @ b'a'..=b'z'] => Some(i32::from(letter - b'a')),
        _ => line.value.parse::<u8>().ok().map(|number| i32::from(number) - 1),
    };
    let too_far = || line.fault(&line.value, format!("a board has from 1 to {} files", Grid::MOST_FILES));
    Some(file.ok_or_else(|| line.misfit(&line.value))?)
        .filter(|file| (0..Grid::MOST_FILES).contains(file))
        .ok_or_else(too_far)
}

impl Reader<'_> {
    /// `win`, `loss` or `draw`, or else none.
    pub fn result(&self, name: &str) -> Option<Value> {
        let values = [("win", Value::Win), ("loss", Value::Loss), ("draw", Value::Draw)];
        values.into_iter().find(|&(word, _)| word == self.value(name)).map(|(_, value)| value)
    }

    pub fn all_kinds(&self) -> Kinds {
        (0..self.pieces.len() as u8).map(Kind).collect()
    }

    /// The kinds for which a test holds.
    pub fn kinds_where(&self, test: impl Fn(&PieceType) -> bool) -> Kinds {
        self.all_kinds().iter().filter(|kind| test(&self.pieces[kind.index()])).collect()
    }

    /// The pieces that a letter names. Among different armies, a chessman's letter names all that take its place.
    pub fn named(&self, letter: char) -> Kinds {
        let letter = letter.to_ascii_uppercase();
        self.kinds_where(|piece| piece.letter == letter || piece.stands_for == Some(letter))
    }

    /// The pieces that this key defines, or that take its place in an army.
    pub fn keyed(&self, key: &str) -> Kinds {
        let chessman = CHESSMEN.iter().find(|chessman| chessman.name == key).map(|chessman| chessman.letter);
        self.kinds_where(|piece| {
            piece.line.key.name == key || piece.stands_for.is_some() && piece.stands_for == chessman
        })
    }

    pub fn kinds(&self, name: &str) -> Result<Kinds, Fault> {
        let line = self.line_or_default(name);
        self.read_kinds(&line, &line.value)
    }

    /// By kind, the one that a key's pairs give it. `p:-` gives none.
    pub fn kind_pairs(&self, name: &str) -> Result<[Option<Kind>; Kind::LIMIT], Fault> {
        let line = self.line_or_default(name);
        let mut seconds = [None; Kind::LIMIT];
        for (kinds, letter) in self.items_by_kind(&line, ' ')? {
            let second = self.read_kinds(&line, letter)?;
            if second.iter().count() > 1 {
                let several = |armies| line.contradicts(armies, "among different armies a letter names several pieces");
                return Err(self.changed("armies").map_or_else(|| line.misfit(letter), several));
            }
            kinds.iter().for_each(|kind| seconds[kind.index()] = second.iter().next());
        }
        Ok(seconds)
    }

    /// The line that speaks for one side: its own, or else the one for both.
    pub fn line_for(&self, stem: &str, colour: Colour) -> Option<&Line> {
        self.line(&format!("{stem}{colour}")).or_else(|| self.line(stem))
    }

    /// Each side's kinds by a key that has sides. Where that is not set, they are `usual`.
    pub fn kinds_by_side(&self, stem: &str, usual: Kinds) -> Result<[Kinds; 2], Fault> {
        let read = |colour| self.line_for(stem, colour).map_or(Ok(usual), |line| self.read_kinds(line, &line.value));
        Ok([read(Colour::White)?, read(Colour::Black)?])
    }

    pub fn flags_by_side(&self, stem: &str) -> [bool; 2] {
        Colour::BOTH.map(|colour| self.line_for(stem, colour).is_some_and(|line| line.value == "true"))
    }

    pub fn regions_by_side(&self, stem: &str) -> Result<[Region; 2], Fault> {
        let read = |colour| match self.line_for(stem, colour) {
            Some(line) => self.read_region(line, &line.value),
            None => self.region(stem),
        };
        Ok([read(Colour::White)?, read(Colour::Black)?])
    }

    /// Letters, or `*` for all. Those after a `-` are left out.
    pub fn read_kinds(&self, line: &Line, text: &str) -> Result<Kinds, Fault> {
        let read = |letters: &str| {
            letters.chars().filter(|letter| !" ,".contains(*letter)).try_fold(Kinds::NONE, |kinds, letter| {
                let named = if letter == '*' { self.all_kinds() } else { self.named(letter) };
                if named.is_empty() { Err(self.missing_piece(line, letter)) } else { Ok(kinds.and(named)) }
            })
        };
        let (wanted, unwanted) = text.split_once('-').unwrap_or((text, ""));
        Ok(read(wanted)?.without(read(unwanted)?))
    }

    fn missing_piece(&self, line: &Line, letter: char) -> Fault {
        let letters: String = self.pieces.iter().map(|piece| piece.letter.to_ascii_lowercase()).collect();
        let reason = format!("the game has no piece {}, only {letters}", quoted(&letter.to_string()));
        let chessman = CHESSMEN.iter().find(|chessman| chessman.letter.eq_ignore_ascii_case(&letter));
        match chessman {
            Some(chessman) => line.contradicts(&self.line_or_default(chessman.name), &reason),
            None => line.fault(&letter.to_string(), reason),
        }
    }

    pub fn region(&self, name: &str) -> Result<Region, Fault> {
        let line = self.line_or_default(name);
        self.read_region(&line, &line.value)
    }

    /// The regions of the keys `{stem}White` and `{stem}Black`.
    pub fn regions(&self, stem: &str) -> Result<[Region; 2], Fault> {
        Ok([self.region(&format!("{stem}White"))?, self.region(&format!("{stem}Black"))?])
    }

    /// Squares, with `*` for any file or rank. Those beyond the board count for nothing, so that a smaller one can inherit.
    pub fn read_region(&self, line: &Line, text: &str) -> Result<Region, Fault> {
        let mut words = text.split([' ', ',']).filter(|word| !["", "-"].contains(word));
        words.try_fold(Region::EMPTY, |region, word| {
            let any_file = word.starts_with('*');
            let any_rank = word.ends_with('*');
            let name = match word {
                "*" | "**" => "a1".into(),
                _ if any_file => word.replacen('*', "a", 1),
                _ => {
                    word.strip_suffix('*').filter(|file| file.len() == 1).map_or(word.into(), |file| format!("{file}1"))
                }
            };
            let is_on_some_board =
                |(file, rank): (u8, u8)| i32::from(file) < Grid::MOST_FILES && i32::from(rank) < Grid::MOST_RANKS;
            let square = split_square_name(&name).filter(|&(square, rest)| rest.is_empty() && is_on_some_board(square));
            let ((file, rank), _) = square.ok_or_else(|| line.misfit(word))?;
            let is_named = |square| {
                (any_file || self.grid.file(square) == i32::from(file))
                    && (any_rank || self.grid.rank(square) == i32::from(rank))
            };
            Ok(region | self.grid.region(is_named))
        })
    }

    /// White's region, and the same from Black's side.
    pub fn mirrored(&self, region: Region) -> [Region; 2] {
        Colour::BOTH.map(|colour| region.into_iter().map(|square| self.grid.relative_square(colour, square)).collect())
    }
}
