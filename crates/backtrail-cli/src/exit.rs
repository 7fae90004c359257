//! Exit statuses, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

pub const HELP: &str = "Exit status: 0 answered, 1 no solution, 2 bad input or I/O error, \
                        3 stopped by a time or node limit, 130 interrupted.";

#[derive(Clone, Copy, PartialEq, Eq)]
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
        let _ = writeln!(stderr, "backtrail: {line}");
    }
}

pub fn report(result: anyhow::Result<Exit>) -> ExitCode {
    let exit = result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Exit::Answered;
        }
        note(format_args!("{error:#}"));
        Exit::Failed
    });
    ExitCode::from(exit as u8)
}

/// The reader has seen all that it wants, as with `head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let ours = error.downcast_ref().and_then(backtrail::Error::io_kind);
    ours.or(error.downcast_ref().map(io::Error::kind)) == Some(io::ErrorKind::BrokenPipe)
}
