//! Describes a game that XBoard does not know.

use crate::engine::{Colour, Figure, Layout, Look, Tradition};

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

/// In shogi, XBoard has its own picture in each of these places, and a piece's other side so many places further on.
const SHOGI_PLACES: [&str; 11] = ["pawn", "knight", "bishop", "rook", "lance", "silver", "", "", "", "gold", ""];
const SPARE_SHOGI_PLACES: [usize; 8] = [6, 7, 8, 10, 2, 3, 5, 9];
/// So many stones are put into a hand that the game does not count.
const STOCK: usize = 40;

/// Whether XBoard can follow the game as a shogi of another size: pieces are turned over, and back only when captured.
pub fn is_like_shogi(layout: &Layout) -> bool {
    layout.tradition == Tradition::Shogi && !layout.turns_back && shogi_table(layout).is_some()
}

/// Without the kinds that exist only as another's other side. None if there are too many.
fn shogi_table(layout: &Layout) -> Option<String> {
    let king = layout.figures.iter().rfind(|figure| figure.look == Look::King).or(layout.figures.last())?;
    let others: Vec<&Figure> = layout.figures.iter().filter(|figure| figure.letter != king.letter).collect();
    let is_only_back = |figure: &Figure| {
        figure.name != Some("gold") && others.iter().any(|other| other.turns_into == Some(figure.letter))
    };
    let own_place = |figure: &Figure| {
        SHOGI_PLACES.iter().position(|&name| figure.name.is_some_and(|own| own.rsplit(' ').next() == Some(name)))
    };
    let mut places = [None; SHOGI_PLACES.len()];
    let mut figures: Vec<&Figure> = others.iter().copied().filter(|figure| !is_only_back(figure)).collect();
    figures.sort_by_key(|figure| own_place(figure).is_none());
    for figure in figures {
        // In some places XBoard turns a piece over on the last rank, whether or not it was asked to.
        let is_stuck_there = figure.steps.iter().all(|&(_, ranks)| ranks > 0);
        let own = own_place(figure).or((figure.betza == Some("fW")).then_some(0));
        let own = own.filter(|place| is_stuck_there || SPARE_SHOGI_PLACES.contains(place));
        places[own.into_iter().chain(SPARE_SHOGI_PLACES).find(|&place| places[place].is_none())?] = Some(figure);
    }
    let fronts = places.map(|figure| figure.map_or('.', |figure: &Figure| figure.letter));
    let backs = places.map(|figure| figure.and_then(|figure| figure.turns_into).map_or('.', |_| '+'));
    Some(format!("{}{}", String::from_iter(fronts.into_iter().chain(backs)).trim_end_matches('.'), king.letter))
}

/// The `setup` line for a position, and a `piece` line for each piece whose moves XBoard's Betza notation can say.
pub fn lines(layout: &Layout, fen: &str) -> Vec<String> {
    if let Some(table) = shogi_table(layout).filter(|_| is_like_shogi(layout)) {
        let slots = if layout.has_hands { table.matches(char::is_alphabetic).count() - 1 } else { 0 };
        return vec![format!(
            "setup ({table}{}) {}x{}+{slots}_shogi {fen}",
            table.to_lowercase(),
            layout.files,
            layout.ranks
        )];
    }
    let table = piece_table(layout.figures.iter().map(|figure| (figure.letter, figure.look)));
    // Only the parent lion relays passes, but under it every capture goes to the hand.
    let parent = match layout {
        Layout { refills_hands: true, .. } => "crazyhouse",
        Layout { tradition: Tradition::Stones, .. } => "lion",
        Layout { has_hands: true, files: 8, .. } => "bughouse",
        _ => "lion",
    };
    let Layout { files, ranks, .. } = layout;
    // XBoard drops a whole hand that holds a piece for which it has no slot, so a king that starts there gets one.
    let king = layout.figures.last().filter(|figure| figure.look == Look::King).map(|figure| figure.letter);
    let king =
        king.filter(|&king| !fen.split(['[', ']']).nth(1).is_some_and(|hands| hands.to_uppercase().contains(king)));
    let fen = showable(layout, fen);
    let slots = if layout.has_hands {
        table.trim_end_matches(|letter| Some(letter) == king).matches(char::is_alphabetic).count()
    } else {
        0
    };
    let setup = format!("setup ({table}{}) {files}x{ranks}+{slots}_{parent} {fen}", table.to_lowercase());
    let plain = layout
        .figures
        .iter()
        .filter_map(|figure| Some((figure.letter, figure.betza.filter(|betza| !betza.contains(['[', 'I']))?)));
    [setup].into_iter().chain(plain.map(|(letter, betza)| format!("piece {letter}& {betza}"))).collect()
}

