//! The UCI conversation: options, errors, and exactly one `bestmove` for each `go`.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::harness::{
    BINARY, Engine, answer, assert_has, await_clean_exit, failure, games, output, scratch_file, xboard,
};

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";

#[test]
fn the_greeting_offers_every_game_under_both_names() {
    let mut engine = Engine::start();
    engine.send("uci");
    let lines = engine.until("uciok");
    for name in ["UCI_Variant", "variant"] {
        let line = lines
            .iter()
            .find(|line| line.starts_with(&format!("option name {name} type combo default chess")))
            .unwrap();
        games().iter().for_each(|game| assert_has(line, &format!(" var {game} ")));
    }
    for name in ["UCI_Chess960", "Hash", "Threads", "MultiPV", "Ponder", "Move Overhead", "Skill Level", "Seed"] {
        assert_has(&lines.join("\n"), &format!("option name {name} type"));
    }
}

#[test]
fn a_refused_line_gets_one_error_and_changes_nothing() {
    let mut engine = Engine::at("chess", "startpos moves e2e4");
    let fen = engine.fen();
    for (line, reason) in [
        ("frobnicate now", "'frobnicate'"),
        ("setoption name variant value crazyhose", "try 'crazyhouse'"),
        ("setoption name Hsah value 3", "try 'Hash'"),
        ("setoption name Threads value 0", "from 1 to 256"),
        ("setoption name Ponder value maybe", "'maybe'"),
        ("setoption Hash 3", "name NAME value VALUE"),
        ("position startpos moves e2e4 e7e5 e4e5", "'e4e5' (action 3)"),
        ("position startpos e2e4", "'e2e4'"),
        ("position", "'startpos' or 'fen'"),
        ("act e7e5 e7e6", "'e7e6'"),
        ("dice 3", "no die is to be thrown"),
        ("dice 7", "'7'"),
        ("status please", "'please'"),
        ("go perft x", "'x'"),
    ] {
        assert_has(&engine.refusal(line), reason);
        assert_eq!(engine.fen(), fen);
    }
    engine.send(b"\xff\xfe\0");
    assert_has(&engine.until("info string error")[0], "no command");
}

#[test]
fn after_a_refused_position_the_engine_does_not_move() {
    let mut engine = Engine::playing("chess");
    engine.refusal("position startpos moves e2e5");
    assert_eq!(engine.best("depth 1"), "(none)");
    engine.obey(&format!("position fen {MATE_IN_ONE}"));
    assert_eq!(engine.best("depth 2"), "a1a8");
}

#[test]
fn a_malformed_go_is_reported_and_then_obeyed() {
    let mut engine = Engine::at("chess", MATE_IN_ONE);
    for (go, word) in
        [("foo depth 3", "'foo'"), ("depth -1", "'-1'"), ("wtime 900 foo btime 5", "'foo'"), ("nodes", "'nodes'")]
    {
        engine.send(format!("go {go}"));
        let lines = engine.until("bestmove");
        assert_has(&lines[0], word);
        assert_eq!(lines.iter().filter(|line| line.contains("error")).count(), 1);
        assert_eq!(lines.last().unwrap(), "bestmove a1a8");
    }
}

#[test]
fn any_clock_gets_a_legal_move() {
    for game in ["chess", "doublemove", "actress"] {
        let mut engine = Engine::playing(game);
        for limits in [
            "wtime -5 btime -5",
            "wtime 0 btime 0",
            "wtime 1 btime 1",
            "wtime 30 btime 30 winc 9999999 binc 9999999",
            "wtime 50 btime 50 movestogo 0",
            "wtime 50 btime 50 movestogo 300",
            "movetime 0",
            "nodes 1",
            "depth 300 nodes 2000",
            "wtime 99999999999999999999999 depth 1",
        ] {
            let turn = engine.best(limits);
            engine.obey(&format!("act {turn}"));
            assert_eq!(engine.status(), "turn black", "{game}: {limits}");
            engine.obey("position startpos");
        }
    }
}

#[test]
fn go_depth_300_ends() {
    assert_eq!(Engine::at("chess", MATE_IN_ONE).best("depth 300"), "a1a8");
}

#[test]
fn each_go_gets_its_own_answer_in_order() {
    let mut engine = Engine::playing("chess");
    let script =
        ["go infinite\nstop", "go ponder wtime 9999999\nstop", "go depth 2", "go movetime 9999999\nstop\nstop"];
    let rounds: String = (0..100)
        .map(|round| {
            format!("position startpos moves {}\n{}\n", if round % 3 == 0 { "e2e4" } else { "" }, script[round % 4])
        })
        .collect();
    engine.send(rounds);
    let answers: Vec<String> = engine.finish().into_iter().filter(|line| !line.starts_with("info depth")).collect();
    assert_eq!(answers.len(), 100);
    for (round, answer) in answers.iter().enumerate() {
        let from_black = answer.strip_prefix("bestmove ").unwrap().as_bytes()[1] > b'4';
        assert_eq!(from_black, round % 3 == 0, "round {round}: {answer}");
    }
}

