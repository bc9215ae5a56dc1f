//! Cards, dice, fog and secret rules.

use rand::prelude::*;

use crate::harness::{Engine, assert_has, output};

fn best_after(game: &str, actions: &[String]) -> String {
    let mut engine = Engine::playing(game);
    engine.obey(&format!("ucinewgame\nposition startpos moves {}", actions.join(" ")));
    engine.best("nodes 3000")
}

/// The first action, score and probability of each line that a search ends with.
fn strategy(game: &str, position: &str, limits: &str) -> Vec<(String, i32, f32)> {
    let mut engine = Engine::at(game, position);
    engine.send(format!("setoption name MultiPV value 3\ngo {limits}"));
    let lines = engine.until("bestmove");
    let start = lines.iter().rposition(|line| line.contains("multipv 1 ") && line.contains(" pv ")).unwrap();
    let after = |line: &str, word: &str| line.split(word).nth(1).unwrap().split(' ').next().unwrap().to_string();
    let choice = |pair: &[String]| {
        let probability = after(&pair[1], " is played ").parse().unwrap();
        (after(&pair[0], " pv "), after(&pair[0], " cp ").parse().unwrap(), probability)
    };
    lines[start..lines.len() - 1].chunks(2).map(choice).collect()
}

#[test]
fn several_lines_rank_the_actions_with_their_probabilities() {
    for (game, moves) in [
        ("darkness", "a2a3 g8f6"),
        ("darkness+crazyhouse", "e2e4 d7d5"),
        ("darkness+dicechess", "dice:1"),
        ("darkness+doublemove", "e2e4 d2d4"),
        ("darkness+capablanca", "e2e4"),
        ("csaduel", ""),
        ("csaduel", "stack:?"),
        ("mao", "rule:? e2c4"),
    ] {
        let choices = strategy(game, &format!("startpos moves {moves}"), "nodes 60000");
        let sum: f32 = choices.iter().map(|choice| choice.2).sum();
        assert!(choices.len() == 3 && choices.is_sorted_by(|a, b| a.2 >= b.2), "{game}: {choices:?}");
        assert!(sum > 0.15 && sum < 1.02, "{game}: {choices:?}");
    }
}

#[test]
fn analysis_in_fog_tells_nothing_of_an_unseen_move() {
    let after = |reply: &str| strategy("darkness", &format!("startpos moves a2a3 {reply}"), "nodes 60000");
    assert_eq!(after("g8f6"), after("e7e5"));
}

#[test]
fn the_solver_gives_the_true_list_and_the_hidden_one_the_same_strategy_move_after_move() {
    let lists = wander("darkness", 7, 12);
    let follow = |list: &[String], words_a_move: usize| {
        let mut engine = Engine::playing("darkness");
        [8, 10, 12].map(|moves| {
            engine.obey(&format!("position startpos moves {}", list[..moves * words_a_move].join(" ")));
            engine.best("nodes 60000")
        })
    };
    assert_eq!(follow(&lists[0], 1), follow(&lists[1], 2));
}

#[test]
fn several_threads_play_with_secrets() {
    let list = wander("darkness", 3, 20)[1].join(" ");
    for (game, moves) in [("darkness", list.as_str()), ("csaduel", "stack:?"), ("mao", "rule:? e2c4")] {
        let mut engine = Engine::at(game, &format!("startpos moves {moves}"));
        engine.obey("setoption name Threads value 3");
        let best = engine.best("nodes 60000");
        assert!(engine.actions().iter().any(|action| best.starts_with(action)), "{game}: {best}");
    }
}

fn view(engine: &mut Engine, side: &str) -> String {
    engine.ask(&format!("view {side}"), "view ").replace("view ", "see:")
}

