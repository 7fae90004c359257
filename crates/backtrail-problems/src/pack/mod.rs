//! Packing puzzles: polyominoes and polycubes, on a board that is drawn in text.
//!
//! A [`Drawing`] is the board and the pieces as they were written. A [`Puzzle`] numbers every
//! *placement* of a piece, and a [`Packing`] picks those that fill the board, by [exact cover](crate::cover).
//!
//! ```
//! use backtrail::Search;
//! use backtrail_problems::pack::{Flips, Packing, Puzzle};
//!
//! let puzzle = Puzzle::new("board\n####\n####\n\npiece domino 4\n##".parse()?, Flips::Flat)?;
//! assert_eq!(Search::new(Packing::new(&puzzle)).count().answer()?, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cases;
mod drawing;
mod geometry;
mod print;
mod puzzle;
mod read;
mod search;
mod symmetry;
mod view;

pub use drawing::Drawing;
pub use geometry::Flips;
pub use print::write;
pub use puzzle::Puzzle;
pub use search::Packing;
pub use symmetry::Symmetries;
pub use view::{illustrated, picture};
