//! Paths through a maze, by moves right, down, left and up.
//!
//! A reader gives a [`Grid`], and choosing its two ends gives a [`Maze`]. Then [`shortest`] and
//! [`first`] find one path, [`Listing`] lists the simple paths, and [`counting`] counts them.
//!
//! ```
//! use backtrail::{Search, Watch};
//! use backtrail_problems::maze::{self, Grid};
//!
//! let maze = Grid::from_text("S..\n.#.\n..E", None)?.with_ends(None, None)?;
//! let route = maze::shortest(&maze, &Watch::never()).flatten().expect("a way through");
//! assert_eq!(route.moves(), 4);
//! let counting = maze::counting(&maze, &Watch::never()).expect("nothing stops it")?;
//! assert_eq!(Search::new(counting).count().answer()?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod textbook;

mod depth_first;
mod ends;
mod grid;
mod listing;
mod print;
mod read;
mod route;
mod shortest;
mod view;

pub use depth_first::first;
pub use ends::Maze;
pub use grid::Grid;
pub use listing::Listing;
pub use print::write;
pub use read::Notation;
pub use route::Route;
pub use shortest::shortest;
pub use view::picture;

use backtrail::Watch;

use crate::frontier::simple_paths;
use crate::{Error, PathCounting};

/// The search that counts a maze's simple paths without visiting them, or `None` if the watch said
/// to stop while it was being planned.
pub fn counting(maze: &Maze, watch: &Watch<'_>) -> Option<Result<PathCounting, Error>> {
    let grid = maze.grid();
    let neighbours = |cell| grid.exits(cell).map(move |way| grid.step(cell, way));
    simple_paths([grid.rows, grid.columns], [maze.start, maze.goal], neighbours, watch)
}
