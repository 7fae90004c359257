//! FlatZinc, the language that MiniZinc compiles its models to, for the solver in `backtrail-cp`.
//!
//! ```
//! use backtrail::Watch;
//! use backtrail_flatzinc::{Instance, Options};
//!
//! let instance = Instance::read(
//!     "var 1..9: x :: output_var;
//!      constraint int_lin_le([2], [x], 15);
//!      solve maximize x;",
//! )?;
//! let mut output = Vec::new();
//! instance.solve(&Options::default(), &Watch::never(), &mut output)?;
//! assert_eq!(output, b"x = 7;\n----------\n==========\n");
//! # Ok::<(), backtrail_flatzinc::Error>(())
//! ```

#![forbid(unsafe_code)]

mod bounds;
mod check;
mod install;
mod instance;
mod output;
mod read;
mod solve;
mod translate;

pub use install::install;
pub use instance::Instance;
pub use solve::{Ending, Options};

/// Why an instance cannot be read or solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An item is malformed, unsupported or past a limit of the solver.
    #[error("{message}")]
    Item {
        /// Where the item starts, counting from 1.
        line: usize,
        /// What is wrong with it.
        message: String,
    },
    /// The instance as a whole is past a limit of the solver.
    #[error(transparent)]
    Solver(#[from] backtrail_cp::Error),
    /// The output could not be written.
    #[error(transparent)]
    Output(#[from] std::io::Error),
}

impl Error {
    fn at(line: usize, message: impl ToString) -> Self {
        Self::Item { line, message: message.to_string() }
    }
}
