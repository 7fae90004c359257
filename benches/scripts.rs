//! The sections that are written in Python.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::race::{BACKTRAIL, output_of};
use crate::table::{line, skip};

pub fn run(python: Option<&Path>, script: &str, argument: Option<impl AsRef<OsStr>>) {
    let Some(python) = python else { return skip(script, "--python") };
    output_of(Command::new(python).arg(path_of(script)).arg(BACKTRAIL).args(argument))
        .lines()
        .for_each(line);
}

pub fn path_of(script: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../benches").join(script)
}
