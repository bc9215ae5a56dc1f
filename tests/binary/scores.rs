//! The scores that scripts read over UCI: bounds, mates with their lines, and `go mate`.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::harness::{Engine, assert_has, games};

fn search(engine: &mut Engine, limits: &str) -> Vec<String> {
    engine.send(format!("go {limits}"));
    engine.until("bestmove")
}

fn word_after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != key).nth(1)
}

#[test]
fn a_finished_game_has_a_score() {
    for (game, fen, score) in [
        ("chess", "R6k/8/6K1/8/8/8/8/8 b - - 0 1", "mate 0 wdl 0 0 1000"),
        ("chess", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "cp 0 wdl 0 1000 0"),
        ("kingofthehill", "7k/8/8/4K3/8/8/8/8 b - - 0 1", "mate 0 wdl 0 0 1000"),
        ("antichess", "8/8/8/8/8/8/8/7R b - - 0 1", "cp 32000 wdl 1000 0 0"),
    ] {
        let mut engine = Engine::at(game, fen);
        engine.obey("setoption name UCI_ShowWDL value true");
        assert_eq!(search(&mut engine, "depth 5"), [format!("info depth 0 score {score}"), "bestmove (none)".into()]);
    }
}

#[test]
fn the_shortest_search_has_a_score_unless_that_is_a_secret() {
    let mut engine = Engine::start();
    for game in games() {
        engine.obey(&format!("setoption name variant value {game}"));
        let lines = search(&mut engine, "nodes 1 movetime 50").join("\n");
        assert_eq!(
            lines.contains(" score "),
            !["darkness", "darkness1", "csaduel", "mao"].contains(&game.as_str()),
            "{game}: {lines}"
        );
    }
}

#[test]
fn a_mate_has_its_whole_line_wherever_the_search_is_cut_off() {
    let mut engine = Engine::start();
    let (mut mates, mut bounds) = (0, 0);
    for nodes in (8000..=16_000).step_by(500) {
        let position = "position fen 8/8/8/8/8/2k5/8/R3K2R w - - 0 1";
        engine.obey(&format!("ucinewgame\n{position}"));
        for line in search(&mut engine, &format!("nodes {nodes}")) {
            bounds += usize::from(line.contains("lowerbound"));
            let Some(moves) = word_after(&line, "mate") else { continue };
            let actions = line.split_once(" pv ").unwrap().1;
            assert_eq!(actions.split(' ').count(), 2 * moves.parse::<usize>().unwrap() - 1, "{line}");
            engine.obey(&format!("{position} moves {actions}"));
            assert_eq!(engine.status(), "over 1-0 checkmate");
            mates += 1;
        }
    }
    assert!(mates > 0 && bounds > 0, "{mates} mates, {bounds} bounds");
}

fn is_key(position: &Chess, key: Move, moves: u32) -> bool {
    let next = position.clone().play(key).unwrap();
    let loses = |reply: &Move| {
        let later = next.clone().play(*reply).unwrap();
        later.legal_moves().iter().any(|&key| is_key(&later, key, moves - 1))
    };
    next.is_checkmate() || moves > 1 && !next.is_stalemate() && next.legal_moves().iter().all(loses)
}

#[test]
fn go_mate_finds_the_keys_of_brute_force() {
    let mut engine = Engine::start();
    engine.obey("setoption name MultiPV value 20");
    for (fen, moves) in [
        ("8/8/2R2Qp1/6p1/7B/N6K/8/3k4 w - - 0 1", 2),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 1),
        ("7k/8/6K1/8/8/8/8/R7 w - - 0 1", 2),
        ("6k1/8/8/5K2/8/8/8/R7 w - - 0 1", 2),
        ("6k1/8/8/5K2/8/8/8/R7 w - - 0 1", 3),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 2),
    ] {
        let position: Chess = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let keys = position.legal_moves().into_iter().filter(|&key| is_key(&position, key, moves));
        let mut keys: Vec<String> = keys.map(|key| key.to_uci(CastlingMode::Standard).to_string()).collect();
        engine.obey(&format!("position fen {fen}"));
        let lines = search(&mut engine, &format!("mate {moves}"));
        let last = &lines[lines.iter().rposition(|line| line.contains("multipv 1 ")).unwrap()..];
        let is_quick = |line: &&String| (1..=moves).any(|found| line.contains(&format!(" mate {found} ")));
        let mut found: Vec<&str> = last.iter().filter(is_quick).filter_map(|line| word_after(line, "pv")).collect();
        keys.sort();
        found.sort();
        assert_eq!(found, keys, "{fen}");
        assert_eq!(lines.contains(&format!("info string no mate in {moves}")), keys.is_empty(), "{fen}");
    }
}

#[test]
fn go_mate_denies_no_mate_that_is_there() {
    for (game, position, moves) in [
        // The key leads to a position that has been seen once.
        ("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1 moves a1a6 b8h2 a6a1 h2b8", 2),
        // The loser makes the last move.
        ("antichess", "8/8/8/8/8/1p6/8/R7 w - - 0 1", 1),
    ] {
        let mut engine = Engine::at(game, position);
        engine.obey("setoption name MultiPV value 2");
        let lines = search(&mut engine, &format!("mate {moves}")).join("\n");
        assert_has(&lines, &format!("multipv 1 score mate {moves} "));
        assert!(!lines.contains("no mate"), "{lines}");
    }
}

#[test]
fn go_mate_ends_in_every_game() {
    let mut engine = Engine::start();
    for game in games() {
        engine.obey(&format!("setoption name variant value {game}"));
        assert_ne!(engine.best("mate 1"), "(none)", "{game}");
    }
}
