//! The result when a flag falls.

use rand::prelude::*;

use crate::engine::{Colour, Outcome, Record, board_text};

const PLAYOUTS: usize = 200;
const MAX_PLAYOUT_ACTIONS: usize = 300;

/// A loss for `flagged`, or a draw if its opponent has only a king and cannot win with it.
pub fn outcome(record: &(dyn Record + 'static), flagged: Colour) -> Outcome {
    let is_draw = has_harmless_king(record, !flagged) == Some(true) && !wins_a_playout(record, !flagged);
    if is_draw { Outcome::draw("time") } else { Outcome::win(!flagged, "time") }
}

/// Whether a side has only a king, in a game that calls king against king a draw by material. Games in which a king
/// can race, capture a king or drop what it captures do not.
fn has_harmless_king(record: &(dyn Record + 'static), side: Colour) -> Option<bool> {
    let scene = record.scene(None).ok()?;
    let pieces = scene.rows.iter().flatten().filter_map(|cell| cell.piece);
    let [king] = pieces.filter(|&letter| Colour::of_case(letter) == side).collect::<Vec<_>>()[..] else { return None };
    if scene.hands.as_ref().is_some_and(|hands| !hands[side].is_empty()) {
        return None;
    }
    let king_or_nothing =
        |piece: Option<char>| piece.filter(|piece| piece.eq_ignore_ascii_case(&king)).map(String::from);
    let board = board_text(scene.rows.iter().map(|row| row.iter().map(|cell| king_or_nothing(cell.piece))));
    let kings_alone = record.restarted(Some(&format!("{board} {} - - 0 1", ["w", "b"][record.side()]))).ok()?;
    Some(kings_alone.status().outcome()?.reason == "material")
}

/// Where being mated wins, a bare king is not harmless. A random game that it wins is the proof.
fn wins_a_playout(record: &(dyn Record + 'static), side: Colour) -> bool {
    let mut rng = StdRng::seed_from_u64(0);
    let Ok(start) = record.fen().and_then(|fen| record.restarted(Some(&fen))) else { return false };
    (0..PLAYOUTS).any(|_| {
        let mut playout = start.duplicate();
        while playout.length() < MAX_PLAYOUT_ACTIONS && playout.status().outcome().is_none() {
            if playout.draw_lot(&mut rng).is_none_or(|action| playout.act(&action).is_err()) {
                break;
            }
        }
        playout.status().outcome().and_then(|outcome| outcome.winner).is_some_and(|winner| winner.colour() == side)
    })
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
            ("selfmate", "4k3/8/8/8/8/8/PP6/Q3K3", "0-1"),
        ] {
            let start = Settings::from(Entry::find(game).unwrap()).open();
            let record = start.restarted(Some(&format!("{board} w - - 0 1"))).unwrap();
            assert_eq!(outcome(&*record, Colour::White).points(), result, "{game} {board}");
        }
    }
}
