//! Says why a move in SAN is not legal, by asking the game about the moves that it could stand for.

use anyhow::{Error, anyhow};

use super::reading::San;
use super::{CASTLINGS, PAWN};
use crate::engine::{Colour, Figure, Gesture, Record, Scene, Spot};

/// None if the text is in the game's own spelling, or in none, so that the game's own reason is the best.
pub fn explain(record: &dyn Record, scene: &Scene, text: &str) -> Option<Error> {
    if let Some(index) = CASTLINGS.iter().position(|&name| name == text.replace(['0', 'o'], "O")) {
        return against_castling(record, scene, index == 0);
    }
    let san = San::read(text).filter(|_| !text.contains(':') && Gesture::of(text).journey().is_none())?;
    let (layout, side, to) = (record.layout()?, record.side(), san.to);
    if to.file >= layout.files as usize || to.rank >= layout.ranks as usize {
        return Some(anyhow!("the board has no square {to}"));
    }
    let Some(figure) = layout.figures.iter().find(|figure| figure.letter == san.letter) else {
        let letters: String = layout.figures.iter().map(|figure| figure.letter).collect();
        return Some(anyhow!("'{}' is no piece of this game, which has {letters}", san.letter));
    };
    if san.is_turned || san.wall.is_some() {
        return Some(anyhow!("{side} has no such move"));
    }
    if san.is_drop {
        return record.respell(&format!("{}@{to}", san.letter)).err();
    }
    against_move(record, scene, san, figure, side)
}

fn against_move(record: &dyn Record, scene: &Scene, san: San, figure: &Figure, side: Colour) -> Option<Error> {
    let (name, to) = (figure.name.map_or(san.letter.to_string(), String::from), san.to);
    let mut origins: Vec<Spot> = men(scene, side, san.letter).filter(|&from| san.may_start_at(from)).collect();
    if origins.is_empty() {
        let place = match (san.file, san.rank) {
            (Some(file), Some(rank)) => format!(" on {}", Spot { file, rank }),
            (Some(file), None) => format!(" on the {}-file", char::from(b'a' + file as u8)),
            (None, Some(rank)) => format!(" on rank {}", rank + 1),
            (None, None) => String::new(),
        };
        return Some(anyhow!("{side} has no {name}{place}"));
    }
    if to.cell(scene).piece.is_some_and(|letter| Colour::of_case(letter) == side) {
        return Some(anyhow!("{side} has a piece on {to} already"));
    }
    if origins.len() > 1 {
        origins.retain(|&from| is_in_line(figure, side, from, to));
    }
    let ask = |from| record.respell(&format!("{from}{to}{}", String::from_iter(san.promotion))).err();
    let mut reasons: Vec<String> = origins.into_iter().filter_map(ask).map(|reason| format!("{reason:#}")).collect();
    reasons.dedup();
    Some(if reasons.is_empty() { anyhow!("no {name} can move to {to}") } else { anyhow!(reasons.join(", and ")) })
}

fn men(scene: &Scene, side: Colour, letter: char) -> impl Iterator<Item = Spot> {
    let letter = if side == Colour::White { letter } else { letter.to_ascii_lowercase() };
    let rows = scene.rows.iter().enumerate();
    let spots = rows.flat_map(|(rank, row)| (0..row.len()).map(move |file| Spot { file, rank }));
    spots.filter(move |spot| spot.cell(scene).piece == Some(letter))
}

/// Whether the piece moves in that direction at all, whatever stands in its way.
fn is_in_line(figure: &Figure, side: Colour, from: Spot, to: Spot) -> bool {
    let (files, ranks) = (to.file as i32 - from.file as i32, (to.rank as i32 - from.rank as i32) * side.sign());
    let leaps = || figure.steps.iter().chain(&figure.captures).copied();
    // A figure lists a rider's squares only as far as the edge is from the middle.
    let rides = |(file, rank)| leaps().any(|leap| leap == (2 * file, 2 * rank));
    let leads_there = |(file, rank)| (2..26).any(|times| (file * times, rank * times) == (files, ranks));
    let is_double_step = figure.letter == PAWN && (files, ranks) == (0, 2);
    is_double_step || leaps().any(|leap| leap == (files, ranks) || rides(leap) && leads_there(leap))
}

fn against_castling(record: &dyn Record, scene: &Scene, is_short: bool) -> Option<Error> {
    let (side, fen) = (record.side(), record.fen().ok()?);
    let king = men(scene, side, record.layout()?.figures.last()?.letter).next();
    let is_towards = |right: char| match right.to_ascii_lowercase() {
        'k' => is_short,
        'q' => !is_short,
        file => king.is_some_and(|king| (file > char::from(b'a' + king.file as u8)) == is_short),
    };
    let mut rights = fen.split(' ').nth(2)?.chars().filter(char::is_ascii_alphabetic);
    Some(if !rights.any(|right| Colour::of_case(right) == side && is_towards(right)) {
        anyhow!("{side} has no right to castle on that side")
    } else if king.is_some_and(|king| king.cell(scene).is_checked) {
        anyhow!("a king may not castle out of check")
    } else {
        anyhow!("a piece is in the way, or the king would cross or reach an attacked square")
    })
}
