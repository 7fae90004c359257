//! Random models against Python, on every instruction set, and random text against the parser.
//!
//! `BACKTRAIL_TEST_SCALE=100` runs a hundred times as many.

mod fuzz;
pub(super) mod python;

pub(super) fn scaled(cases: usize) -> usize {
    cases * std::env::var("BACKTRAIL_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}
