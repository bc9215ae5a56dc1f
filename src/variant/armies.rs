//! Different armies: each side's knights, bishops, rooks and queen are replaced by those of the army that it brings.

use super::fault::{Fault, quoted};
use super::pieces::{CHESSMEN, PieceType};
use super::spec::Spec;
use crate::board::{BISHOP, Colour, Grid, KNIGHT, Kind, QUEEN, ROOK};

const PLACES: [Kind; 4] = [KNIGHT, BISHOP, ROOK, QUEEN];
const KEYS: [&str; 2] = ["whiteArmy", "blackArmy"];

/// The names of the armies that a game has.
pub fn names(spec: &Spec) -> impl Iterator<Item = &str> {
    spec.value("armies").split(',').filter_map(|army| army.split_whitespace().next())
}

/// The two armies that meet.
pub struct Pairing {
    names: [String; 2],
    /// By [`PLACES`].
    officers: [Vec<PieceType>; 2],
}

impl Pairing {
    /// None in a game without armies. `chosen` holds the names that the options give, which the game may lack.
    pub fn read(spec: &Spec, grid: Grid, chosen: [Option<&str>; 2]) -> Result<Option<Pairing>, Fault> {
        let Some(line) = spec.changed("armies") else { return Ok(None) };
        let mut armies: Vec<(&str, Vec<PieceType>)> = Vec::new();
        for army in line.value.split(',').map(str::trim) {
            let words: Vec<&str> = army.split(' ').collect();
            let [name, officers @ ..] = &words[..] else { continue };
            if officers.len() != PLACES.len() || !name.chars().all(|letter| letter.is_ascii_lowercase()) {
                return Err(line.misfit(army));
            }
            let read = |(text, place): (&&str, Kind)| Ok(in_place(PieceType::read(line, text, None, grid)?, place));
            armies.push((name, officers.iter().zip(PLACES).map(read).collect::<Result<_, Fault>>()?));
        }
        let find = |name: &str| armies.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let pick = |colour: Colour| {
            let default = spec.line_or_default(KEYS[colour]);
            let unknown =
                || default.fault(&default.value, format!("{} is none of the game's armies", quoted(&default.value)));
            let default =
                if default.value.is_empty() { &armies[0] } else { find(&default.value).ok_or_else(unknown)? };
            Ok(chosen[colour].and_then(find).unwrap_or(default).clone())
        };
        let [white, black] = [pick(Colour::White)?, pick(Colour::Black)?];
        Ok(Some(Pairing { names: [white.0.into(), black.0.into()], officers: [white.1, black.1] }))
    }

    /// Replaces the game's own officers. A piece that both armies have is one kind.
    pub fn replace(&self, spec: &Spec, pieces: &mut Vec<PieceType>) -> Result<(), Fault> {
        for place in PLACES {
            let chessman = &CHESSMEN[place.index()];
            let is_usual = |piece: &PieceType| {
                piece.chessman == Some(place) && piece.letter == chessman.letter && piece.moves_as(place)
            };
            let index = pieces.iter().position(is_usual).ok_or_else(|| {
                let reason = "an army takes the places of the knight, bishop, rook and queen of chess";
                self.officers[0][0].line.contradicts(&spec.line_or_default(chessman.name), reason)
            })?;
            pieces.remove(index);
        }
        let [white, black] = &self.officers;
        let is_shared =
            |piece: &&PieceType| white.iter().any(|own| (own.letter, &own.betza) == (piece.letter, &piece.betza));
        pieces.extend(white.iter().chain(black.iter().filter(|piece| !is_shared(piece))).cloned());
        Ok(())
    }

    /// A start's first field, with the letters of the chessmen replaced.
    pub fn dress(&self, placement: &str) -> String {
        let replace = |letter: char| {
            let colour = Colour::of_case(letter);
            let officer =
                self.officers[colour].iter().find(|piece| piece.stands_for == Some(letter.to_ascii_uppercase()));
            officer.map_or(letter, |piece| colour.case(piece.letter))
        };
        placement.chars().map(replace).collect()
    }

    pub fn legend(&self) -> Vec<String> {
        let line = |colour: Colour| {
            let moves: Vec<String> =
                self.officers[colour].iter().map(|piece| format!("{} moves {}", piece.letter, piece.betza)).collect();
            format!("{colour}'s army is {}: {}", self.names[colour], moves.join(", "))
        };
        Colour::BOTH.map(line).into()
    }
}

fn in_place(piece: PieceType, place: Kind) -> PieceType {
    let usual = &CHESSMEN[place.index()];
    let is_usual = piece.letter == usual.letter && piece.moves_as(place);
    PieceType {
        name: is_usual.then(|| usual.name.into()),
        chessman: is_usual.then_some(place),
        stands_for: Some(usual.letter),
        place: Some(place),
        ..piece
    }
}
