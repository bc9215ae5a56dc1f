//! Input far beyond real use is refused at once, by the limit that it breaks.

use crate::harness::{Engine, assert_has, failure, scratch_file};

#[test]
fn each_oversized_command_is_refused_by_its_limit() {
    let (mut engine, many) = (Engine::playing("cheaters"), 200_000);
    let words: String = (0..many).map(|number| format!(" a{number}=b")).collect();
    for (command, reason) in [
        (format!("position fen 4k3/8/8/8/8/8/8/4K3 w{words}"), "at most 4000 letters"),
        (format!("act rule:N+{}", "Q".repeat(many)), "at most 100 letters"),
        (format!("setoption name variant value {}", "x".repeat(many)), "at most 10000 letters"),
        ("go perft 256".into(), "0 to 255"),
        ("setoption name Threads value 257".into(), "1 to 256"),
        ("setoption name Hash value 1048577".into(), "1 to 1048576"),
    ] {
        assert_has(&engine.refusal(&command), reason);
    }
}

#[test]
fn each_oversized_book_is_refused_by_its_limit() {
    let tags: String = (0..2000).map(|number| format!("[T{number} \"\"]\n")).collect();
    for (text, reason) in
        [(tags, "line 1001: a game may have at most 1000 tags"), (format!("1. e4 {}", "(".repeat(1001)), "1000 deep")]
    {
        assert_has(&failure(&["match", "chess", "--book", &scratch_file("oversized.pgn", &text)]), reason);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_beyond_a_cap_is_refused_and_play_goes_on() {
    let commands = "setoption name Hash value 4000\nsetoption name Threads value 200\ngo depth 3";
    let script = format!("ulimit -v 700000; echo '{commands}' | \"$0\"");
    let output = std::process::Command::new("sh").args(["-c", &script, crate::harness::BINARY]).output().unwrap();
    for part in ["no memory for '4000' MB", "no memory for '200' threads", "bestmove "] {
        assert_has(&String::from_utf8_lossy(&output.stdout), part);
    }
}
