//! Exit statuses, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

pub const HELP: &str = "Exit status: 0 answered, 1 no solution, 2 bad input or I/O error, \
                        3 stopped by a time or node limit, 130 interrupted.";

static PROGRAM: OnceLock<String> = OnceLock::new();

/// The name that starts every line of a message.
pub fn program() -> &'static str {
    PROGRAM.get().map_or("backtrail", String::as_str)
}

pub fn set_program(name: &str) {
    PROGRAM.get_or_init(|| name.to_owned());
}

/// In rising order of gravity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    NoSolution = 1,
    Failed = 2,
    Stopped = 3,
    Interrupted = 130,
}

/// Says something on standard error. If that is closed, the exit status still tells.
pub fn note(message: impl Display) {
    let mut stderr = io::stderr().lock();
    for line in message.to_string().lines() {
        let _ = writeln!(stderr, "{}: {line}", program());
    }
}

/// Ends the process, whatever its other threads are doing.
pub fn now(result: anyhow::Result<Exit>) -> ! {
    std::process::exit(report(result) as i32)
}

/// Says what went wrong, if anything did.
pub fn report(result: anyhow::Result<Exit>) -> Exit {
    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Exit::Answered;
        }
        note(format_args!("{error:#}"));
        Exit::Failed
    })
}

/// The reader has seen all that it wants, as with `head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let ours = error.downcast_ref().and_then(backtrail::Error::io_kind);
    ours.or(error.downcast_ref().map(io::Error::kind)) == Some(io::ErrorKind::BrokenPipe)
}
