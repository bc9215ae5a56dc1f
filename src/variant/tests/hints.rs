//! What positions tell the search.

use crate::game::{Searchable, Solved};
use crate::variant::{Entry, Host, Setup};

/// In this position: the moves that are not given up as losing, and the squares that the other side attacks.
struct Hints(&'static str);

impl Host for Hints {
    type Output = (Vec<String>, u64);

    fn open<G: Searchable>(self, start: G) -> Self::Output {
        let game = start.read_fen(self.0).unwrap();
        let sound = game.action_list().into_iter().filter(|&action| game.see_ge(action, 0));
        (sound.map(|action| game.spell(action)).collect(), game.threatened())
    }

    fn solved<G: Solved>(self, _: G) -> Self::Output {
        unreachable!()
    }
}

fn hints(game: &str, fen: &'static str) -> (Vec<String>, u64) {
    Entry::find(game).unwrap().open(&Setup::default(), Hints(fen))
}

#[test]
fn a_sacrifice_for_a_check_is_sound_only_where_checks_are_counted() {
    let is_sound = |game, action: &str| hints(game, "6k1/5ppp/8/3Q4/8/8/8/6K1 w").0.contains(&action.into());
    assert!(is_sound("3check", "d5f7") && !is_sound("chess", "d5f7"));
    assert!(!is_sound("3check", "d5e6"));
}

#[test]
fn the_threats_are_those_of_the_other_side_s_pawns_and_officers() {
    let square = |file: u32, rank: u32| 1_u64 << (8 * (rank - 1) + file - 1);
    let (_, threatened) = hints("chess", "n6k/8/8/3p4/8/8/8/R6K w");
    assert_eq!(threatened, square(2, 6) | square(3, 7) | square(3, 4) | square(5, 4));
}
