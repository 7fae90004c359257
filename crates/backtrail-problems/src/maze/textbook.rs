//! A maze as a course teaches it: step to each neighbour in turn, unless it is on the path already.
//!
//! [`Listing`](super::Listing) gives the same paths in the same order, and stays out of dead ends.

use std::collections::HashSet;

use backtrail::{Label, Objective, Picture, Problem};

use super::{Maze, view};
use crate::Square;

/// The paths from start to goal that visit no square twice.
#[derive(Clone, Debug)]
pub struct Paths {
    maze: Maze,
    path: Vec<Square>,
    visited: HashSet<Square>,
    /// The maze with no path, drawn once.
    backdrop: Option<Picture>,
}

impl Paths {
    /// The search, standing on the start.
    pub fn new(maze: &Maze) -> Self {
        let (start, backdrop) = (maze.start(), view::picture(maze, []));
        Self { maze: maze.clone(), path: vec![start], visited: HashSet::from([start]), backdrop }
    }

    fn here(&self) -> Square {
        self.path[self.path.len() - 1]
    }
}

impl Problem for Paths {
    type Choice = Square;
    type Choices = Vec<Square>;
    type Solution = Vec<Square>;

    fn choices(&self) -> Vec<Square> {
        if self.is_solution() { Vec::new() } else { self.maze.grid().neighbours(self.here()) }
    }

    fn is_valid(&self, next: Square) -> bool {
        !self.visited.contains(&next)
    }

    fn make(&mut self, next: Square) {
        self.path.push(next);
        self.visited.insert(next);
    }

    fn undo(&mut self, next: Square) {
        self.path.pop();
        self.visited.remove(&next);
    }

    fn is_solution(&self) -> bool {
        self.here() == self.maze.goal()
    }

    fn solution(&self) -> Vec<Square> {
        self.path.clone()
    }

    fn label(&self, next: Square) -> Option<Label> {
        let label = view::arrow(self.here(), next);
        Some(if self.is_valid(next) {
            label
        } else {
            label.because("that square is on the path already")
        })
    }

    fn picture(&self) -> Option<Picture> {
        Some(view::with_path(self.backdrop.clone()?, self.solution()))
    }
}

impl Objective for Paths {
    /// The number of steps.
    type Cost = usize;

    fn cost(&self) -> usize {
        self.path.len() - 1
    }

    /// The steps so far, and those that would remain if there were no walls.
    fn bound(&self) -> Option<usize> {
        let (here, goal) = (self.here(), self.maze.goal());
        Some(self.cost() + here.row.abs_diff(goal.row) + here.column.abs_diff(goal.column))
    }
}
