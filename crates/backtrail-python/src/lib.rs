//! `backtrail._native`, which the typed package in `python/` wraps.
//!
//! A [`Puzzle`](puzzles::Puzzle) picks a tree for each kind of answer, a [`Tree`](tree::Tree) runs
//! the engine on it, and a [`Decoder`](decode::Decoder) turns its solutions into Python's values.

mod batch;
mod cluster;
mod columns;
mod decode;
mod escape;
mod puzzles;
mod search;
mod settings;
mod stream;
mod tree;
mod view;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::solve_sudokus,
        cluster::Worker,
        decode::Decoder,
        escape::stop_searches,
        puzzles::arrangements::{combinations, permutations},
        puzzles::cover::{cover, cover_text},
        puzzles::custom::{Trail, check, custom},
        puzzles::model::{model, model_text},
        puzzles::paths::{knight, maze},
        puzzles::queens::queens,
        puzzles::sudoku::sudoku,
        search::Native,
        settings::default_memory,
        stream::Stream,
        view::{Drawn, svg},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and ends the process.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) {
        py.detach(|| backtrail_cli::main(arguments));
    }
}
