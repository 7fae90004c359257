//! The built-in problems, one to a file.

pub mod graph;

mod arrangements;
mod cover;
mod knight;
mod maze;
pub(crate) mod model;
mod queens;
mod sudoku;

pub use arrangements::{Arrangements, Kind};
pub use cover::Cover;
pub use knight::Knight;
pub use maze::Maze;
pub use model::Model;
pub use queens::Queens;
pub use sudoku::Sudoku;

use backtrail::Count;
use backtrail_problems::{Error, Format, PathCounting};

use crate::Budget;

const JSON_LINES: (Format, &str) = (Format::JsonLines, "One JSON solution a line");
const SVG: (Format, &str) = (Format::Svg, "A picture, or a sheet of them");

/// Counts tours or paths by the sweep. The plan, or its refusal, is kept for the tree.
fn sweep(plan: Result<PathCounting, Error>, budget: &Budget<'_>) -> Option<Count> {
    let report = |share| budget.report(share);
    let count = plan.as_ref().ok().and_then(|it| it.sweep(budget.memory(), budget.watch, report));
    budget.keep_plan(plan);
    count
}
