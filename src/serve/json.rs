//! Scenes, pieces and actions, in the JSON that the page draws.

use serde_json::{Value, json};

use crate::engine::{Cell, Colour, Figure, Gesture, Layout, Scene, Spot};

pub fn action(text: &str) -> Value {
    let Gesture { drop, spots, promotion, turn, wall, .. } = Gesture::of(text);
    let (squares, wall): (Vec<String>, _) =
        (spots.iter().map(Spot::to_string).collect(), wall.map(|wall| wall.to_string()));
    json!({ "text": text, "drop": drop, "squares": squares, "promotion": promotion, "turn": turn, "wall": wall })
}

/// With `gate` if its letter is no promotion, but a piece from the hand that comes in on the mover's first rank.
pub fn offer(text: &str, scene: &Scene, side: Colour) -> Value {
    let (Gesture { spots, promotion, .. }, mut offer) = (Gesture::of(text), action(text));
    let is_held = |letter: &char| scene.hands.as_ref().is_some_and(|hands| hands[side].contains(side.case(*letter)));
    let first_rank = if side == Colour::White { 0 } else { scene.rows.len().saturating_sub(1) };
    if let Some(letter) = promotion.filter(is_held).filter(|_| spots[0].rank == first_rank) {
        offer["gate"] = json!(letter);
    }
    offer
}

/// Each square is its piece, `^` and its other side if it is turned over, its mark, `?` if it is dark, and `+` after a
/// king in check.
pub fn scene(scene: &Scene, layout: Option<&Layout>) -> Value {
    let cell = |cell: &Cell| {
        let piece = [cell.piece, cell.unpromoted.and(Some('^')), cell.unpromoted];
        let signs = [cell.mark, cell.is_dark.then_some('?'), cell.is_checked.then_some('+')];
        String::from_iter(piece.into_iter().chain(signs).flatten())
    };
    json!({
        "rows": scene.rows.iter().map(|row| row.iter().map(cell).collect::<Value>()).collect::<Value>(),
        "hands": scene.hands,
        "palaces": layout.map(|layout| &layout.palaces),
        "hasRiver": layout.is_some_and(|layout| layout.has_river),
        "cells": layout.and_then(|layout| layout.cells),
        "hasDuck": scene.has_duck,
        "away": scene.away,
        "legend": scene.legend,
        "cards": scene.cards,
        "stack": scene.stack.map(|cards| json!({ "red": cards.red, "black": cards.black })),
        "standings": scene.standings.iter().map(|line| json!({ "banked": line.banked, "atStake": line.at_stake, "goal": line.goal })).collect::<Value>(),
        "notes": scene.notes,
    })
}

pub fn figures(layout: Option<&Layout>) -> Vec<Value> {
    layout.map_or(Vec::new(), |layout| layout.figures.iter().map(|own| figure(own, layout)).collect())
}

fn figure(figure: &Figure, layout: &Layout) -> Value {
    json!({
        "letter": figure.letter,
        "name": figure.name,
        "betza": figure.betza,
        "look": format!("{:?}", figure.look),
        "tradition": format!("{:?}", layout.tradition),
        "glyphs": figure.glyphs,
        "turnsInto": figure.turns_into,
        "turnedGlyph": figure.turned_glyph,
        "steps": figure.steps,
        "captures": figure.captures,
        "hops": figure.hops,
        "hopsOnlyToCapture": figure.hops_only_to_capture,
    })
}
