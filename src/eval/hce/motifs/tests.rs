use rand::prelude::*;

use crate::board::Colour;
use crate::eval::terms;
use crate::game::{Detail, Feature, Searchable, Solved, Tally};
use crate::variant::{Entry, Host, Setup};

/// White's motifs and Black's, each named as often as it is there.
#[derive(Debug, Default, PartialEq)]
struct Found([Vec<String>; 2]);

impl Tally for Found {
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32) {
        if let Some(name) = terms::name(feature).strip_prefix("motif/") {
            self.0[colour].extend((0..amount).map(|_| name.to_string()));
        }
    }

    fn discount(&mut self, _: Colour, _: i32) {}

    fn detail(&self) -> Detail {
        Detail::All
    }
}

struct At<'a>(&'a str);

impl Host for At<'_> {
    type Output = Found;

    fn open<G: Searchable>(self, start: G) -> Found {
        let mut found = Found::default();
        start.read_fen(self.0).unwrap().features(&mut found);
        found
    }

    fn solved<G: Solved>(self, _: G) -> Found {
        unreachable!()
    }
}

fn motifs_at(game: &str, fen: &str) -> Found {
    Entry::find(game).unwrap().open(&Setup::default(), At(fen))
}

#[test]
fn each_motif_is_found_where_it_is_and_not_where_it_nearly_is() {
    for (motif, with, without) in [
        ("pawn-threat/1", "7k/8/8/3n4/8/8/4P3/K7 w", "7k/8/8/3n1p2/8/8/4P3/K7 w"),
        ("knight-threat/0", "7k/8/5r2/8/8/8/3N4/K7 b", "7k/8/5r2/3p4/8/8/3N4/K7 b"),
        ("knight-threat/3", "7k/8/3b4/8/8/8/3N4/K7 w", "7k/2p5/3b4/8/8/8/3N4/K7 w"),
        ("fork/1", "r3k3/8/8/3N4/8/8/8/7K w", "r4k2/8/8/3N4/8/8/8/7K w"),
        ("queen-threat/1", "7k/8/3q4/8/8/8/8/K1R5 w", "7k/1p6/3q4/8/8/8/4p3/K1R5 w"),
        ("pin/1", "4k3/4n3/8/8/8/8/8/K3Q3 w", "4k3/4n3/4p3/8/8/8/8/K3Q3 w"),
        ("pin/3", "3q3k/8/5n2/6B1/8/8/8/K7 w", "3q3k/8/5n2/6Q1/8/8/8/K7 w"),
        ("pinned-pawn/1", "6k1/5p2/8/8/2B5/8/8/K7 w", "7k/5p2/8/8/2B5/8/8/K7 w"),
        ("discovery/1", "4k3/8/8/8/4N3/8/8/K3R3 w", "4k3/8/8/8/4P3/8/8/K3R3 w"),
        ("loose-officer/1", "7k/8/n7/8/8/8/7P/K7 w", "7k/1p6/n7/8/8/8/7P/K7 w"),
        ("loose-pawn/1", "7k/p7/8/8/8/8/8/K7 w", "7k/7p/8/8/8/8/8/K7 w"),
        ("phalanx/0", "7k/8/8/8/3PP3/8/8/K7 w", "7k/8/8/8/P6P/8/8/K7 w"),
        ("wedge/1", "7k/8/3P4/4P3/8/8/8/K7 w", "7k/8/8/3P4/4P3/8/8/K7 w"),
        ("weak-pawn/0", "7k/8/8/4p3/4P3/3P4/8/K7 w", "7k/8/8/4p3/4P3/3P4/2P5/K7 w"),
        ("weak-pawn/1", "7k/8/8/8/3P4/8/8/K7 w", "7k/3p4/8/8/3P4/8/8/K7 w"),
        ("ram/0", "7k/8/8/3p4/3P4/8/8/K7 w", "7k/8/8/3P4/3p4/8/8/K7 w"),
        ("outpost/0", "7k/3p4/8/3N4/4P3/8/8/K7 w", "7k/2p5/8/3N4/4P3/8/8/K7 w"),
        ("sheltered/0", "7k/8/8/8/3P4/3B4/8/K7 w", "7k/8/8/3B4/3P4/8/8/K7 w"),
        ("opposite-bishops/1", "2b4k/8/8/8/8/8/P7/K1B5 w", "1b5k/8/8/8/8/8/P7/K1B5 w"),
        ("passer-and-king/35", "7k/8/8/3P4/8/3K4/8/8 w", "7k/4p3/8/3P4/8/3K4/8/8 w"),
        ("passer-and-enemy-king/36", "7k/8/8/3P4/8/3K4/8/8 w", "6k1/8/8/3P4/8/3K4/8/8 w"),
        ("passer-file/33", "k7/8/8/6P1/8/8/8/K7 w", "k7/8/8/7P/8/8/8/K7 w"),
        ("connected-passer/4", "k7/8/8/6P1/7P/8/8/K7 w", "k7/8/8/6P1/8/7P/8/K7 w"),
        ("unstoppable-passer/0", "8/8/8/P3k3/8/8/8/K7 w", "8/8/8/P3k3/8/8/8/K7 b"),
        ("rook-behind-passer/1", "7k/8/8/P7/8/r7/8/7K w", "r6k/8/8/P7/8/8/8/7K w"),
        ("pawns/2", "7k/8/8/8/8/8/PP6/K7 w", "7k/p7/8/8/8/8/P7/K7 w"),
        ("army/53", "7k/7p/8/8/8/8/8/KNNBBRQR w", "7k/7p/8/8/8/8/8/KNNBBR1R w"),
    ] {
        let has = |fen| motifs_at("chess", fen).0[Colour::White].contains(&motif.to_string());
        assert_eq!([with, without].map(has), [true, false], "{motif}");
    }
}

