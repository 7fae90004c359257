//! Kings on a board, no two of them side by side, as a whole command. Try `kings --help`.

use std::cmp::Reverse;

use backtrail::{Objective, Pattern, Picture, Problem, Tone};
use backtrail_cli::Program;

#[derive(Clone, Debug)]
struct Kings {
    size: usize,
    kings: Vec<(usize, usize)>,
}

impl Kings {
    fn new(size: usize) -> Result<Self, &'static str> {
        match size {
            1..=100 => Ok(Self { size, kings: Vec::new() }),
            _ => Err("the size must be from 1 to 100"),
        }
    }

    fn place(&self, square: usize) -> (usize, usize) {
        (square / self.size, square % self.size)
    }
}

impl Problem for Kings {
    type Choice = usize;
    type Choices = std::ops::Range<usize>;
    type Solution = Vec<(usize, usize)>;

    fn choices(&self) -> Self::Choices {
        let next = self.kings.last().map_or(0, |(row, column)| row * self.size + column + 1);
        next..self.size * self.size
    }

    fn is_valid(&self, square: usize) -> bool {
        let (row, column) = self.place(square);
        self.kings.iter().all(|king| king.0.abs_diff(row) > 1 || king.1.abs_diff(column) > 1)
    }

    fn make(&mut self, square: usize) {
        self.kings.push(self.place(square));
    }

    fn undo(&mut self, _: usize) {
        self.kings.pop();
    }

    fn is_solution(&self) -> bool {
        true
    }

    fn solution(&self) -> Self::Solution {
        self.kings.clone()
    }

    fn picture(&self) -> Option<Picture> {
        let mut picture = Picture::new(self.size, self.size)?;
        picture.set_pattern(Pattern::Chess);
        self.kings.iter().for_each(|&king| picture.write(king, "♚", Tone::Chosen));
        Some(picture)
    }
}

impl Objective for Kings {
    type Cost = Reverse<usize>;

    fn cost(&self) -> Self::Cost {
        Reverse(self.kings.len())
    }
}

fn main() {
    let program = Program::new("kings SIZE", Kings::new).optimizing();
    program.tally("kings", |state| state.kings.len()).run()
}
