use rand::prelude::*;

use crate::game::{COUNTS_IN_SET, Counts, Searchable, Solved};
use crate::variant::{Entry, Host, Setup};

struct At<'a>(&'a str);

impl Host for At<'_> {
    type Output = Option<Counts>;

    fn open<G: Searchable>(self, start: G) -> Option<Counts> {
        if self.0.is_empty() { start } else { start.read_fen(self.0).unwrap() }.counts()
    }

    fn solved<G: Solved>(self, _: G) -> Option<Counts> {
        None
    }
}

fn counts_at(game: &str, fen: &str) -> Option<Counts> {
    Entry::find(game).unwrap().open(&Setup::default(), At(fen))
}

#[test]
fn each_set_keeps_its_place_and_is_counted_for_both_sides() {
    for (what, set, fen, expected) in [
        ("mobility", 0, "4k3/8/8/8/p7/8/8/N3K2R w", [1, 0, 9, 0, 0, 0, 0, 0]),
        ("attacked by less", 8, "4k3/8/2n5/8/3Q4/8/8/4K3 w", [0, 0, 0, 1, 0, 0, 0, 0]),
        ("pinned", 11, "4k3/4n3/8/8/8/8/8/K3R3 w", [1, 0, 0, 0, 0, 0, 0, 0]),
        ("not pinned", 11, "4k3/4n3/4p3/8/8/8/8/K3R3 w", [0; 8]),
        ("discoverers", 12, "4k3/8/8/8/4B3/8/8/K3R3 b", [0, 0, 0, 0, 0, 1, 0, 0]),
        ("checks", 14, "4k3/8/8/8/4N3/2r5/8/K7 w", [2, 0, 0, 0, 0, 0, 2, 0]),
        ("safe checks", 15, "4k3/2p5/8/8/4N3/8/8/K7 w", [1, 0, 0, 0, 0, 0, 0, 0]),
        ("lures", 20, "4k3/5p2/8/8/2B5/8/8/K7 w", [0, 1, 0, 0, 0, 0, 0, 0]),
        ("the ring", 32, "6k1/5ppp/8/8/8/8/8/KN6 w", [3, 0, 2, 0, 0, 1, 2, 0]),
        ("passers", 34, "7k/P7/8/1P6/8/6p1/7P/K7 w", [2, 2, 1, 1, 0, 0, 0, 0]),
        ("weak pawns", 36, "7k/8/8/3p4/3P4/3P4/8/K7 w", [2, 1, 1, 0, 1, 0, 1, 0]),
        ("outposts and files", 39, "r6k/p7/8/3N4/4P3/8/8/1R4K1 w", [1, 0, 1, 1, 0, 0, 0, 0]),
    ] {
        let values = counts_at("chess", fen).unwrap().values;
        assert_eq!(values.as_chunks::<COUNTS_IN_SET>().0[set], expected, "{what}");
    }
}

#[test]
fn only_chessmen_have_counts_and_the_checks_needed_are_their_urgencies() {
    assert_eq!(counts_at("3check", "4k3/8/8/8/8/8/8/K6R b - - 1+2 0 1").unwrap().urgencies, [1, 0]);
    assert_eq!(counts_at("5check", "").unwrap(), counts_at("atomic", "").unwrap());
    assert_eq!([counts_at("capablanca", ""), counts_at("makruk", "")], [None; 2]);
}

/// The FEN of each position of a random game.
struct Walk;

impl Host for Walk {
    type Output = Vec<String>;

    fn open<G: Searchable>(self, start: G) -> Vec<String> {
        let mut rng = StdRng::seed_from_u64(1);
        let states = std::iter::successors(Some(start), |game| Some(game.after(*game.action_list().choose(&mut rng)?)));
        states.take(200).map(|game| game.fen()).collect()
    }

    fn solved<G: Solved>(self, _: G) -> Vec<String> {
        Vec::new()
    }
}

#[test]
fn neither_the_mover_s_colour_nor_a_mirror_changes_the_counts() {
    let fens = Entry::find("chess").unwrap().open(&Setup::default(), Walk);
    assert!(fens.len() > 50);
    for fen in fens {
        let [board, side, ..] = fen.split(' ').collect::<Vec<_>>()[..] else { panic!("{fen}") };
        let other_case = |letter: char| {
            if letter.is_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
        };
        let turned: String = board.chars().rev().map(other_case).collect();
        let other_side = if side == "w" { "b" } else { "w" };
        assert_eq!(
            counts_at("chess", &format!("{board} {side}")),
            counts_at("chess", &format!("{turned} {other_side}")),
            "{fen}"
        );
    }
}
