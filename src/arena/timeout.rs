//! The result when a flag falls.

use crate::engine::{Colour, Outcome, Record};

/// A loss for `flagged`, or a draw if its opponent has only a king and cannot win with it.
pub fn outcome(record: &(dyn Record + 'static), flagged: Colour) -> Outcome {
    let is_draw = has_harmless_king(record, !flagged) == Some(true);
    if is_draw { Outcome::draw("time") } else { Outcome::win(!flagged, "time") }
}

fn has_harmless_king(record: &(dyn Record + 'static), side: Colour) -> Option<bool> {
    let king = side.case(record.layout()?.harmless_king?);
    let scene = record.scene(None).ok()?;
    let on_board = scene.rows.iter().flatten().filter_map(|cell| cell.piece);
    let in_hand = scene.hands.iter().flat_map(|hands| hands[side].chars());
    Some(on_board.filter(|&letter| Colour::of_case(letter) == side).chain(in_hand).eq([king]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Entry, Settings};

    #[test]
    fn a_bare_king_wins_on_time_only_where_it_could_win() {
        for (game, board, result) in [
            ("chess", "4k3/8/8/8/8/8/PP6/Q3K3", "1/2-1/2"),
            ("3check", "4k3/8/8/8/8/8/PP6/Q3K3", "1/2-1/2"),
            ("atomic", "4k3/8/8/8/8/8/PP6/Q3K3", "1/2-1/2"),
            ("pocketknight", "4k3/8/8/8/8/8/8/4K3[N]", "1/2-1/2"),
            ("chess", "4k3/p7/8/8/8/8/PP6/Q3K3", "0-1"),
            ("pocketknight", "4k3/8/8/8/8/8/PP6/4K3[n]", "0-1"),
            ("crazyhouse", "4k3/8/8/8/8/8/PP6/Q3K3", "0-1"),
            ("kingofthehill", "4k3/8/8/8/8/8/PP6/Q3K3", "0-1"),
            ("antichess", "4k3/8/8/8/8/8/PP6/Q3K3", "0-1"),
            ("darkness", "4k3/8/8/8/8/8/PP6/Q3K3", "0-1"),
            ("binary", "4k3/8/8/8/8/8/PP6/Q3K3", "0-1"),
            ("selfmate", "4k3/8/8/8/8/8/PP6/Q3K3", "0-1"),
        ] {
            let start = Settings::from(Entry::find(game).unwrap()).open();
            let record = start.restarted(Some(&format!("{board} w - - 0 1"))).unwrap();
            assert_eq!(outcome(&*record, Colour::White).points(), result, "{game} {board}");
        }
    }
}
