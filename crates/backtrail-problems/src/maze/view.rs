//! Mazes in pictures and traces.

use backtrail::{Bits, Label, Pattern, Picture, Problem, Tone};

use super::Maze;
use super::grid::{DOWN, Look, RIGHT};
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
        } else if let Look::Walls { .. } = grid.look {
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
    picture.set_path(path.into_iter().map(Square::pair), false);
    Some(picture)
}

/// The search as a textbook has it, for a trace: it rejects only a step onto its own path, and so
/// walks into the dead ends that a [`Listing`](super::Listing) sees coming.
#[doc(hidden)]
pub fn textbook(maze: &Maze) -> impl Problem<Choice = u32> + use<> {
    let mut is_on_path = vec![false; maze.grid().cells.len()];
    is_on_path[maze.start] = true;
    Textbook { maze: maze.clone(), empty: picture(maze, []), path: vec![maze.start], is_on_path }
}

struct Textbook {
    maze: Maze,
    empty: Option<Picture>,
    path: Vec<usize>,
    is_on_path: Vec<bool>,
}

impl Textbook {
    fn head(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    fn after(&self, way: u32) -> usize {
        self.maze.grid().step(self.head(), way)
    }
}

impl Problem for Textbook {
    type Choice = u32;
    type Choices = Bits;
    type Solution = Vec<Square>;

    fn choices(&self) -> Bits {
        if self.is_solution() { Bits(0) } else { self.maze.grid().exits(self.head()) }
    }

    fn is_valid(&self, way: u32) -> bool {
        !self.is_on_path[self.after(way)]
    }

    fn make(&mut self, way: u32) {
        let next = self.after(way);
        self.is_on_path[next] = true;
        self.path.push(next);
    }

    fn undo(&mut self, _: u32) {
        let head = self.head();
        self.is_on_path[head] = false;
        self.path.pop();
    }

    fn is_solution(&self) -> bool {
        self.head() == self.maze.goal
    }

    fn solution(&self) -> Vec<Square> {
        self.path.iter().map(|&cell| self.maze.grid().square(cell)).collect()
    }

    fn label(&self, way: u32) -> Option<Label> {
        Some(Label::at(
            self.maze.grid().square(self.after(way)).pair(),
            ["→", "↓", "←", "↑"][way as usize],
        ))
    }

    fn picture(&self) -> Option<Picture> {
        let mut picture = self.empty.clone()?;
        picture.set_path(self.solution().into_iter().map(Square::pair), false);
        Some(picture)
    }
}
