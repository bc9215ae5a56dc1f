//! Replays `commands.txt`, whose first lines explain it.

use std::path::Path;

use super::{FILES, copy_of_files, fits, lines_of};
use crate::harness::Engine;

#[test]
fn every_released_command_flag_and_option_works() {
    let lines: Vec<&str> = lines_of(include_str!("commands.txt")).collect();
    for run in lines.chunk_by(|_, next| !next.starts_with('$')) {
        // Shown only if the test fails.
        println!("{}", run[0]);
        replay(&run[0][1..], &run[1..]);
    }
}

fn replay(arguments: &str, steps: &[&str]) {
    let folder = copy_of_files("released-commands");
    let mut motley = Engine::start_in(&folder, &shlex::split(arguments).unwrap());
    let (dialogue, checks): (Vec<&str>, Vec<&str>) = steps.iter().partition(|step| step.starts_with(['<', '>']));
    converse(&mut motley, &dialogue);
    let code = checks.iter().find_map(|check| check.strip_prefix("exit ")).unwrap_or("0");
    assert_eq!(motley.exit_code(), code.parse().ok());
    for check in checks.iter().filter(|check| !check.starts_with("exit ")) {
        check_file(&folder, check);
    }
}

fn converse(motley: &mut Engine, dialogue: &[&str]) {
    let mut heard: Vec<String> = Vec::new();
    for step in dialogue {
        if let Some(line) = step.strip_prefix("< ") {
            motley.send(line);
            heard.clear();
            continue;
        }
        let pattern = &step[2..];
        while !heard.iter().any(|line| fits(pattern, line)) {
            let Some(line) = motley.next_line() else { panic!("nothing fits {pattern:?} in {heard:#?}") };
            let is_refusal =
                ["info string error", "Error", "Illegal", "tellusererror"].map(|word| line.starts_with(word));
            assert!(fits(pattern, &line) || !is_refusal.contains(&true), "{line:?} came before {pattern:?}");
            heard.push(line);
        }
    }
}

fn check_file(folder: &Path, check: &str) {
    let read = |folder: &Path, name| std::fs::read_to_string(folder.join(name)).expect(check);
    if let Some(name) = check.strip_suffix(" grew") {
        assert!(read(folder, name).starts_with(&read(Path::new(FILES), name)), "{name} has lost something");
    } else {
        let (name, pattern) = check.split_once(": ").unwrap();
        let text = read(folder, name).replace('\n', " ");
        assert!(fits(pattern, &text), "{text:?} does not fit {pattern:?}");
    }
}
