//! The text of the notes that a person gets in XBoard.

use std::time::Duration;

use crate::engine::{Colour, News, Record, Scene, Spot};

/// XBoard wraps no line of a note.
const WIDTH: usize = 70;
/// A note has no scroll bar.
const MOST_LINES_OF_MOVES: usize = 12;

/// The only text that does not go through the mirror.
pub const FLIPPED: &str = r"XBoard always gives you White after a redraw, so the colours have flipped:\nyour pieces are now the white ones, and the ranks count from your side.";

/// Two backslashes first make XBoard heed the line breaks.
pub fn note(lines: &str) -> String {
    format!(r"telluser \\{lines}")
}

fn wrapped(heading: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines = vec![heading.to_string()];
    for (index, item) in items.enumerate() {
        let line = lines.last_mut().expect("there is a heading");
        *line += if index == 0 { "" } else { "," };
        if line.len() + item.len() < WIDTH { *line += &format!(" {item}") } else { lines.push(item) }
    }
    lines
}

/// The players' actions, and then what chance and the special rules did.
pub fn played(news: &[News]) -> Vec<String> {
    let listed: Vec<String> = news.iter().filter(|news| !news.is_chance).map(News::wording).collect();
    let list = if listed.is_empty() { Vec::new() } else { wrapped("Played:", listed.into_iter()) };
    list.into_iter().chain(news.iter().filter_map(|news| news.story.clone())).collect()
}

/// The whole game, or as much of its end as fits.
pub fn move_list(record: &(dyn Record + 'static), person: Colour) -> Vec<String> {
    let mut lines = wrapped("The game so far:", record.news(0, Some(person)).iter().map(News::wording));
    if lines.len() > MOST_LINES_OF_MOVES {
        lines.splice(..=lines.len() - MOST_LINES_OF_MOVES, ["The game's last moves:".into()]);
    }
    lines
}

pub fn clocks(persons: Duration, engines: Duration) -> String {
    let [persons, engines] =
        [persons, engines].map(|left| format!("{}:{:02}", left.as_secs() / 60, left.as_secs() % 60));
    format!("Time left: you {persons}, motley {engines}")
}

/// Names the pieces that XBoard has only borrowed pictures for, by where they are.
pub fn legend(record: &dyn Record, scene: &Scene) -> Vec<String> {
    let squares = |letter: char| -> Vec<String> {
        let cells = scene
            .rows
            .iter()
            .enumerate()
            .flat_map(|(rank, row)| row.iter().enumerate().map(move |(file, cell)| (Spot { file, rank }, cell)));
        let own = cells.filter(|(_, cell)| cell.piece.is_some_and(|piece| piece.eq_ignore_ascii_case(&letter)));
        own.map(|(spot, _)| spot.to_string()).collect()
    };
    let figures = record.layout().map_or(Vec::new(), |layout| layout.figures);
    let lines = figures.iter().filter(|figure| figure.betza.is_some()).map(|figure| {
        let is_held = scene.hands.as_ref().is_some_and(|hands| hands.concat().to_uppercase().contains(figure.letter));
        let place = match &squares(figure.letter)[..] {
            [] if is_held => "in hand".into(),
            [] => "not on the board".into(),
            all if all.len() > 4 => format!("on {} and others", all[..3].join(" ")),
            all => format!("on {}", all.join(" ")),
        };
        format!("{} is the {}, {place}", figure.letter, figure.name.unwrap_or("new piece"))
    });
    let mut lines: Vec<String> = lines.collect();
    lines.extend((!lines.is_empty()).then(|| "Lift a piece to see where it can go.".into()));
    lines
}
