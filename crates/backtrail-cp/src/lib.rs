//! A constraint solver for integers, which propagates and learns: lazy clause generation.
//!
//! Build a [`Model`] from variables, literals and constraints, and give it to a [`Search`].
//!
//! ```
//! use backtrail::Watch;
//! use backtrail_cp::{Model, Relation, Search, Status};
//!
//! // Two products share 100 hours, and the second is made only in batches of 10 or more.
//! let mut model = Model::new();
//! let (chairs, tables) = (model.int(0, 1_000_000_000), model.int(0, 12));
//! model.linear(chairs * 3 + tables * 7, Relation::AtMost, 100);
//! model.clause([tables.at_most(0), tables.at_least(10)]);
//! model.maximize(chairs * 20 + tables * 50);
//!
//! let outcome = Search::new(&model).threads(2).solve(&Watch::never())?;
//! assert_eq!((outcome.status, outcome.bound), (Status::Optimal, Some(700)));
//! assert!(outcome.solution.unwrap().value(tables) >= 10);
//! # Ok::<(), backtrail_cp::Error>(())
//! ```

#![forbid(unsafe_code)]

mod constraints;
mod engine;
mod literal;
mod model;
mod relaxation;
mod search;
mod sum;

#[cfg(test)]
mod testing;

/// The solver's order of variables and its restarts, for a search that has its own propagation.
pub mod heuristics {
    pub use crate::engine::{Activity, Restarts};
}

pub use constraints::Rounding;
pub use literal::{Lit, MAX_VALUE, MAX_VARIABLES, Var};
pub use model::{Error, Model, Relation, ValueOrder, VarOrder};
pub use search::{Outcome, Progress, Search, Snapshot, Solution, Status};
pub use sum::Sum;
