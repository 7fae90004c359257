//! Mazes in pictures and traces.

use backtrail::{Label, Pattern, Picture, Tone};

use super::Maze;
use super::grid::{DOWN, RIGHT, SourceFormat};
use crate::Square;

/// A maze with a path drawn in, unless it is too large to draw.
pub fn picture(maze: &Maze, path: impl IntoIterator<Item = Square>) -> Option<Picture> {
    let grid = maze.grid();
    let mut picture = Picture::new(grid.rows, grid.columns)?;
    picture.set_pattern(Pattern::Blank);
    for cell in 0..grid.cells.len() {
        let square = grid.square(cell);
        if !grid.is_open(square) {
            picture.write(square.pair(), "", Tone::Blocked);
        } else if let SourceFormat::Walls { .. } = grid.source {
            let Square { row, column } = square;
            let sides =
                [(RIGHT, Square::new(row, column + 1)), (DOWN, Square::new(row + 1, column))];
            let is_wall =
                |&(way, next): &_| grid.is_open(next) && grid.exits(cell).all(|exit| exit != way);
            for (_, next) in sides.into_iter().filter(is_wall) {
                picture.add_wall(square.pair(), next.pair());
            }
        }
    }
    picture.write(maze.goal().pair(), "E", Tone::Given);
    picture.write(maze.start().pair(), "S", Tone::Given);
    Some(with_path(picture, path))
}

pub(super) fn with_path(mut picture: Picture, path: impl IntoIterator<Item = Square>) -> Picture {
    picture.set_path(path.into_iter().map(Square::pair), false);
    picture
}

/// What a trace calls a step.
pub(super) fn arrow(from: Square, to: Square) -> Label {
    let arrows = if from.row == to.row { ["←", "→"] } else { ["↑", "↓"] };
    Label::at(to.pair(), arrows[usize::from(from < to)])
}
