//! How likely a side in fog is to make each of its moves, judged mostly by what it sees.
//!
//! A move's odds are e to the power of its appeal. The weights were fitted by maximum likelihood to 7,000 moves of
//! motley's own games of darkness. Worths are in pawns.

use super::fog::{is_plain, reach, sight};
use crate::board::{Piece, Square, SquareSet};
use crate::game::{Action, Form, Game, Searchable, Stakes, Wanted};
use crate::position::{Instance, Position};

const BETTER_SQUARE: f32 = 4.8;
/// Times the logarithm of the distance.
const DISTANCE: f32 = -0.3;
const CASTLING: f32 = 2.3;
const VICTIM: f32 = 0.4;
/// For what a capture wins even if it is answered.
const SURE_GAIN: f32 = 0.4;
const SAFE_CAPTURE: f32 = 2.1;
const SEEN_LOSS: f32 = -1.9;
/// The mover cannot see this loss coming, but often suspects it.
const UNSEEN_LOSS: f32 = -1.7;
const FLIGHT: f32 = 1.0;
const FLEEING_WORTH: f32 = 0.2;
/// Times the square root of what is threatened, from a square that the opponent sees and from one that it does not.
const THREAT: [f32; 2] = [0.5, 1.0];
const CHECK: [f32; 2] = [0.3, 1.9];
const KING_LEFT_ATTACKED: f32 = -3.3;
const WIN: f32 = 12.0;

fn pawns(worth: i32, most: i32) -> f32 {
    worth.clamp(0, most) as f32 / 100.0
}

/// What the appeals of one position's moves share.
struct Outlook<'a, I: Instance> {
    position: &'a Position<I>,
    /// The position without the enemy pieces that the mover does not see, but for the king.
    known: Position<I>,
    /// The mover's pieces that it knows to be in danger.
    threatened: I::Set,
    guarded: I::Set,
    is_checked: bool,
}

impl<'a, I: Instance> Outlook<'a, I> {
    fn of(position: &'a Position<I>) -> Self {
        let us = position.side;
        let mut known = *position;
        for square in position.board.side(!us) & !sight(position, us) & !position.kings() {
            known.board.take(square);
        }
        let theirs = known.for_side(!us);
        let mut captures = Vec::new();
        if theirs.current_step().is_none() {
            theirs.list_actions(Wanted::Noisy, &mut captures);
        }
        let mut threatened = I::Set::EMPTY;
        for capture in captures {
            if capture.has_origin() && theirs.see_ge(capture, 50) {
                threatened |= I::Set::of(capture.to());
            }
        }
        let guarded = reach(position, !us);
        Outlook { position, known, threatened, guarded, is_checked: position.in_check(us) }
    }

    fn appeal(&self, action: Action, placing: &dyn Fn(Piece, Square) -> i32) -> f32 {
        let position = self.position;
        let stakes = position.stakes(action);
        if stakes.gain >= Stakes::GAME {
            return WIN;
        }
        let piece = position.mover(action);
        let looks_safe = self.known.see_ge(action, 0);
        let mut appeal = if looks_safe { 0.0 } else { SEEN_LOSS };
        if action.form() == Form::Castle {
            appeal += CASTLING;
        } else if action.has_origin() {
            let progress = (placing(piece, action.to()) - placing(piece, action.from())).clamp(-60, 60);
            let distance = position.grid().distance(action.from(), action.to()).max(1);
            appeal += BETTER_SQUARE * progress as f32 / 100.0 + DISTANCE * (distance as f32).ln();
        }
        if looks_safe && action.has_origin() && self.threatened.contains(action.from()) {
            appeal += FLIGHT + FLEEING_WORTH * pawns(position.see_value(piece.kind), 600);
        }
        if (self.is_checked || position.is_king(piece.kind)) && position.after(action).in_check(position.side) {
            appeal += KING_LEFT_ATTACKED;
        }
        appeal + self.exchange(action, stakes, looks_safe) + self.menace(action, piece, stakes, looks_safe)
    }

    fn exchange(&self, action: Action, Stakes { gain, risk }: Stakes, looks_safe: bool) -> f32 {
        let is_safe = looks_safe && self.position.see_ge(action, 0);
        if gain <= 0 {
            return if looks_safe && !is_safe { UNSEEN_LOSS } else { 0.0 };
        }
        VICTIM * pawns(gain, 600) + SURE_GAIN * pawns(gain - risk, 400) + SAFE_CAPTURE * f32::from(is_safe)
    }

    /// For what the piece attacks from its new square.
    fn menace(&self, action: Action, piece: Piece, Stakes { gain, risk }: Stakes, looks_safe: bool) -> f32 {
        let position = self.position;
        let enemies = position.board.side(!position.side);
        let targets = position.attacks(piece, action.to(), position.board.occupied()) & enemies;
        if targets.is_empty() {
            return 0.0;
        }
        let is_unseen = usize::from(!self.guarded.contains(action.to()));
        let mut threat = 0;
        for square in targets & !position.kings() {
            threat = threat.max(position.capture_value(square) - if self.guarded.contains(square) { risk } else { 0 });
        }
        let threat = if gain <= 0 && looks_safe { pawns(threat, 500).sqrt() } else { 0.0 };
        THREAT[is_unseen] * threat + CHECK[is_unseen] * f32::from(targets.intersects(position.kings()))
    }
}

/// Adds each action's odds to a list. `placing` is what a piece is worth on a square.
pub fn list<I: Instance>(
    position: &Position<I>,
    actions: &[Action],
    placing: &dyn Fn(Piece, Square) -> i32,
    odds: &mut Vec<f32>,
) {
    let outlook = Outlook::of(position);
    for &action in actions {
        odds.push(if is_plain(action) { outlook.appeal(action, placing).min(WIN).exp() } else { 1.0 });
    }
}
