//! Draws a scene in colour.

use console::Style;

use crate::engine::{Cell, Colour, Figure, Layout, Look, Scene, Spot, Tradition};

/// Places in the terminal's palette of 256.
const LIGHT: u8 = 180;
const DARK: u8 = 137;
const MARKED: [u8; 2] = [143, 186];
const FOG: u8 = 238;
const CHECK: u8 = 167;
const PALACE: [u8; 2] = [173, 179];
const RIVER: u8 = 74;
const WALL: u8 = 240;
const DUCK: u8 = 226;
const RED: u8 = 124;
const BLUE: u8 = 19;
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
        let square = |file| square(scene, layout, Spot { file, rank }, marked);
        lines.push(format!("{:>2} {}", rank + 1, files().map(square).collect::<String>()));
        if layout.has_river && lines.len() == layout.ranks as usize / 2 {
            lines.push(format!("   {}", Style::new().on_color256(RIVER).apply_to("   ".repeat(layout.files as usize))));
        }
    }
    lines
        .push(format!("   {}", files().map(|file| format!(" {} ", char::from(b'a' + file as u8))).collect::<String>()));
    lines.extend(legend(layout));
    [lines, scene.captions(), vec![scene.turn.clone()]].concat().join("\n")
}

fn square(scene: &Scene, layout: &Layout, spot: Spot, marked: &[Spot]) -> String {
    let cell = spot.cell(scene);
    // In grid chess the cells are shaded, since no line fits between two squares.
    let in_cells = |(files, ranks): (i32, i32)| (spot.file + files as usize) / 2 + (spot.rank + ranks as usize) / 2;
    let shade = layout.cells.map_or(spot.file + spot.rank, in_cells) % 2;
    let is_near =
        |&(file, rank): &(i32, i32)| spot.file.abs_diff(file as usize) < 2 && spot.rank.abs_diff(rank as usize) < 2;
    let is_wall = cell.mark == Some('*');
    let ground = match cell {
        Cell { is_dark: true, .. } => FOG,
        Cell { is_checked: true, .. } => CHECK,
        _ if is_wall => {
            if scene.has_duck {
                DUCK
            } else {
                WALL
            }
        }
        _ if marked.contains(&spot) => MARKED[shade],
        _ if layout.palaces.iter().any(is_near) => PALACE[shade],
        _ => [DARK, LIGHT][shade],
    };
    let inks = match layout.tradition {
        Tradition::Xiangqi => [RED, PIECES[1]],
        Tradition::Janggi => [BLUE, RED],
        _ => PIECES,
    };
    let ink = inks[cell.piece.map_or(Colour::Black, Colour::of_case)];
    let text = if is_wall && scene.has_duck { "🦆 ".into() } else { sign(cell, layout) };
    Style::new().bold().color256(ink).on_color256(ground).apply_to(text).to_string()
}

/// Three columns wide, of which a character takes two. A piece that has no sign of its own goes by its letter.
fn sign(cell: Cell, layout: &Layout) -> String {
    let mark = cell.mark.unwrap_or(' ');
    let figure_of = |letter: char| layout.figures.iter().find(|figure| figure.letter.eq_ignore_ascii_case(&letter));
    let Some((letter, figure)) = cell.piece.and_then(|letter| Some((letter, figure_of(letter)?))) else {
        return format!("  {mark}");
    };
    let turned = cell.unpromoted.and_then(|back| figure_of(back)?.turned_glyph);
    let chessman = Look::CHESSMEN.iter().position(|&look| look == figure.look).filter(|_| figure.betza.is_none());
    match (turned.or(figure.glyphs.map(|glyphs| glyphs[Colour::of_case(letter)])), cell.unpromoted) {
        (Some(glyph), back) => format!("{}{glyph}", if back.is_some() { '+' } else { mark }),
        (None, Some(back)) => format!("+{} ", back.to_ascii_uppercase()),
        _ if layout.tradition == Tradition::Stones => format!(" ●{mark}"),
        _ => format!(" {}{mark}", chessman.map_or(figure.letter, |index| ['♟', '♞', '♝', '♜', '♛', '♚'][index])),
    }
}

/// The letter to type for each character.
fn legend(layout: &Layout) -> Option<String> {
    let entry = |figure: &Figure| {
        let [white, black] = figure.glyphs?;
        Some(format!("{} {white}{}", figure.letter, String::from_iter((black != white).then_some(black))))
    };
    Some(layout.figures.iter().filter_map(entry).collect::<Vec<_>>().join("  ")).filter(|line| !line.is_empty())
}
