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
fn a_counted_check_is_worth_a_minor_piece_and_each_of_the_last_two_anything() {
    let is_sound = |game, fen, action: &str| hints(game, fen).0.contains(&action.into());
    let bishop = "6k1/5ppp/8/3B4/8/8/8/6K1 w";
    assert!(is_sound("3check", bishop, "d5f7") && !is_sound("chess", bishop, "d5f7"));
    let [early, late] = ["6k1/5ppp/8/3Q4/8/8/8/6K1 w - - 3+2", "6k1/5ppp/8/3Q4/8/8/8/6K1 w - - 2+3"];
    assert!(!is_sound("3check", early, "d5f7") && is_sound("3check", late, "d5f7"));
    assert!(!is_sound("3check", late, "d5e6"));
}

/// In this position: its sharpness, and the moves after which the key is not the likely one.
struct Guesses(&'static str);

impl Host for Guesses {
    type Output = (i32, Vec<String>);

    fn open<G: Searchable>(self, start: G) -> Self::Output {
        let game = start.read_fen(self.0).unwrap();
        let mut missed = game.action_list();
        missed.retain(|&action| game.likely_key_after(action) != Some(game.after(action).key()));
        (game.sharpness(), missed.into_iter().map(|action| game.spell(action)).collect())
    }

    fn solved<G: Solved>(self, _: G) -> Self::Output {
        unreachable!()
    }
}

fn guesses(game: &str, fen: &'static str) -> (i32, Vec<String>) {
    Entry::find(game).unwrap().open(&Setup::default(), Guesses(fen))
}

#[test]
fn the_likely_key_is_right_after_steps_and_captures_but_for_counted_checks() {
    let fen = "6k1/5ppp/p7/8/2B5/8/8/6K1 w";
    assert!(guesses("chess", fen).1.is_empty());
    assert_eq!(guesses("3check", fen).1, ["c4f7"]);
}

#[test]
fn play_sharpens_as_the_last_three_checks_run_out() {
    assert_eq!(guesses("chess", "6k1/8/8/8/8/8/R7/6K1 w").0, 0);
    assert_eq!(guesses("5check", "6k1/8/8/8/8/8/R7/6K1 w - - 5+3").0, -1);
    assert_eq!(guesses("3check", "6k1/8/8/8/8/8/R7/6K1 w - - 1+2").0, 2);
}

#[test]
fn the_threats_are_those_of_the_other_side_s_pawns_and_officers() {
    let square = |file: u32, rank: u32| 1_u64 << (8 * (rank - 1) + file - 1);
    let (_, threatened) = hints("chess", "n6k/8/8/3p4/8/8/8/R6K w");
    assert_eq!(threatened, square(2, 6) | square(3, 7) | square(3, 4) | square(5, 4));
}
