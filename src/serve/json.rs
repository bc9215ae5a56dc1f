//! Scenes, pieces and actions, in the JSON that the page draws.

use serde_json::{Value, json};

use crate::engine::{Cell, Figure, Gesture, Layout, Scene, Spot};

pub fn action(text: &str) -> Value {
    let Gesture { drop, spots, promotion, .. } = Gesture::of(text);
    let squares: Vec<String> = spots.iter().map(Spot::to_string).collect();
    json!({ "text": text, "drop": drop, "squares": squares, "promotion": promotion })
}

/// Each square is its piece and its mark, `?` if it is dark, and `+` after a king in check.
pub fn scene(scene: &Scene) -> Value {
    let cell = |cell: &Cell| {
        String::from_iter(
            [cell.piece, cell.mark, cell.is_dark.then_some('?'), cell.is_checked.then_some('+')].into_iter().flatten(),
        )
    };
    json!({
        "rows": scene.rows.iter().map(|row| row.iter().map(cell).collect::<Value>()).collect::<Value>(),
        "hands": scene.hands,
        "away": scene.away,
        "legend": scene.legend,
        "cards": scene.cards,
        "stack": scene.stack.map(|cards| json!({ "red": cards.red, "black": cards.black })),
        "standings": scene.standings.iter().map(|line| json!({ "banked": line.banked, "atStake": line.at_stake, "goal": line.goal })).collect::<Value>(),
        "notes": scene.notes,
    })
}

pub fn figures(layout: Option<Layout>) -> Vec<Value> {
    layout.map_or(Vec::new(), |layout| layout.figures.iter().map(figure).collect())
}

fn figure(Figure { letter, name, betza, look, steps, captures, hops }: &Figure) -> Value {
    json!({ "letter": letter, "name": name, "betza": betza, "look": format!("{look:?}"), "steps": steps, "captures": captures, "hops": hops })
}
