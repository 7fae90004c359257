//! Constraint models: variables, their values, and rules written as Python expressions.
//!
//! A [`Builder`] or [`Model::read`] gives a [`Model`], and a [`Solving`] searches it.
//!
//! ```
//! use backtrail::Search;
//! use backtrail_problems::model::{Builder, Solving, Value};
//!
//! let mut builder = Builder::new();
//! builder.range("x", 1, 6, 1)?.variable("y", [2, 3])?.constraint("x % y == 0 and x != y")?;
//! let model = builder.build()?;
//!
//! let first = Search::new(Solving::new(&model)).first().answer()?.expect("a solution");
//! assert_eq!(first.get("x"), Some(Value::Int(4)));
//! assert_eq!(Search::new(Solving::new(&model)).count().answer()?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod compiled;
mod data;
mod declaration;
mod domain;
mod error;
mod expand;
mod expression;
mod flatten;
mod identity;
mod live;
mod optimize;
mod plan;
mod print;
mod probe;
mod ranks;
mod read;
mod resources;
mod sample;
mod search;
mod solution;
#[cfg(test)]
mod tests;
mod timetable;
mod top;
mod tree;
mod value;
mod view;
mod why;

use crate::Error;

pub use builder::Builder;
pub use compiled::Model;
pub use data::{Data, DataTable, Over, Row};
pub use declaration::{Declaration, Dimension, Instance};
pub use flatten::Flattened;
pub use optimize::Optimizing;
pub use print::Writer;
pub use read::{Files, Replacements, Sources};
pub use resources::{Resource, Schedule, Task};
pub use search::Solving;
pub use solution::Solution;
pub use value::{Value, Values};
pub use why::{Conflict, Why};