/// A random game that no king is taken in, as the true list and as each side's.
fn wander(game: &str, seed: u64, moves: usize) -> [Vec<String>; 3] {
    let (mut engine, mut rng, mut lists) =
        (Engine::playing(game), StdRng::seed_from_u64(seed), <[Vec<String>; 3]>::default());
    while lists[0].len() < moves {
        let action = engine.actions().choose(&mut rng).unwrap().clone();
        engine.obey(&format!("act {action}"));
        if engine.actions().is_empty() {
            engine.obey("undo");
            continue;
        }
        for (list, side) in [(1, "white"), (2, "black")] {
            let is_own = lists[0].len() % 2 == list - 1;
            lists[list].extend([if is_own { action.clone() } else { "?".into() }, view(&mut engine, side)]);
        }
        lists[0].push(action);
    }
    lists
}

#[test]
fn in_fog_the_true_list_and_the_hidden_one_give_the_same_move() {
    for game in ["darkness", "darkness1"] {
        for moves in [1, 2, 5, 12, 25, 40] {
            let lists = wander(game, moves as u64, moves);
            assert_eq!(best_after(game, &lists[0]), best_after(game, &lists[1 + moves % 2]), "{:?}", lists[0]);
        }
    }
}

#[test]
fn in_fog_an_unseen_move_changes_nothing() {
    let after = |reply: &str| best_after("darkness", &["a2a3".into(), reply.into(), "b2b3".into(), "h7h6".into()]);
    for reply in ["g8f6", "b8c6", "e7e5"] {
        assert_eq!(after(reply), after("d7d6"));
    }
}

#[test]
fn a_hidden_list_is_followed_through_three_hundred_moves() {
    for seed in 0..3 {
        let lists = wander("darkness", seed, 600);
        let mut truth = Engine::at("darkness", &format!("startpos moves {}", lists[0].join(" ")));
        let mut engine = Engine::at("darkness", &format!("startpos moves {}", lists[1].join(" ")));
        assert_eq!(engine.actions(), truth.actions());
        assert!(truth.actions().contains(&engine.best("nodes 2000")));
    }
}

/// The few worlds that check a list come to have dropped a piece on every unseen square.
#[test]
fn a_hidden_list_with_many_drops_is_followed() {
    let start = "rnbqkbnr/1ppppppp/8/p7/8/2P5/PP1PPPPP/RNBQKBNR[] w KQkq - 0 2";
    let moves = "d2d3 g8f6 g1f3 e7e6 b1a3 b8c6 c1e3 f8c5 e3c5 b7b6 c5e3 f6d5 h2h3 d5e3 f2e3 B@c5 B@f4 c5e3 f4e3 c8a6
        B@h4 f7f6 g2g4 e8g8 e1d2 d8e7 f1g2 e7d8 g4g5 f6g5 h4g5 d8e8 P@h6 e8g6 h6g7 g6g7 P@e7 f8f3 g2f3 N@e5
        R@f8 a8f8 N@h6 g8h8 e7f8r g7f8 R@f7 e5f7 h6f7 f8f7 f3c6 d7c6 N@h6 f7g7 N@f7 g7f7 h6f7 h8g8 Q@h8 g8f7
        d1a4 N@g6 a1f1 R@f5 f1f5 e6f5 R@e7 g6e7 g5e7 N@g6 h8f8 g6f8 e3g5 f7g8 N@h6 g8h8 a4c6 R@e6";
    let mut truth = Engine::at("darkness+crazyhouse", start);
    let mut list = Vec::new();
    for (action, is_own) in moves.split_whitespace().zip([true, false].into_iter().cycle()) {
        truth.obey(&format!("act {action}"));
        let hand: String = truth.fen().split(['[', ']']).nth(1).unwrap().matches(char::is_uppercase).collect();
        list.extend([
            if is_own { action.into() } else { "?".into() },
            format!("{}[{hand}]", view(&mut truth, "white")),
        ]);
    }
    let mut engine = Engine::at("darkness+crazyhouse", &format!("{start} moves {}", list.join(" ")));
    assert!(truth.actions().contains(&engine.best("nodes 2000")));
}

