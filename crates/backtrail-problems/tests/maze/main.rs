//! Mazes, through the library's public API.

mod paths;
mod pictures;
mod text;

use backtrail::Watch;
use backtrail_problems::Format;
use backtrail_problems::maze::{self, Maze};

/// The maze's shortest path, in a format.
fn solved(maze: &Maze, format: Format) -> Vec<u8> {
    let (route, mut out) = (maze::shortest(maze, &Watch::never()).unwrap().unwrap(), Vec::new());
    maze::write(format, maze, &route, &mut out).unwrap();
    out
}
