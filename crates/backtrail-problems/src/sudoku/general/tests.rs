//! Settings that force the unique paths to run on small grids, against the plain problem.

use std::cell::Cell;

use backtrail::Problem;

use super::*;
use crate::sudoku::{Order, Shape, Sudoku, generate};

const RESTLESS: Settings = Settings { dead_ends: 0, restart_unit: 1, first_room: 2, most_room: 4 };

const EVERY_SETTING: [Settings; 4] = [
    Settings::TUNED,
    RESTLESS,
    Settings { restart_unit: 1000, ..RESTLESS },
    Settings { dead_ends: u64::MAX, ..Settings::TUNED },
];

const LIMIT: u64 = 300;

fn count_plainly(sudoku: &mut Sudoku, limit: u64) -> u64 {
    let mut count = u64::from(sudoku.is_solution());
    for choice in sudoku.choices() {
        if count < limit {
            sudoku.make(choice);
            count += count_plainly(sudoku, limit - count);
            sudoku.undo(choice);
        }
    }
    count
}

/// What the learner finds with no walk before it.
fn learn(puzzle: &Puzzle, limit: u64, settings: &Settings) -> Found {
    let watch = Watch::never();
    let mut tally = Tally { found: Found::default(), limit, watch: &watch, steps: 0 };
    let _ = Query { puzzle, ban: None, limit }.learn(settings, &mut tally);
    tally.found
}

/// Minimal puzzles with a few givens removed, and a few values put in that do not clash.
fn mutants() -> Vec<Puzzle> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut mutants = Vec::new();
    for (shape, count) in
        [("2x2", 40), ("2x3", 40), ("4x2", 40), ("3x3", 60), ("2x5", 30), ("4x3", 12)]
    {
        let shape: Shape = shape.parse().unwrap();
        for number in 0..count {
            let mut cells = generate(shape, 1, number, &Watch::never()).unwrap().cells().to_vec();
            for _ in 0..random.usize(..10) {
                cells[random.usize(..shape.cell_count())] = 0;
            }
            for _ in 0..random.usize(..4) {
                let cell = random.usize(..cells.len());
                cells[cell] = random.u8(1..=shape.side() as u8);
                if Puzzle::new(shape, &cells).unwrap().clash().is_some() {
                    cells[cell] = 0;
                }
            }
            mutants.push(Puzzle::new(shape, &cells).unwrap());
        }
    }
    mutants
}

fn solves(solution: &Puzzle, puzzle: &Puzzle) -> bool {
    let fits = |(&value, &given): (&u8, &u8)| value != 0 && (given == 0 || given == value);
    solution.clash().is_none() && solution.cells().iter().zip(puzzle.cells()).all(fits)
}

#[test]
fn every_setting_agrees_with_the_plain_problem() {
    for puzzle in &mutants() {
        let expected = count_plainly(&mut Sudoku::new(puzzle, Order::Fewest), LIMIT);
        for settings in &EVERY_SETTING {
            let query = Query { puzzle, ban: None, limit: LIMIT };
            let whole = query.answer(settings, &Watch::never()).unwrap();
            for found in [whole, learn(puzzle, LIMIT, settings)] {
                assert_eq!(found.count, expected, "{puzzle:?} with {settings:?}");
                assert_eq!(found.solution.is_some_and(|grid| solves(&grid, puzzle)), expected > 0);
            }
        }
    }
}

#[test]
fn the_solution_does_not_depend_on_the_limit() {
    for puzzle in &mutants() {
        for settings in [&Settings::TUNED, &RESTLESS] {
            let [first, second, third] = [1, 2, LIMIT].map(|limit| {
                let query = Query { puzzle, ban: None, limit };
                query.answer(settings, &Watch::never()).unwrap().solution
            });
            assert!(first == second && second == third, "{puzzle:?} with {settings:?}");
        }
    }
}

#[test]
fn the_learner_counts_the_288_grids_of_side_4() {
    for settings in &EVERY_SETTING {
        assert_eq!(
            learn(&Puzzle::empty(Shape::for_side(4).unwrap()), u64::MAX, settings).count,
            288
        );
    }
}

#[test]
fn the_walk_and_the_learner_each_stop_when_told() {
    let puzzle = &Puzzle::empty(Shape::for_side(16).unwrap());
    for dead_ends in [0, u64::MAX] {
        let polls = Cell::new(0);
        let is_late = || polls.replace(polls.get() + 1) == 20;
        let query = Query { puzzle, ban: None, limit: u64::MAX };
        let settings = Settings { dead_ends, ..Settings::TUNED };
        assert_eq!(query.answer(&settings, &Watch::new(&is_late)), None);
    }
}
