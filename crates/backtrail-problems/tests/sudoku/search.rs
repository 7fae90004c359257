use std::cell::Cell;

use backtrail::{Output, Problem, Search, Watch};
use backtrail_problems::Simd;
use backtrail_problems::sudoku::{Order, Puzzle, Shape, SolutionPrinter, Solver, Sudoku};
use fastrand::Rng;

use crate::{OVER_A_MILLION, TRAPS, brute_force, classic, mutated, solve, solves};

#[test]
fn reading_order_lists_what_brute_force_does() {
    let mut rng = Rng::with_seed(9);
    for (shape, givens) in
        [("2x2", 3), ("2x3", 10), ("3x2", 10), ("4x2", 28), ("3x3", 36), ("2x5", 56)]
    {
        for _ in 0..25 {
            let puzzle = mutated(shape.parse().unwrap(), givens, &mut rng);
            let all = brute_force(&puzzle);
            let search = |order| Search::new(Sudoku::new(&puzzle, order));
            assert_eq!(search(Order::Reading).solutions().collect::<Vec<_>>(), all);
            assert_eq!(search(Order::Fewest).solutions().count(), all.len());
            assert_eq!(search(Order::Fewest).count().answer().unwrap(), all.len() as u64);
        }
    }
}

#[test]
fn the_traps_are_counted_on_threads() {
    for (line, count) in TRAPS {
        let search = Search::new(Sudoku::new(&classic(line), Order::Fewest)).threads(3);
        assert_eq!(search.count().answer().unwrap(), count);
    }
}

/// A solver with a low limit reaches every solution, where a count merges grids.
#[test]
fn merging_counts_what_a_search_finds_on_every_instruction_set() {
    const LIMIT: u64 = 20_000;
    let mut rng = Rng::with_seed(5);
    let mut largest = 0;
    for givens in (24..32).cycle().take(24) {
        let puzzle = mutated(Shape::CLASSIC, givens, &mut rng);
        let count = solve(&mut Solver::new().limit(LIMIT), &puzzle).count;
        for simd in Simd::available().filter(|_| count < LIMIT) {
            let search = Search::new(Sudoku::new(&puzzle, Order::Fewest).with_simd(simd));
            assert_eq!(search.count().answer().unwrap(), count, "{simd} on {puzzle:?}");
            let unlimited = solve(&mut Solver::new().with_simd(simd).limit(u64::MAX), &puzzle);
            assert_eq!(unlimited.count, count, "{simd} on {puzzle:?}");
            largest = largest.max(count);
        }
    }
    assert!(largest > 5000);
}

#[test]
fn a_stopped_count_leaves_nothing_behind_for_the_next() {
    let (mut sudoku, polls) = (Sudoku::new(&classic(TRAPS[3].0), Order::Fewest), Cell::new(0));
    let is_third_poll = || polls.replace(polls.get() + 1) == 2;
    assert_eq!(sudoku.count_subtree(&Watch::new(&is_third_poll)), None);
    assert_eq!(polls.get(), 3);
    assert_eq!(sudoku.count_subtree(&Watch::never()), Some(TRAPS[3].1.into()));
}

#[test]
fn the_first_solution_of_a_loose_puzzle_takes_few_nodes() {
    for puzzle in [classic(OVER_A_MILLION), classic(TRAPS[3].0), Puzzle::empty(Shape::CLASSIC)] {
        let first = Search::new(Sudoku::new(&puzzle, Order::Reading)).max_nodes(5000).first();
        assert!(solves(&first.answer().unwrap().unwrap(), &puzzle));
    }
}

#[test]
fn the_listing_kernel_keeps_the_order_when_it_takes_only_part_of_the_tree() {
    const LIMIT: u64 = 20_000;
    let sudoku = Sudoku::new(&classic(TRAPS[3].0), Order::Reading);
    let mut expected: Vec<u8> = Vec::new();
    let plain = Search::new(sudoku.clone())
        .limit(LIMIT)
        .visit(|state| expected.extend(state.grid().cells()));
    assert_eq!(plain.answer(), Ok(LIMIT));

    for simd in Simd::available() {
        let mut written = Vec::new();
        let printer =
            SolutionPrinter::new(|grid: &Puzzle, out: &mut Vec<u8>| out.extend(grid.cells()));
        let search = Search::new(sudoku.clone().with_simd(simd)).threads(2).limit(LIMIT);
        assert!(search.write(printer, Output::stream(&mut written)).stats().kernel_calls > 1);
        assert!(written == expected, "{simd} wrote something else");
    }
}

/// Saved searches replay paths, and shards count nodes, so what the rules remove is frozen.
#[test]
fn the_trees_have_the_sizes_of_their_first_version() {
    let nodes = |puzzle: &Puzzle, order| {
        Search::new(Sudoku::new(puzzle, order)).limit(3000).visit(|_| {}).stats().nodes
    };
    let puzzles =
        [classic(TRAPS[3].0), classic(OVER_A_MILLION), Puzzle::empty(Shape::for_side(12).unwrap())];
    let sizes =
        puzzles.map(|puzzle| [Order::Reading, Order::Fewest].map(|order| nodes(&puzzle, order)));
    assert_eq!(sizes, [[6253, 6274], [7099, 6206], [6076, 6099]]);
}
