//! Timing several contenders in turn, and reporting ratios against targets.

use std::ffi::OsStr;
use std::fmt::Debug;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub const BACKTRAIL: &str = env!("CARGO_BIN_EXE_backtrail");

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// The shortest time of each contender over `rounds` turns, in seconds. All must give one answer.
pub fn race<T: PartialEq + Debug, const N: usize>(
    rounds: u32,
    contenders: [&dyn Fn() -> T; N],
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        let results = contenders.map(timed);
        for ((answer, seconds), best) in results.iter().zip(&mut best) {
            assert_eq!(*answer, results[0].0, "the contenders disagree");
            *best = best.min(*seconds);
        }
    }
    best
}

pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).stderr(Stdio::null());
    command
}

/// Runs a program that must succeed, and returns its output.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} ended with {}", output.status);
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

pub fn backtrail(arguments: &str) -> String {
    output_of(&mut command(BACKTRAIL, arguments))
}

/// The most memory that a program held, as Linux reports it up to a moment before the end.
pub fn peak_megabytes(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().expect("the program starts");
    let (status, mut peak) = (format!("/proc/{}/status", child.id()), f64::NAN);
    while child.try_wait().expect("the program is ours to wait for").is_none() {
        let text = fs::read_to_string(&status).unwrap_or_default();
        let line = text.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kilobytes =
            line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
        peak = kilobytes.map_or(peak, |kilobytes| kilobytes / 1024.0);
        thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().is_ok_and(|status| status.success()), "{command:?} failed");
    peak
}
