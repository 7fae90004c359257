//! The `backtrail` command, run as its users run it.

mod arrangements;
mod bad_input;
mod checkpoints;
mod cover;
mod flatzinc;
mod graph;
mod harness;
#[cfg(unix)]
mod kills;
mod knight;
mod limits;
mod matrix;
mod maze;
mod model_arrays;
mod model_data;
mod output;
mod own;
mod pictures;
mod queens;
mod questions;
mod reports;
mod samples;
mod saved_files;
mod shards;
#[cfg(unix)]
mod signals;
mod solve;
mod solver;
mod sudoku;
mod whole_output;
