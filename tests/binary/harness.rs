//! Runs the binary, as a command or over pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_motley");
/// Only a hang comes near this.
const DEADLINE: Duration = Duration::from_secs(120);

pub fn run(arguments: &[&str]) -> Output {
    Command::new(BINARY).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap()
}

/// The standard output of a command that must succeed.
pub fn output(arguments: &[&str]) -> String {
    let result = run(arguments);
    let text = String::from_utf8(result.stdout).unwrap();
    assert!(result.status.success(), "{arguments:?}: {text}{}", String::from_utf8_lossy(&result.stderr));
    text
}

/// The standard error of a command that must fail, and not by a panic.
pub fn failure(arguments: &[&str]) -> String {
    let result = run(arguments);
    assert!(matches!(result.status.code(), Some(1 | 2)), "{arguments:?}: {result:?}");
    String::from_utf8(result.stderr).unwrap()
}

pub fn games() -> Vec<String> {
    output(&["games"]).lines().map(|line| line.split(' ').next().unwrap().to_string()).collect()
}

pub fn scratch_file(name: &str, text: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().into()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

pub struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start() -> Engine {
        Engine::start_in(Path::new("."), &[""; 0])
    }

    /// Any command of motley's, in a folder.
    pub fn start_in(folder: &Path, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Engine {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(folder).env_remove("CLICOLOR_FORCE");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Engine { input: child.stdin.take(), child, lines }
    }

    pub fn playing(game: &str) -> Engine {
        let mut engine = Engine::start();
        engine.obey(&format!("setoption name Seed value 1\nsetoption name variant value {game}"));
        engine
    }

    /// `position` is a FEN or `startpos`, and perhaps `moves`.
    pub fn at(game: &str, position: &str) -> Engine {
        let mut engine = Engine::playing(game);
        engine.obey(&format!("position {}{position}", if position.starts_with("startpos") { "" } else { "fen " }));
        engine
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
    }

    /// None if the output ends, or stays silent.
    pub fn next_line(&mut self) -> Option<String> {
        self.lines.recv_timeout(DEADLINE).ok()
    }

    /// Closes the input, and waits for the end.
    pub fn exit_code(&mut self) -> Option<i32> {
        self.input = None;
        wait_until(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }

    /// The lines up to and including the first that starts with `last`.
    #[track_caller]
    pub fn until(&mut self, last: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            let Ok(line) = self.lines.recv_timeout(DEADLINE) else { panic!("no {last:?} after {lines:?}") };
            lines.push(line);
        }
        lines
    }

    /// The line that starts with `last`, with no error before it.
    #[track_caller]
    pub fn ask(&mut self, command: &str, last: &str) -> String {
        self.send(command);
        let mut lines = self.until(last);
        let answer = lines.pop().unwrap();
        assert!(!lines.iter().any(|line| line.contains("rror")), "{command}: {lines:?}");
        answer
    }

    #[track_caller]
    pub fn obey(&mut self, command: &str) {
        self.ask(&format!("{command}\nisready"), "readyok");
    }

    /// The one error line that a command gets.
    #[track_caller]
    pub fn refusal(&mut self, command: &str) -> String {
        self.send(format!("{command}\nisready"));
        let lines = self.until("readyok");
        assert!(lines.len() == 2 && lines[0].starts_with("info string error: "), "{command}: {lines:?}");
        lines[0].clone()
    }

    #[track_caller]
    pub fn best(&mut self, limits: &str) -> String {
        self.ask(&format!("go {limits}"), "bestmove").split(' ').nth(1).unwrap().into()
    }

    pub fn fen(&mut self) -> String {
        self.ask("d", "Fen: ")["Fen: ".len()..].into()
    }

    pub fn status(&mut self) -> String {
        self.ask("status", "status ")["status ".len()..].into()
    }

    pub fn actions(&mut self) -> Vec<String> {
        self.ask("actions", "actions").split(' ').skip(1).filter(|word| !word.contains('.')).map(Into::into).collect()
    }

    /// Closes the input, expects a clean exit, and returns the remaining lines.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        await_clean_exit(&mut self.child);
        self.lines.iter().collect()
    }
}

#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < DEADLINE, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn await_clean_exit(child: &mut Child) {
    wait_until(|| child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success());
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn xboard(commands: &str) -> Engine {
    let mut engine = Engine::start();
    engine.ask("xboard\nprotover 2", "feature done=1");
    engine.send(format!("new\nsd 3\n{commands}"));
    engine
}

/// All that the engine says in answer to some commands.
pub fn answer(engine: &mut Engine, commands: &str) -> String {
    engine.send(format!("{commands}\nping 7"));
    let lines = engine.until("pong 7");
    lines[..lines.len() - 1].join("\n")
}

/// The command of a scripted UCI engine that answers `go` with a line of shell.
pub fn scripted(name: &str, on_go: &str) -> String {
    let script = format!(
        "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done"
    );
    format!("sh {}", scratch_file(name, &script))
}

/// The standard output of a command whose arguments hold no spaces.
pub fn command(line: &str) -> String {
    output(&line.split(' ').collect::<Vec<_>>())
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Motley as a child, and the file of all that it is told.
pub fn spy(name: &str) -> (String, String) {
    let log = scratch_file(&format!("{name}.log"), "");
    // tee writes its standard output first, so a line is in the log before the engine can answer it.
    let script = format!("tee /dev/fd/3 3>&1 >>{log} | {BINARY}");
    (format!("sh {}", scratch_file(&format!("{name}.sh"), &script)), log)
}
