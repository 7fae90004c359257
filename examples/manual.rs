//! Has `cargo test` run the Rust examples in the manual.

#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/arrangements.md")]
#[doc = include_str!("../docs/viewer.md")]
#[doc = include_str!("../docs/solver.md")]
#[cfg(doctest)]
pub struct Manual;
