//! Shows how a piece moves.

use anyhow::{Context, Result};

use crate::engine::{Figure, Gesture, Layout, Scene, Spot};

/// `wanted` is a square, a letter or a name. For a square, the legal moves from it follow.
pub fn explain(wanted: &str, layout: &Layout, scene: &Scene, actions: &[String]) -> Result<String> {
    let spot = Spot::split(wanted).filter(|(_, rest)| rest.is_empty()).map(|(spot, _)| spot);
    let on_square = spot.map(|spot| spot.cell(scene).piece.with_context(|| format!("You see no piece on {spot}")));
    let wanted = on_square.transpose()?.map_or(wanted.into(), String::from);
    let is_named = |figure: &&Figure| {
        wanted.eq_ignore_ascii_case(&title(figure)) || wanted.eq_ignore_ascii_case(&figure.letter.to_string())
    };
    let figure = layout.figures.iter().find(is_named).with_context(|| {
        let known: Vec<String> =
            layout.figures.iter().map(|figure| format!("{} {}", figure.letter, title(figure))).collect();
        format!("Give a square, or one of the pieces: {}", known.join(", "))
    })?;
    let mut text =
        format!("White's {} ({}) on an empty board:\n{}", title(figure), figure.letter, diagram(figure, layout));
    text += "* moves or captures, o only moves, x only captures\n";
    if !figure.hops.is_empty() {
        text += "It also goes on beyond a piece in its way.\n";
    }
    if let Some(spot) = spot {
        let starts_there = |action: &&String| Gesture::of(action).journey().is_some_and(|(from, _)| from == spot);
        let own: Vec<&str> = actions.iter().filter(starts_there).map(String::as_str).collect();
        text +=
            &format!("From {spot} you can play: {}\n", if own.is_empty() { "nothing".into() } else { own.join(" ") });
    }
    Ok(text)
}

fn title(figure: &Figure) -> String {
    figure.name.unwrap_or("piece").into()
}

/// The piece stands in the middle of the game's board, from where its leaps were measured.
fn diagram(figure: &Figure, layout: &Layout) -> String {
    let offsets = |count: i32| (0..count).map(move |index| index - (count - 1) / 2);
    let sign = |leap| match (figure.steps.contains(&leap), figure.captures.contains(&leap)) {
        _ if leap == (0, 0) => figure.letter,
        (true, true) => '*',
        (true, false) => 'o',
        (false, true) => 'x',
        (false, false) => '.',
    };
    let row = |rank| offsets(layout.files).flat_map(move |file| [' ', sign((file, rank))]).chain(['\n']);
    offsets(layout.ranks).rev().flat_map(row).collect()
}
