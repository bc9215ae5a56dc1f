//! Describes a game that XBoard does not know.

use crate::engine::{Colour, Layout, Look};

/// XBoard's pictures, in the order of its table of letters. The king's comes after the last that is used.
const PICTURES: [Option<Look>; 21] = {
    use Look::*;
    [
        Some(Pawn),
        Some(Knight),
        Some(Bishop),
        Some(Rook),
        Some(Queen),
        Some(Minister),
        Some(Elephant),
        Some(Archbishop),
        Some(Chancellor),
        None,
        Some(Guard),
        Some(Cannon),
        Some(Zebra),
        Some(CrownedBishop),
        Some(CrownedRook),
        Some(Amazon),
        Some(Tower),
        Some(Falcon),
        None,
        None,
        Some(Unicorn),
    ]
};

/// The places in the table whose pieces XBoard treats as pawns.
const PAWN_PLACES: [usize; 2] = [0, 18];

/// White's letters in the order of XBoard's pictures. A piece whose picture is taken gets a spare one.
fn piece_table(figures: impl Iterator<Item = (char, Look)>) -> String {
    let mut places = [None; PICTURES.len()];
    let mut king = None;
    let mut unplaced = Vec::new();
    for (letter, look) in figures {
        let own_place = PICTURES.iter().position(|&picture| picture == Some(look));
        match own_place.filter(|&place| places[place].is_none()) {
            Some(place) => places[place] = Some(letter),
            None if look == Look::King && king.is_none() => king = Some(letter),
            None => unplaced.push(letter),
        }
    }
    let spare = places.iter_mut().enumerate().rev().filter(|(at, place)| place.is_none() && !PAWN_PLACES.contains(at));
    spare.zip(unplaced).for_each(|((_, place), letter)| *place = Some(letter));
    let others = String::from_iter(places.map(|letter| letter.unwrap_or('.')));
    format!("{}{}", others.trim_end_matches('.'), king.unwrap_or('.'))
}

/// The `setup` line for a position, and a `piece` line for each piece whose moves XBoard's Betza notation can say.
pub fn lines(layout: &Layout, fen: &str) -> Vec<String> {
    let table = piece_table(layout.figures.iter().map(|figure| (figure.letter, figure.look)));
    // Only the parent lion relays passes, but under it every capture goes to the hand.
    let parent = match layout {
        Layout { refills_hands: true, .. } => "crazyhouse",
        Layout { has_hands: true, files: 8, .. } => "bughouse",
        _ => "lion",
    };
    let Layout { files, ranks, .. } = layout;
    let slots = if layout.has_hands { layout.figures.len() - 1 } else { 0 };
    let setup = format!("setup ({table}{}) {files}x{ranks}+{slots}_{parent} {fen}", table.to_lowercase());
    let plain = layout
        .figures
        .iter()
        .filter_map(|figure| Some((figure.letter, figure.betza.filter(|betza| !betza.contains(['[', 'I']))?)));
    [setup].into_iter().chain(plain.map(|(letter, betza)| format!("piece {letter}& {betza}"))).collect()
}

/// A FEN without the words that are ours alone.
pub fn plain_fen(fen: &str) -> String {
    fen.split(' ').filter(|field| !field.contains(['=', '+'])).collect::<Vec<_>>().join(" ")
}

/// A starting position as XBoard passes it on to the second engine: a side without a rook has lost its castling.
pub fn as_xboard_repeats(start: &str) -> String {
    let plain = plain_fen(start);
    let mut fields: Vec<&str> = plain.split(' ').collect();
    let [board, _, rights, ..] = fields[..] else { return plain };
    let kept: String = rights.chars().filter(|&right| board.contains(Colour::of_case(right).case('R'))).collect();
    fields[2] = if kept.is_empty() { "-" } else { &kept };
    fields.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_that_look_alike_all_get_a_place() {
        let figures = [('P', Look::Pawn), ('N', Look::Knight), ('M', Look::Knight), ('K', Look::King)];
        assert_eq!(piece_table(figures.into_iter()), "PN..................MK");
    }
}
