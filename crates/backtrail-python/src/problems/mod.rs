//! Python's arguments as entries of the catalog, one problem to a file.

pub mod arrangements;
pub mod cover;
pub mod custom;
pub mod graph;
pub mod knight;
pub mod maze;
pub mod model;
pub mod pack;
pub mod queens;
mod subtrees;
pub mod sudoku;

mod place;
