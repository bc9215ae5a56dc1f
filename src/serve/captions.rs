//! The list of a board's actions, and the words that go with each.

use std::cell::OnceCell;

use anyhow::Result;

use crate::engine::{Actor, Colour, Gesture, Record, Seat};

pub struct MoveEntry {
    /// None for chance, and for a piece from the other board.
    pub seat: Option<usize>,
    /// Whose turn it falls in.
    pub side: Colour,
    pub is_chance: bool,
    /// Worked out when it is first shown, so that the server starts quickly with many games.
    caption: OnceCell<Caption>,
}

pub struct Caption {
    pub label: String,
    /// What the action did that its label does not say, and to whom.
    pub story: Option<(Seat, String)>,
}

impl MoveEntry {
    /// For the action that comes next in a record.
    pub fn before(record: &dyn Record, board: usize) -> MoveEntry {
        let actor = record.actor();
        let seat = if let Some(Actor::Seat(seat)) = actor { Some(2 * board + seat.number()) } else { None };
        MoveEntry { seat, side: record.side(), is_chance: actor == Some(Actor::Chance), caption: OnceCell::new() }
    }

    pub fn arrival(side: Colour) -> MoveEntry {
        MoveEntry { seat: None, side, is_chance: false, caption: OnceCell::new() }
    }
}

/// Plays an action, and returns it in SAN. A pass keeps its spelling, and so does a move that still waits for its card.
pub fn label(record: &mut (dyn Record + 'static), action: &str) -> Result<String> {
    if Gesture::of(action).is_pass() || record.scene(None)?.stack.is_some() {
        record.act(action).map(|()| action.into())
    } else {
        record.act_in_san(action)
    }
}

/// One for each of a record's actions.
pub fn captions<'a>(record: &(dyn Record + 'static), moves: &'a [MoveEntry]) -> Vec<&'a Caption> {
    let known = moves.iter().take_while(|entry| entry.caption.get().is_some()).count();
    if known < moves.len() {
        let mut replay = record.earlier(known);
        for (entry, action) in moves.iter().zip(record.told(None)).skip(known) {
            let story = replay.narrate(&action);
            let label = label(&mut *replay, &action).unwrap_or(action);
            entry.caption.get_or_init(|| Caption { label, story });
        }
    }
    moves.iter().filter_map(|entry| entry.caption.get()).collect()
}

/// The length before the first decision of the last turn in which one of these seats made any.
pub fn start_of_last_turn(moves: &[MoveEntry], holds: &dyn Fn(usize) -> bool) -> Option<usize> {
    let last = moves.iter().rposition(|entry| entry.seat.is_some_and(holds))?;
    let MoveEntry { seat, side, .. } = moves[last];
    let is_of_turn = |entry: &MoveEntry| entry.side == side && entry.seat.is_none_or(|other| Some(other) == seat);
    let start = moves[..last].iter().rposition(|entry| !is_of_turn(entry)).map_or(0, |other| other + 1);
    (start..=last).find(|&index| moves[index].seat == seat)
}
