//! Seeing a search: [`svg`] draws pictures, and [`trace`] writes a page that plays the search step
//! by step. Both go by a problem's [`picture`](backtrail::Problem::picture) and
//! [`label`](backtrail::Problem::label), and know no puzzle.
//!
//! ```no_run
//! # fn run(mut problem: impl backtrail::Problem<Choice = u8>) -> std::io::Result<()> {
//! backtrail_view::trace(&mut problem, "search.html")?;
//! # Ok(()) }
//! ```

#![forbid(unsafe_code)]

mod animation;
mod board;
mod layout;
mod network;
mod page;
mod record;
mod sheet;
pub mod text;
mod trace;
mod walk;

use std::fmt::Debug;
use std::io;
use std::path::Path;

use backtrail::Problem;

pub use layout::{MAX_EDGES, MAX_VERTICES, network};
pub use network::class_colour;
pub use sheet::{MAX_PICTURES, fits, svg};
pub use trace::{Figure, Page, Trace};

/// Writes the page of a search for every solution, with the defaults of a [`Trace`].
pub fn trace<P: Problem<Choice: Debug>>(problem: &mut P, file: impl AsRef<Path>) -> io::Result<()> {
    let name =
        std::any::type_name::<P>().split('<').next().and_then(|path| path.rsplit("::").next());
    Trace::new(name.unwrap_or_default()).write(problem, file)
}
