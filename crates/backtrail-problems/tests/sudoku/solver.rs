use std::cell::Cell;

use backtrail::{Search, Watch};
use backtrail_problems::Simd;
use backtrail_problems::sudoku::{Order, Puzzle, Shape, Solver, Sudoku};
use fastrand::Rng;

use crate::{OVER_A_MILLION, TRAPS, classic, mutated, solve, solves};

fn mutated_classics(count: usize) -> Vec<Puzzle> {
    let mut rng = Rng::with_seed(4);
    (0..count).map(|number| mutated(Shape::CLASSIC, 22 + number % 20, &mut rng)).collect()
}

#[test]
fn puzzles_that_trip_up_other_solvers_are_answered() {
    let endless = [Puzzle::empty(Shape::CLASSIC), classic(OVER_A_MILLION)].map(|p| (p, u64::MAX));
    for (puzzle, count) in
        TRAPS.map(|(line, count)| (classic(line), count)).into_iter().chain(endless)
    {
        for simd in Simd::available() {
            let found = solve(&mut Solver::new().with_simd(simd), &puzzle);
            assert_eq!(found.count, count.min(2));
            assert_eq!(
                found.solution.is_some_and(|solution| solves(&solution, &puzzle)),
                count > 0
            );
        }
        assert_eq!(solve(&mut Solver::new().limit(1_000_001), &puzzle).count, count.min(1_000_001));
    }
}

#[test]
fn the_kernel_agrees_with_the_plain_search_on_every_instruction_set() {
    const LIMIT: u64 = 60;
    let puzzles = mutated_classics(600);
    let plain = |puzzle| Search::new(Sudoku::new(puzzle, Order::Fewest)).limit(LIMIT).visit(|_| {});
    let counts: Vec<u64> = puzzles.iter().map(|puzzle| plain(puzzle).answer().unwrap()).collect();
    assert!([0, 1, 2, LIMIT].iter().all(|count| counts.contains(count)));

    for simd in Simd::available() {
        let findings =
            Solver::new().with_simd(simd).limit(LIMIT).solve_all(&puzzles, &Watch::never());
        for ((puzzle, found), &count) in puzzles.iter().zip(findings.unwrap()).zip(&counts) {
            assert_eq!(found.count, count, "{simd} on {puzzle:?}");
            assert_eq!(found.solution.is_some_and(|solution| solves(&solution, puzzle)), count > 0);
        }
    }
}

#[test]
fn the_solution_given_depends_on_the_puzzle_alone() {
    let mut puzzles = mutated_classics(150);
    puzzles.insert(70, Puzzle::empty(Shape::for_side(6).unwrap()));
    let alone = |puzzle| solve(&mut Solver::new(), puzzle).solution;
    let expected: Vec<_> = puzzles.iter().map(alone).collect();
    for simd in Simd::available() {
        for (limit, at_once) in [(1, 1), (1, 151), (2, 7), (2, 151), (30, 40)] {
            let mut solver = Solver::new().with_simd(simd).limit(limit);
            let pieces = puzzles.chunks(at_once);
            let findings =
                pieces.flat_map(|piece| solver.solve_all(piece, &Watch::never()).unwrap());
            assert!(findings.map(|found| found.solution).eq(expected.iter().cloned()));
        }
    }
}

#[test]
fn a_limit_of_zero_finds_nothing() {
    let found = solve(&mut Solver::new().limit(0), &Puzzle::empty(Shape::CLASSIC));
    assert_eq!((found.count, found.solution), (0, None));
}

#[test]
fn an_endless_count_stops_when_told_and_leaves_the_solver_usable() {
    let (mut solver, polls) = (Solver::new().limit(u64::MAX), Cell::new(0));
    let is_third_poll = || polls.replace(polls.get() + 1) == 2;
    assert_eq!(solver.solve(&Puzzle::empty(Shape::CLASSIC), &Watch::new(&is_third_poll)), None);
    assert_eq!(solve(&mut solver, &classic(TRAPS[4].0)).count, 6);
}

#[test]
fn a_clash_names_the_two_givens() {
    let with = |first: usize, second: usize| {
        let mut cells = [0; 81];
        (cells[first], cells[second]) = (7, 7);
        Puzzle::new(Shape::CLASSIC, &cells).unwrap().clash().map(|clash| clash.to_string())
    };
    assert_eq!(with(9, 17).unwrap(), "7 is given twice in a row, at 1,0 and 1,8");
    assert_eq!(with(4, 76).unwrap(), "7 is given twice in a column, at 0,4 and 8,4");
    assert_eq!(with(60, 80).unwrap(), "7 is given twice in a box, at 6,6 and 8,8");
    assert_eq!(with(0, 12), None);
}

#[test]
fn boxes_are_as_square_as_can_be_and_wider_than_tall() {
    let shapes: Vec<_> = (0..40).flat_map(Shape::for_side).map(|shape| shape.to_string()).collect();
    assert_eq!(shapes.join(" "), "2x2 2x3 2x4 3x3 2x5 3x4 2x7 3x5 4x4 3x6 4x5 3x7 2x11 4x6 5x5");
    assert!(["1x9", "2x13", "3", "3x", "-2x2"].iter().all(|text| text.parse::<Shape>().is_err()));
}

#[test]
fn cells_of_the_wrong_number_or_value_are_refused() {
    let refusal = |cells: &[u8]| Puzzle::new(Shape::CLASSIC, cells).unwrap_err().to_string();
    assert_eq!(refusal(&[0; 80]), "the grid has 80 cells, expected 81");
    assert_eq!(refusal(&[10; 81]), "the value 10 at 0,0 is above 9");
}
