//! The global constraints. Each file adds its methods to [`Model`](crate::Model), and holds its
//! propagator and its tests.

mod all_different;
mod at_most_one;
mod calls;
mod divide;
mod element;
mod inverse;
mod maximum;
mod predicate;
mod product;
mod regular;
mod table;

pub(crate) use calls::Call;
pub use divide::Rounding;
mod backoff;
mod circuit;
mod scheduling;
