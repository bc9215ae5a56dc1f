//! What the search reports, and how it heeds its limits and options.

use crate::harness::{Engine, assert_has};

/// The last `info` line of a search.
fn last_info(engine: &mut Engine, limits: &str) -> String {
    engine.send(format!("go {limits}"));
    engine.until("bestmove").into_iter().nth_back(1).unwrap()
}

#[test]
fn mate_distances_count_turns() {
    assert_has(&last_info(&mut Engine::at("chess", "6k1/8/8/5K2/8/8/8/R7 w"), "mate 3"), "score mate 3");
    assert_has(&last_info(&mut Engine::at("chess", "7k/8/6K1/8/8/8/8/R7 b"), "depth 6"), "score mate -1");
    assert_has(&last_info(&mut Engine::at("doublemove", "7k/8/8/6K1/8/8/8/R7 w"), "depth 4"), "score mate 1");
}

/// One ply of alpha-beta cannot see the zugzwang after the rook's sacrifice.
#[test]
fn a_mate_is_proven_unless_a_draw_comes_first() {
    let problem = |position: &str| {
        last_info(&mut Engine::at("chess", &format!("kbK5/pp6/1P6/8/8/8/8/R7 w - - {position}")), "mate 2 depth 1")
    };
    let info = problem("0 1");
    assert!(info.contains("score mate 2") && info.contains(" pv a1a6 "), "{info}");
    assert_has(&problem("99 80"), "score cp");
    assert_has(&problem("0 1 moves a1a6 b8h2 a6a1 h2b8 a1a6 b8h2 a6a1 h2b8"), "score cp");
}

#[test]
fn quiescence_sees_quiet_checks_if_they_are_the_last_three() {
    let info =
        |checks| last_info(&mut Engine::at("5check", &format!("r2q2k1/5ppp/8/8/8/8/P7/6K1 w - - {checks}")), "depth 1");
    assert_has(&info("3+1"), "score mate -1");
    assert_has(&info("3+2"), "score mate -2");
    assert_has(&info("3+3"), "score mate -3");
    assert_has(&info("3+4"), "score cp");
}

#[test]
fn the_node_limit_is_exact_and_repeatable() {
    let mut engine = Engine::playing("crazyhouse");
    let mut search = || {
        engine.obey("ucinewgame");
        let info = last_info(&mut engine, "nodes 12345");
        assert_has(&info, "nodes 12345 ");
        info.split(" pv ").nth(1).unwrap().to_string()
    };
    assert_eq!(search(), search());
}

#[test]
fn multipv_gives_different_moves_the_best_first() {
    let mut engine = Engine::at("chess", "4k3/8/8/2q1r3/3P4/8/8/7K w");
    engine.send("setoption name MultiPV value 3\ngo depth 5");
    let lines: Vec<String> =
        engine.until("bestmove").into_iter().filter(|line| line.starts_with("info depth 5 ")).collect();
    assert_eq!(lines.len(), 3);
    assert_has(&lines[0], "pv d4c5");
    assert_has(&lines[1], "pv d4e5");
    assert_has(&lines[2], "multipv 3");
}

#[test]
fn searchmoves_confines_the_first_action() {
    let mut engine = Engine::at("crazyhouse", "7k/8/6K1/8/8/8/8/R7[N] w");
    assert_eq!(engine.best("searchmoves N@b1 depth 3"), "N@b1");
    assert_eq!(engine.best("depth 3 searchmoves N@b1 a1a8"), "a1a8");
}

#[test]
fn a_lost_side_seeks_a_perpetual_check() {
    let mut engine = Engine::at("chess", "6k1/6p1/8/7Q/8/rr6/q5PP/7K w");
    assert_has(&last_info(&mut engine, "depth 10"), "score cp 0 ");
}

#[test]
fn several_threads_find_a_mate() {
    let mut engine = Engine::at("chess", "6k1/8/8/5K2/8/8/8/R7 w");
    engine.obey("setoption name Threads value 4\nsetoption name Hash value 2");
    assert_has(&last_info(&mut engine, "mate 3"), "score mate 3");
}

#[test]
fn a_mate_that_needs_luck_is_not_claimed() {
    let mut engine = Engine::at("dicechess", "7k/8/6K1/8/8/8/1P6/R7 w - - 0 1 dice=1");
    assert_has(&last_info(&mut engine, "depth 5"), "score cp");
}