#[test]
fn a_hidden_list_shows_only_what_its_side_knows() {
    let mut engine = Engine::at("darkness", &format!("startpos moves {}", wander("darkness", 1, 6)[1].join(" ")));
    engine.send("d\nstatus");
    let lines = engine.until("status turn white").join("\n");
    assert!(lines.contains('?') && !lines.contains("Fen"), "{lines}");
    for command in ["go perft 1", "view black"] {
        assert_has(&engine.refusal(command), "hides");
    }
    engine.send("go nodes 5000");
    let lines = engine.until("bestmove");
    assert!(
        lines.len() > 1
            && !lines.iter().any(|line| line.contains(" pv") || line.contains("score") || line.contains("ponder"))
    );
}

#[test]
fn a_view_that_fits_no_position_is_refused() {
    let dark = "????????/????????/????????/????????";
    for (list, reason) in [
        (format!("? see:rnbqkbnr/pppppppp/8/3Q4/{dark}"), "no position fits"),
        (format!("? see:rnbqkb1r/pppppppp/8/8/{dark}"), "no position fits"),
        (format!("? see:rnbqkbnr/pppppppp/8/????????/{dark}"), "would see a5"),
        ("? see:8/8".into(), "this board has 8"),
        ("?".into(), "must be followed"),
        ("? e7e5".into(), "must be followed"),
    ] {
        assert_has(&Engine::playing("darkness").refusal(&format!("position startpos moves {list}")), reason);
    }
    let mut late = wander("darkness", 4, 30)[1].join(" ");
    late.truncate(late.rfind("see:").unwrap());
    let command = format!("position startpos moves {late}see:{dark}/????????/????????/2??????/K1??????");
    assert_has(&Engine::playing("darkness").refusal(&command), "no position fits");
}

#[test]
fn a_king_is_guarded_against_a_piece_that_must_be_there() {
    let mut engine = Engine::at("darkness", "7k/8/8/8/b7/8/2PP3p/3K3R w - - 0 1");
    assert!(!engine.best("nodes 20000").starts_with("c2"));
}

#[test]
fn the_order_of_a_stack_changes_nothing_for_the_mover() {
    let mut rng = StdRng::seed_from_u64(5);
    for _ in 0..8 {
        let (mut engine, mut list) = (Engine::playing("csaduel"), Vec::new());
        while list.len() < 30 || engine.actions()[0].contains(':') {
            list.push(engine.actions().choose(&mut rng).unwrap().clone());
            engine.obey(&format!("act {}", list[list.len() - 1]));
        }
        let (best, stack) =
            (best_after("csaduel", &list), list.iter().rposition(|action| action.contains("stack")).unwrap());
        let turned = "stack:".len() + list[stack..].iter().filter(|action| action.contains("card")).count();
        let unturned: String = list[stack][turned..].chars().rev().collect();
        for other in [format!("{}{unturned}", &list[stack][..turned]), "stack:?".into()] {
            list[stack] = other;
            assert_eq!(best_after("csaduel", &list), best, "{list:?}");
        }
    }
}

#[test]
fn the_stacker_mixes_and_keeps_its_order_out_of_info() {
    let (mut engine, mut stacks) = (Engine::playing("csaduel"), std::collections::HashSet::new());
    for seed in 1..=20 {
        engine.send(format!("setoption name Seed value {seed}\ngo nodes 20000"));
        let mut lines = engine.until("bestmove");
        stacks.insert(lines.pop().unwrap());
        assert!(!lines.concat().contains("stack"));
    }
    assert!(stacks.len() >= 6, "{stacks:?}");
}

#[test]
fn dice_are_drawn_from_the_seed_and_apart_from_the_choices() {
    let throws = |thinks: bool| {
        let mut engine = Engine::playing("twodice");
        let mut throw = || {
            engine.obey("position startpos moves dice:11");
            thinks.then(|| engine.best("nodes 100"));
            engine.ask("position startpos\ndice roll", "info string chance")
        };
        [(); 8].map(|()| throw())
    };
    assert_eq!(throws(true), throws(false));
    assert!(throws(false).windows(2).any(|pair| pair[0] != pair[1]));
}

