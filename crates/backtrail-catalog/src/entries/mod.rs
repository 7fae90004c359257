//! The built-in problems, one to a file.

pub mod graph;

mod arrangements;
mod cover;
mod knight;
mod maze;
pub(crate) mod model;
mod pack;
mod queens;
mod sudoku;
mod sweep;

pub use arrangements::{Arrangements, Kind};
pub use cover::Cover;
pub use knight::Knight;
pub use maze::Maze;
pub use model::Model;
pub use pack::Pack;
pub use queens::Queens;
pub use sudoku::Sudoku;

use backtrail_problems::Format;

const JSON_LINES: (Format, &str) = (Format::JsonLines, "One JSON solution a line");
const SVG: (Format, &str) = (Format::Svg, "A picture, or a sheet of them");
