//! What positions tell the search.

use crate::game::{Action, Searchable, Solved};
use crate::variant::{Entry, Host, Setup};

struct Hints {
    /// The moves that are not given up as losing.
    sound: Vec<String>,
    /// The moves after which the key is not the likely one.
    misguessed: Vec<String>,
    threatened: u64,
    sharpness: i32,
}

struct HintsAt(&'static str);

impl Host for HintsAt {
    type Output = Hints;

    fn open<G: Searchable>(self, start: G) -> Hints {
        let game = start.read_fen(self.0).unwrap();
        let moves = |test: &dyn Fn(Action) -> bool| {
            game.action_list().into_iter().filter(|&action| test(action)).map(|action| game.spell(action)).collect()
        };
        Hints {
            sound: moves(&|action| game.see_ge(action, 0)),
            misguessed: moves(&|action| game.likely_key_after(action) != Some(game.after(action).key())),
            threatened: game.threatened(),
            sharpness: game.sharpness(),
        }
    }

    fn solved<G: Solved>(self, _: G) -> Hints {
        unreachable!()
    }
}

fn hints(game: &str, fen: &'static str) -> Hints {
    Entry::find(game).unwrap().open(&Setup::default(), HintsAt(fen))
}

#[test]
fn a_counted_check_is_worth_more_as_they_run_out() {
    let is_sound = |game, fen, action: &str| hints(game, fen).sound.contains(&action.into());
    assert!(is_sound("3check", "7k/7p/6P1/8/8/8/8/6K1 w - - 3+3", "g6g7"));
    assert!(!is_sound("chess", "7k/7p/6P1/8/8/8/8/6K1 w", "g6g7"));
    assert!(!is_sound("3check", "6k1/5ppp/8/3B4/8/8/8/6K1 w - - 3+2", "d5f7"));
    assert!(is_sound("3check", "6k1/5ppp/8/3B4/8/8/8/6K1 w - - 2+3", "d5f7"));
    let [late, last] = ["6k1/5ppp/8/3Q4/8/8/8/6K1 w - - 2+3", "6k1/5ppp/8/3Q4/8/8/8/6K1 w - - 1+3"];
    assert!(!is_sound("3check", late, "d5f7") && is_sound("3check+crazyhouse", late, "d5f7"));
    assert!(is_sound("3check", last, "d5f7") && !is_sound("3check", last, "d5e6"));
}

#[test]
fn the_likely_key_is_right_after_steps_and_captures_but_for_counted_checks() {
    let fen = "6k1/5ppp/p7/8/2B5/8/8/6K1 w";
    assert!(hints("chess", fen).misguessed.is_empty());
    assert_eq!(hints("3check", fen).misguessed, ["c4f7"]);
}

#[test]
fn play_sharpens_as_the_last_three_checks_run_out() {
    assert_eq!(hints("chess", "6k1/8/8/8/8/8/R7/6K1 w").sharpness, 0);
    assert_eq!(hints("5check", "6k1/8/8/8/8/8/R7/6K1 w - - 5+3").sharpness, -1);
    assert_eq!(hints("3check", "6k1/8/8/8/8/8/R7/6K1 w - - 1+2").sharpness, 2);
}

#[test]
fn the_threats_are_those_of_the_other_side_s_pawns_and_officers() {
    let square = |file: u32, rank: u32| 1_u64 << (8 * (rank - 1) + file - 1);
    let threatened = hints("chess", "n6k/8/8/3p4/8/8/8/R6K w").threatened;
    assert_eq!(threatened, square(2, 6) | square(3, 7) | square(3, 4) | square(5, 4));
}
