//! The kernels under [`Sudoku`], which count or list all that is below a node.
//!
//! There is no telling the size of a subtree from its root. So a count samples it first. A search
//! starts on it, and declines as soon as the share that it has finished says that the rest would
//! take too long.

use backtrail::{Printer, Watch};

use super::lanes::{Grid, Jobs, Lanes};
use super::puzzle::Cells;
use super::{Order, Puzzle, Shape, Sudoku, general};

/// The polls, of about 0.1 ms each, that a subtree may be expected to take.
const POLLS_TO_COUNT: f64 = 128.0;
const POLLS_TO_LIST: f64 = 8.0;

/// A subtree whose forecast grows to so many times that is dropped after all.
const OVERRUN: f64 = 4.0;

/// A count with more solutions than this would hold too many grids, or take over 0.1 s.
const SOLUTIONS_TO_MERGE: u64 = 1 << 20;

/// With more dead ends for each solution, picking cells well saves more than merging does.
const DEAD_ENDS_TO_MERGE: u64 = 2;

/// With fewer blanks, the search of the tree finds its dead ends quickly enough.
const BLANKS_TO_SOLVE: usize = 150;

struct Subtree<'a> {
    root: Option<&'a Puzzle>,
    count: u64,
    at_most: u64,
    /// The solutions, if they are to be kept.
    solutions: Option<Vec<[u8; 81]>>,
    polls: f64,
    expected_polls: f64,
    watch: &'a Watch<'a>,
}

pub(super) fn can_count(shape: Shape) -> bool {
    shape == Shape::CLASSIC || shape.cell_count() >= BLANKS_TO_SOLVE
}

pub(super) fn count(lanes: &mut Lanes, root: &Puzzle, watch: &Watch<'_>) -> Option<u64> {
    if root.shape() != Shape::CLASSIC {
        return count_if_few(root, watch);
    }
    (!watch.should_stop()).then_some(())?;
    let sample = lanes.sample(root.cells()).filter(|it| it.solutions <= SOLUTIONS_TO_MERGE)?;
    if sample.dead_ends <= DEAD_ENDS_TO_MERGE * sample.solutions {
        return lanes.count(root.cells(), &|| !watch.should_stop());
    }
    let mut subtree = Subtree::new(root, POLLS_TO_COUNT, watch);
    lanes.run(&mut subtree)?;
    Some(subtree.count)
}

/// On a large grid, a search that learns from its failures cuts off what the search of the tree cannot.
fn count_if_few(root: &Puzzle, watch: &Watch<'_>) -> Option<u64> {
    let blanks = root.cells().iter().filter(|&&value| value == 0).count();
    (blanks >= BLANKS_TO_SOLVE && !watch.should_stop()).then_some(())?;
    Some(general::search(root, 2, watch)?.count).filter(|&count| count < 2)
}

/// Prints the solutions of a [`Sudoku`] with a function, and lets the vector kernel find them.
#[derive(Clone)]
pub struct SolutionPrinter<F> {
    print: F,
    lanes: Option<Lanes>,
}

impl<F: FnMut(&Puzzle, &mut Vec<u8>)> SolutionPrinter<F> {
    /// A printer for which `print` appends one solution.
    pub fn new(print: F) -> Self {
        Self { print, lanes: None }
    }
}

impl<F: FnMut(&Puzzle, &mut Vec<u8>)> Printer<Sudoku> for SolutionPrinter<F> {
    fn print(&mut self, sudoku: &Sudoku, out: &mut Vec<u8>) {
        (self.print)(&sudoku.grid(), out);
    }

    fn print_subtree(
        &mut self,
        sudoku: &Sudoku,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let suits = sudoku.is_open() && sudoku.kind() == (Shape::CLASSIC, Order::Reading);
        let (root, watch) = (suits.then(|| sudoku.grid())?, Watch::never());
        let mut subtree = Subtree::new(&root, POLLS_TO_LIST, &watch);
        (subtree.at_most, subtree.solutions) = (at_most, Some(Vec::new()));
        self.lanes.get_or_insert_with(|| Lanes::new(sudoku.simd())).run(&mut subtree)?;

        let mut solutions = subtree.solutions.filter(|_| subtree.count <= at_most)?;
        solutions.sort_unstable();
        for solution in solutions {
            out.extend_from_slice(separator);
            (self.print)(&Puzzle::from_checked(Shape::CLASSIC, Cells::from_buf(solution)), out);
        }
        Some(subtree.count)
    }
}

impl<'a> Subtree<'a> {
    fn new(root: &'a Puzzle, expected_polls: f64, watch: &'a Watch<'a>) -> Self {
        let (root, at_most) = (Some(root), u64::MAX);
        Self { root, count: 0, at_most, solutions: None, polls: 0.0, expected_polls, watch }
    }
}

impl Jobs for Subtree<'_> {
    #[inline(always)]
    fn start(&mut self, root: &mut Grid) -> Option<usize> {
        root.set_givens(self.root.take()?.cells());
        Some(0)
    }

    #[inline(always)]
    fn solved(&mut self, _: usize, grid: &Grid) {
        self.count += 1;
        if let Some(solutions) = &mut self.solutions {
            solutions.push(grid.values());
        }
    }

    #[inline(always)]
    fn is_wanted(&self, _: usize) -> bool {
        self.count <= self.at_most
    }

    #[inline(always)]
    fn share(&mut self, _: usize) -> bool {
        true
    }

    fn should_continue(&mut self, done: f64) -> bool {
        self.polls += 1.0;
        // The more it has spent, the more a forecast may grow before it is worth starting afresh.
        let forecast = self.polls / done;
        forecast <= self.expected_polls * self.polls.min(OVERRUN) && !self.watch.should_stop()
    }
}
