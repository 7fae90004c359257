//! The global constraints. Each file adds its methods to [`Model`](crate::Model), and holds its
//! propagator and its tests.

mod plain;
mod predicate;

pub use plain::Rounding;
mod circuit;
mod cumulative;
mod no_overlap;