#[test]
fn an_open_ended_search_holds_its_answer_even_with_mate_found() {
    for (go, release) in [("infinite", "stop"), ("ponder wtime 1 btime 1", "ponderhit"), ("ponder depth 100", "stop")] {
        let mut engine = Engine::at("chess", MATE_IN_ONE);
        engine.send(format!("go {go}"));
        let mut lines = engine.until("info depth 100");
        for _ in 0..20 {
            engine.send("isready");
            lines.extend(engine.until("readyok"));
        }
        assert!(!lines.iter().any(|line| line.starts_with("bestmove")), "{go}");
        assert_eq!(engine.ask(release, "bestmove"), "bestmove a1a8");
        assert!(engine.finish().is_empty());
    }
}

#[test]
fn isready_is_answered_during_a_search_in_whole_lines() {
    let mut engine = Engine::playing("chess");
    engine.send("setoption name Threads value 3\nsetoption name MultiPV value 9\ngo infinite");
    for _ in 0..300 {
        engine.send("isready");
        let lines = engine.until("readyok");
        assert!(
            lines.iter().all(|line| line == "readyok" || line.starts_with("info depth") && !line.contains("ready"))
        );
    }
    engine.ask("stop", "bestmove");
}

#[test]
fn the_end_of_input_ends_any_search() {
    for go in ["go infinite", "go depth 99", "go ponder\ngo"] {
        let mut engine = Engine::start();
        engine.send(go);
        assert_eq!(engine.finish().iter().filter(|line| line.starts_with("bestmove")).count(), go.lines().count());
    }
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut child =
        Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    await_clean_exit(&mut child);
    assert_eq!(BufReader::new(child.stderr.take().unwrap()).lines().count(), 0);
}

#[test]
fn a_long_game_past_many_repetitions_still_gets_a_move() {
    let mut engine = Engine::at("chess", &format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(1000)));
    assert_eq!(engine.status(), "over 1/2-1/2 repetition");
    let best = engine.best("depth 4");
    assert!(engine.actions().contains(&best));
}

#[test]
fn perft_can_be_stopped_and_otherwise_keeps_its_place_in_line() {
    let mut engine = Engine::playing("chess");
    engine.send("go perft 4\nisready");
    let lines = engine.until("readyok");
    assert_eq!(lines[lines.len() - 2], "Nodes searched: 197281");
    assert_has(&engine.ask("go perft 30\nstop", "info"), "stopped");
}

#[test]
fn perft_gives_each_of_hundreds_of_actions_its_own_count() {
    let mut engine = Engine::playing("duck");
    engine.send("go perft 2");
    let lines = engine.until("Nodes searched");
    let [counts @ .., blank, total] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((counts.len(), blank.as_str(), total.as_str()), (640, "", "Nodes searched: 379440"));
    for (action, count) in counts.iter().step_by(9).map(|line| line.split_once(": ").unwrap()) {
        engine.obey(&format!("position startpos moves {action}"));
        assert_eq!(engine.actions().len().to_string(), count, "{action}");
    }
}

#[test]
fn actions_can_be_played_and_taken_back() {
    let mut engine = Engine::playing("dicechess");
    assert_eq!(engine.ask("actions", "actions"), "actions dice:1 0.500000 dice:2 0.500000");
    engine.obey("dice 2\nact g1f3\nundo");
    assert_has(&engine.fen(), "w KQkq - 0 1 dice=2");
    engine.obey("undo");
    assert_has(&engine.refusal("undo"), "no action");
    assert_has(&engine.ask("dice roll", "info"), "chance played dice:");
    assert_eq!(engine.status(), "turn white");
    assert_has(&engine.ask("help", "  quit"), "leave");
}

#[test]
fn the_seed_fixes_the_dice() {
    let throws = |seed| {
        let mut engine = Engine::playing("dicechess");
        engine.obey(&format!("setoption name Seed value {seed}"));
        (0..40).map(|_| engine.best("depth 1")).collect::<Vec<_>>()
    };
    assert_eq!(throws(5), throws(5));
    assert_ne!(throws(5), throws(6));
    assert_ne!(throws(0), throws(0));
}