/// With each turned piece as the kind that it shows, and with stones to drop where the game has no end of them.
pub fn showable(layout: &Layout, fen: &str) -> String {
    let (board, rest) = fen.split_once(' ').unwrap_or((fen, ""));
    let mut board = board.to_string();
    for figure in &layout.figures {
        for side in Colour::BOTH.into_iter().filter(|_| !is_like_shogi(layout)) {
            let back = figure.turns_into.map(|back| side.case(back).to_string());
            board = back.map_or(board.clone(), |back| board.replace(&format!("+{}", side.case(figure.letter)), &back));
        }
    }
    let is_counted = board.contains('[') && !board.ends_with("[]");
    if layout.tradition == Tradition::Stones && layout.has_hands && !is_counted {
        let stock = Colour::BOTH.map(|side| side.case(layout.figures[0].letter).to_string().repeat(STOCK));
        board = format!("{}[{}]", board.trim_end_matches("[]"), stock.concat());
    }
    // XBoard reads the files of gates among the castling rights as an en passant square.
    let mut fields: Vec<String> = rest.split(' ').map(String::from).collect();
    if let Some(rights) = fields.get_mut(1).filter(|_| !layout.is_shuffled) {
        *rights = Some(rights.replace(|right| !"KQkq".contains(right), ""))
            .filter(|kept| !kept.is_empty())
            .unwrap_or("-".into());
    }
    format!("{board} {}", fields.join(" "))
}

/// A FEN without the words that are ours alone.
pub fn plain_fen(fen: &str) -> String {
    let is_plain = |&(index, field): &(usize, &str)| index == 0 || !field.contains(['=', '+']);
    fen.split(' ').enumerate().filter(is_plain).map(|(_, field)| field).collect::<Vec<_>>().join(" ")
}

/// Whether a FEN is the start as XBoard passes it on to the second engine. It sorts the hands in its own way, takes
/// castling from a side without a rook, and gives it to one whose king is still in hand.
pub fn repeats(fen: &str, start: &str) -> bool {
    let essence = |fen: &str| {
        let mut fields: Vec<String> = plain_fen(fen).split(' ').map(String::from).collect();
        if let [placement, _, rights, ..] = &mut fields[..] {
            let (board, hands) = placement.split_once('[').unwrap_or((placement, ""));
            let mut held: Vec<char> = hands.chars().filter(char::is_ascii_alphabetic).collect();
            held.sort_unstable();
            rights.retain(|right| {
                right != '-' && ['R', 'K'].iter().all(|&letter| board.contains(Colour::of_case(right).case(letter)))
            });
            *placement = format!("{board}[{}]", String::from_iter(held));
        }
        fields
    };
    plain_fen(fen) == fen && essence(fen) == essence(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_is_known_again_in_xboards_spelling_but_no_other_position_is() {
        let start = "8/p7/8/8/8/8/P7/8[KRkr] w - - 0 1";
        assert!(repeats("8/p7/8/8/8/8/P7/8[RKrk] w KQkq - 0 1", start));
        assert!(!repeats("8/p7/8/8/8/8/P7/8[Krk] w - - 0 1", start));
        assert!(!repeats("4k2r/8/8/8/8/8/8/4K2R w k - 0 1", "4k2r/8/8/8/8/8/8/4K2R w Kk - 0 1"));
    }

    #[test]
    fn pieces_that_look_alike_all_get_a_place() {
        let figures = [('P', Look::Pawn), ('N', Look::Knight), ('M', Look::Knight), ('K', Look::King)];
        assert_eq!(piece_table(figures.into_iter()), "PN..................MK");
    }
}
