//! Constraint models. Their meaning is tested against Python's beside the source.

mod examples;
mod faults;
mod globals;
mod language;
mod limits;
mod questions;
mod solving;
mod sums;
mod tables;

use backtrail::{Count, Search};
use backtrail_problems::model::{Builder, Model, Solving};

/// A model of variables `v0`, `v1` and so on, each from 0 up to `values`.
fn uniform(variables: usize, values: i64, constraints: impl IntoIterator<Item = String>) -> Model {
    let mut builder = Builder::new();
    for number in 0..variables {
        builder.range(&format!("v{number}"), 0, values, 1).unwrap();
    }
    for constraint in constraints {
        builder.constraint(&constraint).unwrap();
    }
    builder.build().unwrap()
}

fn count(model: &Model) -> Count {
    Search::new(Solving::new(model)).max_nodes(5_000_000).count().answer().unwrap()
}
