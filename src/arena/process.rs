//! Another program, spoken to in lines. It cannot block us, flood us or outlive us.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::shell;

const MAX_LINE_BYTES: u64 = 1 << 16;
/// With this many lines waiting to be read, a program has to wait, so a flood fills no memory.
pub const MAX_QUEUED_LINES: usize = 256;
/// The time that a program has to say that it is ready.
pub const START_TIMEOUT: Duration = Duration::from_secs(20);

pub struct Process {
    child: Child,
    input: Sender<String>,
}

impl Process {
    /// `on_line` gets each line, and at the end of output none. It says whether to go on.
    /// In a `folder`, a program's relative path starts from there too.
    pub fn spawn(
        command: &str,
        folder: Option<&Path>,
        mut on_line: impl FnMut(Option<String>) -> bool + Send + 'static,
    ) -> Result<Process> {
        let words = shell::split(command)?;
        let (program, arguments) = words.split_first().context("its command is empty")?;
        let mut launcher = Command::new(program);
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "its folder '{}' does not exist", folder.display());
            if Path::new(program).components().count() > 1 {
                launcher = Command::new(std::path::absolute(folder.join(program))?);
            }
            launcher.current_dir(folder);
        }
        let mut child =
            kill_with_parent(launcher.args(arguments)).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        running().push(child.id());
        let ((mut stdin, stdout), id) =
            (child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?, child.id());
        let (input, lines) = mpsc::channel::<String>();
        std::thread::spawn(move || lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        std::thread::spawn(move || {
            let (mut output, mut bytes) = (BufReader::new(stdout), Vec::new());
            while output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).is_ok_and(|length| length > 0) {
                let line = String::from_utf8_lossy(&bytes).trim().to_string();
                log::debug!("{id} > {line}");
                if !on_line(Some(line)) {
                    return;
                }
                bytes.clear();
            }
            on_line(None);
        });
        Ok(Process { child, input })
    }

    /// If the program has exited, the end of its output will say so.
    pub fn send(&self, text: &str) {
        log::debug!("{} < {text}", self.child.id());
        self.input.send(format!("{text}\n")).ok();
    }
}

/// A program whose answers are waited for.
pub struct Dialogue {
    process: Process,
    lines: Receiver<Option<String>>,
}

impl Dialogue {
    pub fn open(command: &str, folder: Option<&Path>) -> Result<Dialogue> {
        let (sender, lines) = mpsc::sync_channel(MAX_QUEUED_LINES);
        Ok(Dialogue { process: Process::spawn(command, folder, move |line| sender.send(line).is_ok())?, lines })
    }

    pub fn send(&self, text: &str) {
        self.process.send(text);
    }

    /// None once the deadline has passed.
    pub fn line_before(&self, deadline: Instant) -> Result<Option<String>> {
        let line = deadline.checked_duration_since(Instant::now()).and_then(|left| self.lines.recv_timeout(left).ok());
        line.map(|line| line.context("it has exited")).transpose()
    }

    /// Sends commands, shows each line to `on_line`, and returns the one that starts with `last`.
    pub fn ask(&self, commands: &str, last: &str, timeout: Duration, on_line: &mut dyn FnMut(&str)) -> Result<String> {
        self.send(commands);
        let deadline = Instant::now() + timeout;
        loop {
            let line = self.line_before(deadline)?.context("it did not answer in time")?;
            if line.split_whitespace().next() == Some(last) {
                return Ok(line);
            }
            on_line(&line);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        running().retain(|&id| id != self.child.id());
        kill_group(self.child.id());
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The programs to kill on Ctrl-C. The lock is never given back then, so no game is lost to that.
fn running() -> MutexGuard<'static, Vec<u32>> {
    static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let leave = || {
            let ids = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
            ids.iter().copied().for_each(kill_group);
            std::process::exit(130);
        };
        ctrlc::set_handler(leave).unwrap_or_else(|fault| log::warn!("engines may outlive Ctrl-C: {fault}"));
    });
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A group of its own takes in whatever a program starts, and keeps a terminal's Ctrl-C from it.
fn kill_with_parent(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    // SAFETY: between fork and exec this makes one system call, which takes no lock and allocates nothing.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    command
}

fn kill_group(leader: u32) {
    #[cfg(unix)]
    // SAFETY: the leader is a child that has not been waited for, so the group's number is still its own.
    unsafe {
        libc::killpg(leader as i32, libc::SIGKILL);
    }
    let _ = leader;
}
