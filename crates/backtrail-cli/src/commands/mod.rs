//! The subcommands: each maps its own flags onto a problem, and hands that to the runner.

pub mod arrangements;
pub mod cover;
pub mod flatzinc;
pub mod graph;
pub mod knight;
pub mod maze;
pub mod merge;
pub mod minizinc;
pub mod pack;
pub mod queens;
pub mod solve;
pub mod sudoku;
