//! `motley solve`, against a plain search over shakmaty's moves.

use std::collections::BTreeSet;

use serde_json::Value;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::harness::{assert_has, failure, output, run, scratch_file};

const COOKED: &str = "8/8/2R2Qp1/6p1/7B/N6K/8/3k4 w - - 0 1";

fn solve(game: &str, fen: &str, stipulation: &str) -> String {
    output(&["solve", game, "--fen", fen, "--stipulation", stipulation])
}

fn solutions(report: &str) -> BTreeSet<String> {
    report.lines().filter_map(|line| line.strip_prefix("Solution: ")).map(Into::into).collect()
}

struct Reference {
    play: char,
    is_over: fn(&Chess) -> bool,
}

impl Reference {
    fn after(position: &Chess, action: Move) -> Chess {
        position.clone().play(action).unwrap()
    }

    fn moves(&self, position: &Chess) -> Vec<Move> {
        let all = position.legal_moves().to_vec();
        let is_bound = |&action: &Move| self.play == 'r' && (self.is_over)(&Reference::after(position, action));
        if all.iter().any(is_bound) { all.into_iter().filter(is_bound).collect() } else { all }
    }

    /// The victim is to move when an even number of turns is left.
    fn is_forced(&self, position: &Chess, turns: u32, is_attacking: bool) -> bool {
        if turns == 0 || position.legal_moves().is_empty() {
            return turns.is_multiple_of(2) && (self.is_over)(position);
        }
        let works = |action| self.is_forced(&Reference::after(position, action), turns - 1, !is_attacking);
        if is_attacking {
            self.moves(position).into_iter().any(works)
        } else {
            self.moves(position).into_iter().all(works)
        }
    }

    fn solutions(&self, position: &Chess, turns: u32) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        for action in self.moves(position) {
            let (next, name) = (Reference::after(position, action), action.to_uci(CastlingMode::Standard).to_string());
            if self.is_forced(&next, if self.play == 'h' { (turns - 1) % 2 } else { turns - 1 }, false)
                && (self.play != 'h' || next.legal_moves().is_empty())
            {
                all.insert(name);
            } else if self.play == 'h' && turns > 1 {
                all.extend(self.solutions(&next, turns - 1).iter().map(|rest| format!("{name} {rest}")));
            }
        }
        all
    }
}

#[test]
fn every_kind_of_problem_has_the_solutions_of_a_plain_search() {
    for (fen, stipulation, turns) in [
        (COOKED, "#2", 3),
        ("8/8/8/8/8/2k5/8/K6R w - - 0 1", "=3", 5),
        ("7k/8/5K2/8/8/8/8/1R6 w - - 0 1", "#3", 5),
        ("7k/8/5K2/8/8/8/8/1Q6 w - - 0 1", "=2", 3),
        ("KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - - 0 1", "s#2", 4),
        ("6k1/8/8/8/8/8/r4PPP/6K1 w - - 0 1", "r#2", 4),
        ("7k/8/5K2/8/8/8/p7/1R6 b - - 0 1", "h#2", 4),
        ("7k/8/5K2/8/8/8/p7/1R6 w - - 0 1", "h#1.5", 3),
        ("7k/8/5K2/8/8/8/8/1R6 b - - 0 1", "h=2", 4),
    ] {
        let position: Chess = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let is_over = if stipulation.contains('#') { Chess::is_checkmate } else { Chess::is_stalemate };
        let expected = Reference { play: stipulation.chars().next().unwrap(), is_over }.solutions(&position, turns);
        let report = solve("chess", fen, stipulation);
        assert_eq!(solutions(&report), expected, "{report}");
        assert!(report.ends_with(&format!("Solutions: {}\n", expected.len())));
        assert!(!expected.is_empty() || stipulation == "=3", "{stipulation} has no solution to compare");
    }
}

#[test]
fn the_layout_has_threats_duals_and_tries() {
    let report = solve("chess", COOKED, "#2");
    assert_has(&report, "1. Qf3+!\n    1... Kd2  2. Nb1# (dual: Rc2#)\n");
    assert_has(&report, "1. Rc2? but 1... g4+!");
    assert_has(&solve("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "#2"), "1. Ra6! zugzwang\n");
    assert_has(&solve("chess", "7k/p7/5K2/8/8/8/8/1R6 w - - 0 1", "#2"), "1. Kf7! threat 2. Rh1#\n");
    assert_has(&solve("chess", COOKED, "#1"), "there is no solution.\nSolutions: 0");
}

#[test]
fn other_games_have_their_own_ways_to_lose() {
    for (game, fen, stipulation, key) in [
        ("kingofthehill", "k7/8/8/8/8/8/1K6/8 w - - 0 1", "#2", "b2c3"),
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1", "#1", "N@f7"),
        ("antichess", "r7/8/8/8/8/8/8/1B6 w - - 0 1", "#1", "b1a2"),
        ("doublemove", "7k/6pp/8/8/8/8/PP6/KB1R4 w - - 0 9", "#1", "d1d8"),
        ("selfmate", "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - - 0 1", "s#2", "c7c8n"),
    ] {
        assert!(solutions(&solve(game, fen, stipulation)).contains(key), "{game}");
    }
    for game in ["dicechess", "darkness", "letitdice"] {
        assert_has(&failure(&["solve", game, "--stipulation", "#2"]), "chance or secrets");
    }
    assert_has(&failure(&["solve", "chess", "--stipulation", "mate"]), "is no stipulation");
    assert_has(&failure(&["solve", "chess", "--stipulation", "#40", "--time", "0.01"]), "the time ran out");
}

#[test]
fn a_file_is_solved_line_by_line_and_can_be_resumed() {
    let board = COOKED.trim_end_matches(" 0 1");
    let text = format!("{board} bm #2; id \"a\";\n# a remark\n{board} dm 1;\n{board} stip \"h#1\";\n{board}\n");
    let (path, kept) = (scratch_file("problems.epd", &text), scratch_file("problems.kept", ""));
    let solve = || run(&["solve", "chess", "--epd", &path, "--json", "--resume", &kept]);
    let first = solve();
    assert_has(&String::from_utf8_lossy(&first.stderr), "problems.epd:5: it has no 'dm'");
    let report: Value = serde_json::from_slice(&first.stdout).unwrap();
    let counts = [0, 1, 2].map(|index| report["problems"][index]["solutions"].as_array().unwrap().len());
    assert_eq!(counts, [3, 0, 0]);

    let whole = std::fs::read_to_string(&kept).unwrap();
    std::fs::write(&kept, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(solve().stdout, first.stdout);
    assert_eq!(std::fs::read_to_string(&kept).unwrap().len(), whole.len());
    assert_has(&failure(&["solve", "chess", "--epd", &path, "--resume", &path]), "it holds something else");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
}
