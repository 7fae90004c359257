//! Walks on the square lattice that never visit a point twice: how many of each length, and a few at random.

use std::ops::ControlFlow::{Break, Continue};

use backtrail::{Problem, Search, Stop};

#[derive(Clone)]
pub struct Walks {
    longest: usize,
    steps: String,
    /// A square with the start at its centre, row by row.
    is_visited: Vec<bool>,
    at: usize,
}

impl Walks {
    pub fn new(longest: usize) -> Self {
        let points = (2 * longest + 1).pow(2);
        let is_visited = (0..points).map(|point| point == points / 2).collect();
        Self { longest, steps: String::new(), is_visited, at: points / 2 }
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    fn offset(&self, step: usize) -> isize {
        let width = 2 * self.longest as isize + 1;
        [-width, 1, width, -1][step]
    }
}

impl Problem for Walks {
    type Choice = usize;
    type Choices = std::ops::Range<usize>;
    type Solution = String;

    fn choices(&self) -> Self::Choices {
        if self.length() < self.longest { 0..4 } else { 0..0 }
    }

    fn is_valid(&self, step: usize) -> bool {
        !self.is_visited[self.at.wrapping_add_signed(self.offset(step))]
    }

    fn make(&mut self, step: usize) {
        self.at = self.at.wrapping_add_signed(self.offset(step));
        self.is_visited[self.at] = true;
        self.steps.push(['N', 'E', 'S', 'W'][step]);
    }

    fn undo(&mut self, step: usize) {
        self.steps.pop();
        self.is_visited[self.at] = false;
        self.at = self.at.wrapping_add_signed(-self.offset(step));
    }

    /// Every node is a walk, so one search finds all the lengths.
    fn is_solution(&self) -> bool {
        true
    }

    fn solution(&self) -> String {
        self.steps.clone()
    }
}

fn main() -> Result<(), Stop> {
    let search = || Search::new(Walks::new(16)).parallel();
    for (length, count) in search().tally(Walks::length).answer()? {
        println!("{length:2} {count}");
    }
    println!("{:?}", search().sample(3, 1).answer()?);
    let ends_beside_the_start = |walk: &Walks| walk.at + 1 == walk.is_visited.len() / 2;
    let found = search().try_visit(|walk| match walk.length() > 4 && ends_beside_the_start(walk) {
        true => Break(walk.solution()),
        false => Continue(()),
    });
    println!("{:?}", found.answer()?.break_value());
    Ok(())
}

#[test]
fn the_numbers_of_walks_are_the_published_ones() {
    backtrail::check(Walks::new(5)).unwrap();
    let tally = Search::new(Walks::new(10)).parallel().tally(Walks::length);
    // OEIS A001411.
    let published = [1, 4, 12, 36, 100, 284, 780, 2172, 5916, 16268, 44100];
    assert_eq!(Vec::from_iter(tally.answer().unwrap().into_values()), published);
}
