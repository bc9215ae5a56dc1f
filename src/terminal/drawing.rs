//! Draws a scene in colour.

use console::Style;

use crate::engine::{Cell, Colour, Layout, Look, Scene, Spot};

/// Places in the terminal's palette of 256.
const LIGHT: u8 = 180;
const DARK: u8 = 137;
const MARKED: [u8; 2] = [143, 186];
const FOG: u8 = 238;
const CHECK: u8 = 167;
const PIECES: [u8; 2] = [231, 16];

/// `bottom` is the side that is drawn nearest. Where the terminal has no colours, this is the picture of `d`.
pub fn draw(scene: &Scene, layout: Option<&Layout>, bottom: Colour, marked: &[Spot]) -> String {
    let Some(layout) = layout.filter(|_| console::colors_enabled()) else { return scene.to_string() };
    let order = |count: i32, is_rising: bool| {
        (0..count as usize).map(move |index| if is_rising { index } else { count as usize - 1 - index })
    };
    let files = || order(layout.files, bottom == Colour::White);
    let mut lines = Vec::new();
    for rank in order(layout.ranks, bottom == Colour::Black) {
        let square =
            |file| square(scene.rows[rank][file], layout, (file + rank) % 2, marked.contains(&Spot { file, rank }));
        lines.push(format!("{:>2} {}", rank + 1, files().map(square).collect::<String>()));
    }
    lines
        .push(format!("   {}", files().map(|file| format!(" {} ", char::from(b'a' + file as u8))).collect::<String>()));
    [lines, scene.captions(), vec![scene.turn.clone()]].concat().join("\n")
}

fn square(cell: Cell, layout: &Layout, shade: usize, is_marked: bool) -> String {
    let ground = match cell {
        Cell { is_dark: true, .. } => FOG,
        Cell { is_checked: true, .. } => CHECK,
        _ => (if is_marked { MARKED } else { [DARK, LIGHT] })[shade],
    };
    let ink = PIECES[cell.piece.map_or(Colour::Black, Colour::of_case)];
    let text = format!(
        " {}{}",
        cell.piece.map_or(' ', |letter| glyph(letter.to_ascii_uppercase(), layout)),
        cell.mark.unwrap_or(' ')
    );
    Style::new().bold().color256(ink).on_color256(ground).apply_to(text).to_string()
}

/// A chessman has a sign of its own, and any other piece goes by its letter.
fn glyph(letter: char, layout: &Layout) -> char {
    let figure = layout.figures.iter().find(|figure| figure.letter == letter && figure.betza.is_none());
    let index = figure.and_then(|figure| Look::CHESSMEN.iter().position(|&look| look == figure.look));
    index.map_or(letter, |index| ['♟', '♞', '♝', '♜', '♛', '♚'][index])
}
