//! The key `turn`: the steps around a move, once for each move of the turn.

use super::fault::{Fault, quoted};
use super::key::Key;
use super::spec::Spec;
use crate::advice;

const MOST_MOVES: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub moves: u8,
    /// In White's turn at move 1.
    pub first_turn_moves: u8,
    /// The place of the move among its steps.
    pub move_step: u8,
    /// Whether a step before the move can put a king in check.
    pub may_uncover_check: bool,
}

/// The words of one move's steps, and how many moves a turn has.
pub fn read(spec: &Spec) -> Result<(Vec<&'static str>, Turn), Fault> {
    let line = spec.line_or_default("turn");
    let known = |word: &str| {
        let nearest =
            Key::steps().map(|step| step.name).min_by_key(|name| advice::slips(name, word)).unwrap_or_default();
        let unknown = || line.fault(word, format!("there is no step {}: the nearest is '{nearest}'", quoted(word)));
        nearest.eq_ignore_ascii_case(word).then_some(nearest).ok_or_else(unknown)
    };
    let words: Vec<&str> =
        line.value.split([' ', ',']).filter(|word| !word.is_empty()).map(known).collect::<Result<_, _>>()?;
    let moves = words.iter().filter(|&&word| word == "move").count().max(1);
    let group = &words[..words.len() / moves];
    let has_twins = group.iter().enumerate().any(|(index, word)| group[..index].contains(word));
    if group.is_empty() || has_twins || words != group.repeat(moves) || moves > MOST_MOVES {
        let form = format!("a turn is up to {MOST_MOVES} moves with the same steps each, as in roll move roll move");
        return Err(line.fault(&line.value, form));
    }
    let first = Some(spec.number("firstTurnMoves") as usize).filter(|&first| first > 0).unwrap_or(moves);
    if first > moves {
        return Err(spec.line_or_default("firstTurnMoves").contradicts(&line, "the first turn cannot be the longer"));
    }
    let turn = Turn { moves: moves as u8, first_turn_moves: first as u8, move_step: 0, may_uncover_check: false };
    Ok((group.into(), turn))
}