#[test]
fn an_assault_is_told_apart_by_what_could_parry_it() {
    for (motif, with, without) in [
        // Nd5 and Ne4 each threaten a check on a square that nothing guards.
        ("approach/197", "4k3/8/8/8/8/2N5/8/K7 w", "4k3/8/8/8/8/8/8/KN6 w"),
        ("approach/196", "4k3/8/8/8/8/2N5/8/K7 b", "4k3/8/8/8/8/2N5/8/K7 w"),
        ("approach/195", "4k3/8/8/8/8/2N5/8/K7 w - - 2+3", "4k3/8/8/8/8/2N5/8/K7 w - - 3+2"),
        ("assault/5", "4k3/8/8/8/8/8/8/KN6 w", "4k3/8/8/8/8/2N5/8/K7 w"),
        // A king can step out of a knight's checks, but not out of a rook's.
        ("escape/131", "4k3/8/8/8/4N3/8/8/K7 w", "4k3/8/8/8/8/8/8/K6R w"),
        ("escape/77", "4k3/8/8/8/8/8/8/K6R w", "4k3/8/8/8/4N3/8/8/K7 w"),
        // After Bxf7+ Kxf7 the knight checks.
        ("lure/137", "4k3/3ppp2/8/8/2B5/5N2/8/K7 w", "4k3/3ppp2/8/8/2B5/8/8/KN6 w"),
        ("lure/107", "4k3/3ppp2/8/8/2B5/8/8/KN6 w", "4kr2/3ppp2/8/8/2B5/8/8/KN6 w"),
    ] {
        let has = |game, fen| motifs_at(game, fen).0[Colour::White].contains(&motif.to_string());
        assert_eq!([with, without].map(|fen| has("3check", fen)), [true, false], "{motif}");
        assert!(with.contains('+') || !has("chess", with), "{motif}");
    }
}

/// The FENs of a random game, without castling or en passant.
struct RandomGame;

impl Host for RandomGame {
    type Output = Vec<String>;

    fn open<G: Searchable>(self, mut game: G) -> Vec<String> {
        let mut rng = StdRng::seed_from_u64(1);
        let next = || {
            game.play(*game.action_list().choose(&mut rng)?);
            Some(game.fen().split(' ').take(2).collect::<Vec<_>>().join(" "))
        };
        std::iter::from_fn(next).take(200).collect()
    }

    fn solved<G: Solved>(self, _: G) -> Vec<String> {
        unreachable!()
    }
}

#[test]
fn black_has_the_motifs_that_white_would_have_in_its_place() {
    let fens = Entry::find("chess").unwrap().open(&Setup::default(), RandomGame);
    assert!(fens.len() > 50);
    for fen in fens {
        let (board, side) = fen.split_once(' ').unwrap();
        let other_case = |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
        let turned: String = Vec::from_iter(board.rsplit('/')).join("/").chars().map(other_case).collect();
        let Found([white, black]) = motifs_at("3check", &format!("{turned} {}", if side == "w" { "b" } else { "w" }));
        assert_eq!(motifs_at("3check", &fen), Found([black, white]), "{fen}");
    }
}

#[test]
fn only_a_game_of_chessmen_has_motifs() {
    let fen = "4k3/4n3/8/8/8/8/8/K3R3 w";
    assert_eq!(motifs_at("duck", fen), motifs_at("chess", fen));
    assert_eq!(motifs_at("makruk", fen), Found::default());
}
