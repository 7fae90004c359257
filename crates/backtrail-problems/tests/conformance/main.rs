//! Every problem, under every thread count, instruction set and schedule of stops and shards. A new
//! problem joins with a module that calls `conforms` and `prints_alike`.

mod arrangements;
mod cliques;
mod colour;
mod cover;
mod fuzz;
mod hamilton;
mod harness;
mod knight;
mod maze;
mod model;
mod pack;
mod queens;
mod random_trees;
mod routes;
mod sudoku;