#[test]
fn an_endless_line_or_game_is_refused_with_its_limit() {
    let mut engine = Engine::start();
    let moves = |times| format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(times));
    assert_has(&engine.refusal(&moves(25_001)), "at most 100000 actions");
    engine.obey("position startpos");
    assert_has(&engine.refusal(&moves(900_000)), "at most 16 MB");
    assert_eq!(engine.best("depth 1"), "(none)");
}

#[test]
fn perft_does_not_count_the_position_before_a_refused_one() {
    let mut engine = Engine::start();
    engine.refusal("position startpos moves e2e5");
    assert_has(&engine.refusal("go perft 1"), "was refused");
}

#[test]
fn an_option_keeps_the_position_unless_it_changes_the_pieces() {
    let mut engine = Engine::at("chess", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 moves e1g1");
    for (option, castling) in
        [("UCI_Chess960 value true", "e8a8"), ("Players value 3", "e8a8"), ("UCI_Chess960 value false", "e8c8")]
    {
        engine.obey(&format!("setoption name {option}"));
        assert_has(&engine.fen(), "r3k2r/8/8/8/8/8/8/R4RK1 b ");
        assert_eq!(engine.best(&format!("depth 1 searchmoves {castling}")), castling);
    }
    engine.obey("setoption name UCI_Chess960 value true\nposition fen 1k6/8/8/8/8/8/8/5KR1 w K - 0 1");
    engine.obey("setoption name UCI_Chess960 value false");
    assert_eq!(engine.best("depth 1"), "(none)");
}

#[test]
fn ponderhit_overtakes_a_waiting_option() {
    let mut engine = Engine::at("chess", MATE_IN_ONE);
    let answer = engine.ask("go ponder wtime 100 btime 100\nsetoption name Hash value 2\nponderhit", "bestmove");
    assert_eq!(answer, "bestmove a1a8");
}

#[test]
fn unknown_words_around_a_command_are_ignored_and_any_line_end_will_do() {
    let mut engine = Engine::start();
    for line in ["joho isready", "isready joho", "joho debug on\risready"] {
        engine.send(line);
        assert_eq!(engine.until("readyok"), ["readyok"]);
    }
    engine.ask("joho go infinite\njoho stop", "bestmove");
}

#[test]
fn a_path_keeps_its_spaces() {
    let path = scratch_file("two  spaces value\tname.weights", include_str!("../../assets/weights/chess.weights"));
    Engine::start().obey(&format!("setoption  name EvalFile\tvalue  {path}"));
    assert_eq!(answer(&mut xboard(""), &format!("option  EvalFile={path}")), "");
}

#[test]
fn clear_hash_makes_a_search_repeat_itself() {
    let mut engine = Engine::at("chess", "startpos moves e2e4");
    let mut nodes = |before: &str| {
        let info = engine.ask(&format!("{before}\ngo depth 7"), "info depth 7");
        engine.until("bestmove");
        info.split(" nps").next().unwrap().to_string()
    };
    let first = nodes("");
    assert_ne!(nodes(""), first);
    assert_eq!(nodes("setoption name Clear Hash"), first);
}

#[test]
fn genfens_prints_openings_as_openbench_asks_for_them() {
    let fens = |commands: &[&str]| -> Vec<String> {
        output(commands).lines().map(|line| line.strip_prefix("info string genfens ").unwrap().into()).collect()
    };
    let five = fens(&["genfens 5 seed 7 book None ", "quit"]);
    assert_eq!(five.iter().collect::<HashSet<_>>().len(), 5);
    assert!(five.iter().all(|fen| Engine::at("chess", fen).status() == "turn white"));
    assert_eq!(fens(&["genfens 2 seed 10 book None"]), five[3..]);
    let book = scratch_file("genfens.epd", "4k3/pppp4/8/8/8/8/PPPP4/4K3[] w - -\n");
    let from_book = fens(&["setoption name variant value zh", &format!("genfens 1 seed 1 book {book} moves 1")]);
    assert!(from_book[0].starts_with("4k3/pppp4/") && from_book[0].contains("[] b "), "{from_book:?}");
    assert_has(&failure(&["genfens 1 seed 1 book missing.epd", "quit"]), "missing.epd");
}

#[test]
fn only_a_near_word_of_the_right_sort_is_suggested() {
    let mut engine = Engine::start();
    assert_has(&engine.refusal("postion startpos"), "try 'position'");
    assert_has(&engine.refusal("setoption name ClearHash"), "try 'Clear Hash'");
    assert!(!engine.refusal("movetime 5").contains("try"));
    for (word, ending) in [("dpeth", "try 'depth'"), ("status", "in 'go'")] {
        engine.send(format!("go nodes 1 {word}"));
        assert!(engine.until("bestmove")[0].ends_with(ending), "{word}");
    }
}
