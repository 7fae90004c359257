//! The Sudoku solver and search, against an independent verifier and brute force.

mod search;
mod solver;
mod style;

use backtrail::Watch;
use backtrail_problems::sudoku::{Alphabet, Found, Puzzle, Shape, Solver, textbook};
use fastrand::Rng;

/// Puzzles that trip up other solvers, and their numbers of solutions.
const TRAPS: [(&str, u64); 5] = [
    ("11...............................................................................", 0),
    (".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........", 0),
    ("..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9", 1),
    ("..............3.85..1.2.......5.7.....4...1...9.......5......73..2.4...9.........", 394_987),
    ("92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..", 6),
];

const OVER_A_MILLION: &str =
    "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....";

fn classic(line: &str) -> Puzzle {
    let cells: Vec<u8> = line.bytes().map(|byte| byte.saturating_sub(b'0')).collect();
    Puzzle::new(Shape::CLASSIC, &cells).unwrap()
}

fn solve(solver: &mut Solver, puzzle: &Puzzle) -> Found {
    solver.solve(puzzle, &Watch::never()).unwrap()
}

fn are_peers(shape: Shape, a: usize, b: usize) -> bool {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let ((r, c), (s, d)) = ((a / side, a % side), (b / side, b % side));
    a != b && (r == s || c == d || (r / height == s / height && c / width == d / width))
}

fn fits(shape: Shape, cells: &[u8], cell: usize, value: u8) -> bool {
    (0..cells.len()).all(|other| cells[other] != value || !are_peers(shape, cell, other))
}

fn solves(solution: &Puzzle, puzzle: &Puzzle) -> bool {
    let (shape, cells) = (puzzle.shape(), solution.cells());
    let is_right = |(cell, (&value, &given)): (usize, (&u8, &u8))| {
        value != 0 && (given == 0 || given == value) && fits(shape, cells, cell, value)
    };
    solution.shape() == shape && cells.iter().zip(puzzle.cells()).enumerate().all(is_right)
}

/// Every solution in ascending order, by the textbook's search.
fn brute_force(puzzle: &Puzzle) -> Vec<Puzzle> {
    let all: Vec<_> = backtrail::Search::new(textbook::Sudoku::new(puzzle, Alphabet::USUAL))
        .solutions()
        .collect();
    assert!(all.iter().all(|solution| solves(solution, puzzle)));
    all
}

/// A puzzle with about so many givens from a random grid, a few of which may then be changed.
fn mutated(shape: Shape, givens: usize, rng: &mut Rng) -> Puzzle {
    let side = shape.side();
    let mut cells = vec![0; side * side];
    let grid = loop {
        cells.fill(0);
        (1..=side as u8).for_each(|value| cells[rng.usize(..side * side)] = value);
        if let Some(grid) = solve(&mut Solver::new(), &Puzzle::new(shape, &cells).unwrap()).solution
        {
            break grid;
        }
    };
    let mut places: Vec<usize> = (0..cells.len()).collect();
    rng.shuffle(&mut places);
    cells.fill(0);
    places[..givens].iter().for_each(|&cell| cells[cell] = grid.cells()[cell]);
    for _ in 0..rng.usize(..3) {
        let (cell, value) = (rng.usize(..cells.len()), rng.u8(1..=side as u8));
        if fits(shape, &cells, cell, value) || rng.u8(..8) == 0 {
            cells[cell] = value;
        }
    }
    Puzzle::new(shape, &cells).unwrap()
}
