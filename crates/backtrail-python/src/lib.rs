//! `backtrail._native`, which the typed package in `python/` wraps.
//!
//! `problems` turns arguments into entries of the catalog, `search` asks them, and `decode` turns
//! their solutions into Python's values.

mod cluster;
mod command;
mod cost;
mod decode;
mod errors;
mod problems;
mod search;
mod settings;
mod stream;
mod tally;
mod unwinding;
mod view;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cluster::Worker,
        command::Invocation,
        decode::Decoder,
        problems::arrangements::{combinations, permutations},
        problems::cover::{cover, cover_text},
        problems::custom::{Trail, check, custom},
        problems::graph::{cliques, colourings, cycles, paths, read_graph},
        problems::knight::knight,
        problems::maze::maze,
        problems::model::build::{load, model, table},
        problems::model::columns::columns,
        problems::model::questions::{Found, plan, sample, solve, top, why},
        problems::model::{declarations, has_objective, names},
        problems::pack::pack,
        problems::queens::queens,
        problems::sudoku::{solve_sudokus, sudoku},
        search::Native,
        settings::default_memory,
        stream::Stream,
        tally::{tally, tally_worker},
        unwinding::stop_searches,
        view::{Drawn, svg},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and ends the process.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>, launcher: Vec<String>) {
        py.detach(|| backtrail_cli::main(arguments, Some(launcher)));
    }
}
