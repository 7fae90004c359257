//! Runs the command in a scratch folder. A command line is split at spaces.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// A search that outlasts any test.
pub const ENDLESS: &str = "queens 40 --count";

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The state in a checkpoint, which follows its first line.
    pub fn state(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(self.read(name).split_once('\n').unwrap().1).unwrap()
    }

    /// The nodes that a checkpoint records, or 0 if it is not there yet.
    pub fn saved_nodes(&self, name: &str) -> u64 {
        if self.path(name).exists() {
            self.state(name)["tally"]["nodes"].as_u64().unwrap()
        } else {
            0
        }
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_backtrail"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, line: &str) -> Running {
        Running::start(&mut self.command(line))
    }

    pub fn run(&self, line: &str) -> Ended {
        self.start(line).finish()
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Ended {
        let mut running = self.start(line);
        running.child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        running.finish()
    }
}

pub fn run(line: &str) -> Ended {
    Folder::new().run(line)
}

/// A process, which is killed if its test fails.
pub struct Running {
    pub child: Child,
    line: String,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self { child: command.spawn().unwrap(), line: format!("{command:?}") }
    }

    pub fn finish(mut self) -> Ended {
        fn drain(pipe: Option<impl Read>) -> String {
            pipe.map(|pipe| std::io::read_to_string(pipe).unwrap()).unwrap_or_default()
        }
        drop(self.child.stdin.take());
        // Messages are too short to fill their pipe, and so can wait.
        let (stdout, stderr) = (drain(self.child.stdout.take()), drain(self.child.stderr.take()));
        Ended { code: self.child.wait().unwrap().code(), stdout, stderr, line: self.line.clone() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[must_use]
pub struct Ended {
    /// `None` if a signal ended the process.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    line: String,
}

impl Ended {
    /// Asserts the exit status and a part of the message, and returns standard output.
    #[track_caller]
    pub fn exits(&self, code: i32, message: &str) -> &str {
        let Self { line, stderr, .. } = self;
        assert_eq!(self.code, Some(code), "{line} said {stderr:?}");
        assert!(stderr.contains(message), "{line} said {stderr:?}, without {message:?}");
        &self.stdout
    }

    #[track_caller]
    pub fn answer(&self) -> String {
        self.exits(0, "").to_owned()
    }

    #[track_caller]
    pub fn prints(&self, expected: &str) {
        assert_same_text(self.exits(0, ""), expected, &self.line);
    }

    #[track_caller]
    pub fn is_refused(&self, cause: &str) {
        assert_eq!(self.exits(2, cause), "", "{}", self.line);
    }
}

/// Shows only where two texts part, since they may be megabytes long.
#[track_caller]
pub fn assert_same_text(actual: &str, expected: &str, what: &str) {
    if actual != expected {
        let at = actual.bytes().zip(expected.bytes()).take_while(|(a, b)| a == b).count();
        let [actual, expected] = [actual, expected]
            .map(|text| String::from_utf8_lossy(&text.as_bytes()[at..text.len().min(at + 200)]));
        panic!("{what}: from byte {at} there is {actual:?}, expected {expected:?}");
    }
}

pub fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "the condition never held");
        thread::sleep(Duration::from_millis(1));
    }
}
