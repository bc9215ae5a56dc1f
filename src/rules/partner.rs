//! Pieces that arrive in a hand from a partner's board, by the input `hold:N`, which is no turn.

use anyhow::{Context, Result};

use super::{Position, Rules};
use crate::board::{Colour, Kind, Piece};
use crate::game::{Action, Form};

pub fn read_arrival<R: Rules>(position: &Position<R>, text: &str) -> Result<Option<Action>> {
    let Some(letter) = text.strip_prefix("hold:") else { return Ok(None) };
    let piece = position.read_piece(letter.parse().ok().context("one piece arrives at a time, as in hold:N")?)?;
    { *position }.add_to_hand(piece)?;
    Ok(Some(Action::choice(piece.index())))
}

fn arrival(action: Action) -> Option<Piece> {
    (action.form() == Form::Choice).then(|| Kind(action.detail() as u8 / 2).of(Colour::BOTH[action.detail() % 2]))
}

#[inline(always)]
pub fn play<R: Rules>(position: &mut Position<R>, action: Action) {
    if let Some(piece) = arrival(action) {
        *position.in_hand_mut(piece) += 1;
    } else {
        R::make(position, action);
        position.end_turn();
    }
}

pub fn spell<R: Rules>(position: &Position<R>, action: Action) -> String {
    arrival(action)
        .map_or_else(|| position.usual_spelling(action), |piece| format!("hold:{}", position.army().letter(piece)))
}
