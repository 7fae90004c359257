//! A command line for a problem of the user's own.
//!
//! Rust programs need only [`Program`]. The rest is what that is made of, and what the Python
//! package makes its `main` of: a [`Command`] reads the arguments, and the [`Invocation`] that it
//! gives runs an [`Own`] problem.

mod command;
mod cost;
mod datum;
mod debug;
mod entry;
mod identity;
mod invocation;
mod maker;
mod presented;
mod program;

pub use command::{Command, Parameter, Spelling};
pub use cost::{Costs, Number};
pub use datum::Datum;
pub use entry::{Own, Style, TallyBy};
pub use invocation::Invocation;
pub use maker::{Made, Maker};
pub use program::Program;