#[test]
fn a_solved_game_reports_the_chance_of_each_choice() {
    let mut engine = Engine::at("letitdice", "0/0 p1 pot=2 due=choice");
    assert_eq!(engine.best(""), "roll");
    engine.send("position fen 0/0 p1 pot=3 due=choice\ngo");
    let lines = engine.until("bestmove stop").join("\n");
    assert!(lines.contains("info string stop wins 0.6") && lines.contains("info string roll wins 0."), "{lines}");
    let report = output(&["match", "letitdice", "--option", "Players=8", "--movetime", "5", "--seed", "1"]);
    assert_has(&report, " nine ");
}

#[test]
fn the_transcript_in_the_docs_is_true() {
    let (mut engine, mut replies) = (Engine::start(), 0);
    let blocks =
        include_str!("../../docs/table.md").split("```text\n").skip(1).filter_map(|block| block.split("```").next());
    for exchange in blocks.flat_map(|block| block.split("> ").skip(1)) {
        let (command, expected) = exchange.split_once('\n').unwrap();
        let is_search = command.starts_with("go");
        engine.send(if is_search { command.into() } else { format!("{command}\nisready") });
        let mut lines = engine.until(if is_search { "bestmove" } else { "readyok" });
        lines.retain(|line| line != "readyok" && !(is_search && line.starts_with("info")));
        assert_eq!(lines.len(), expected.lines().count(), "{command}: {lines:?}");
        for (line, expected) in lines.iter().zip(expected.lines()) {
            assert!(expected.strip_suffix('…').map_or(line == expected, |start| line.starts_with(start)), "{line}");
            replies += 1;
        }
    }
    assert!(replies >= 10);
}

#[test]
fn a_secret_rule_changes_nothing_until_a_move_shows_it() {
    let after = |rule: &str| best_after("mao", &[format!("e2e4 rule:{rule} e7c5 d2d4 c5d4")]);
    for rule in ["P+B", "P+Q", "?"] {
        assert_eq!(after(rule), after("P+A"));
    }
    let mut engine = Engine::at("mao", "startpos moves rule:P+Q a2a5 e7e6");
    engine.send("go nodes 5000");
    assert!(!engine.until("bestmove").iter().any(|line| line.contains(" pv") || line.contains("score")));
}

#[test]
fn a_hidden_rule_is_narrowed_by_its_moves_and_by_verdicts() {
    let mut engine = Engine::at("mao", "startpos moves rule:? e2c4 try:a7a4");
    assert_has(&engine.refusal("go perft 1"), "hides");
    let verdicts = engine.ask("actions", "actions");
    assert!(verdicts.contains("verdict:no") && verdicts.contains("verdict:yes"), "{verdicts}");
    engine.obey("act verdict:yes h2h3 try:b7b4");
    assert!(!engine.ask("actions", "actions").contains("verdict:no"));
}

#[test]
fn a_guess_that_must_be_right_takes_the_queen_unless_the_engine_is_naive() {
    let position = "4k3/p7/8/8/3Q4/8/7P/4K3 w - - 0 1 black-rule=K+A moves rule:? h2e5";
    let mut engine = Engine::at("mao", position);
    assert_eq!(engine.best("nodes 5000"), "try:a7d4");
    engine.obey("setoption name Naive value true");
    assert_ne!(engine.best("nodes 5000"), "try:a7d4");
}

#[test]
fn a_person_may_write_any_rule_and_try_any_move() {
    let mut engine = Engine::at("mao", "startpos moves rule:N+mU g1a5 try:b8h4 verdict:yes e2e3 try:h4h2 verdict:no");
    assert_eq!(engine.fen(), "r1bqkbnr/pppppppp/8/N7/7n/4P3/PPPP1PPP/RNBQKB1R w KQkq - 1 3 white-rule=N+mU");
    assert_has(&engine.refusal("act try:a2a5"), "Black has written no rule");
    engine.obey("act a2a3");
    assert_has(&engine.refusal("act try:a7a6"), "without a guess");
    assert_has(&engine.refusal("act g8g6"), "try:g8g6");
    Engine::at("mao", "startpos moves rule:? g1a5 try:b8h4 verdict:yes a5h6");
}
