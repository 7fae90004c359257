//! Measuring a section again with the AVX2 kernels, on a machine that would use AVX-512.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use backtrail_problems::Simd;

use crate::race::output_of;
use crate::table;

/// The hidden flag that has this program print the rows of one section, and nothing else.
pub const ROWS_OF: &str = "rows-of";

/// A process picks its kernels once, so the rows come from another run of this program.
pub fn repeat(name: &str, title: &str) {
    if Simd::default().name() != "avx512" {
        return;
    }
    table::section(&format!("{title}, with AVX2"));
    let mut again = Command::new(env::current_exe().expect("this program has a path"));
    again.env("BACKTRAIL_SIMD", "avx2").args(env::args_os().skip(1).map(built_for_avx2));
    output_of(again.arg(format!("--{ROWS_OF}={name}"))).lines().for_each(table::line);
}

/// A peer called `NAME` gives way to one called `NAME-avx2`, if that is beside it.
fn built_for_avx2(argument: OsString) -> OsString {
    let mut other = argument.clone();
    other.push("-avx2");
    if Path::new(&other).exists() { other } else { argument }
}
