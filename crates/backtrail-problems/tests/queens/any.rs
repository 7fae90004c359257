use std::cell::Cell;

use backtrail::Watch;
use backtrail_problems::Square;
use backtrail_problems::queens::{Board, Order, Queens, any};
use fastrand::Rng;

use crate::{empty, expected, random_boards, solves, walk, with_bans, with_queens};

/// Whether the board has a solution, which is checked.
fn is_solvable(board: &Board) -> bool {
    match any(board, &Watch::never()) {
        Some(Some(columns)) => assert!(solves(board, &columns), "{board:?}"),
        Some(None) => return false,
        other => panic!("{other:?}"),
    }
    true
}

fn with_random_queens(size: usize, count: usize, random: &mut Rng) -> Board {
    let mut board = empty(size);
    while board.fixed().count() < count {
        let mut fuller = board.clone();
        fuller.fix(Square::new(random.usize(..size), random.usize(..size))).unwrap();
        if fuller.clash().is_none() {
            board = fuller;
        }
    }
    board
}

#[test]
fn every_empty_board_but_two_and_three_is_solved() {
    for size in (0..200).chain([1_000_000]) {
        assert_eq!(is_solvable(&empty(size)), size != 2 && size != 3);
    }
}

#[test]
fn small_boards_agree_with_brute_force() {
    for board in random_boards(300) {
        assert_eq!(is_solvable(&board), !expected(&board, Order::Rows).is_empty(), "{board:?}");
    }
}

#[test]
fn boards_on_both_sides_of_solvable_agree_with_the_listing() {
    let mut random = Rng::with_seed(1);
    let mut solvable = 0;
    for percent in 50..90 {
        let board = with_bans(empty(22), |_, _| random.u8(..100) < percent);
        let is_empty = walk(&mut Queens::new(&board, Order::Rows).unwrap(), &mut |_| false);
        assert_eq!(is_solvable(&board), !is_empty, "{board:?}");
        solvable += usize::from(!is_empty);
    }
    assert!((5..35).contains(&solvable), "{solvable} of 40 does not span the edge");
}

#[test]
fn large_boards_are_completed() {
    let mut random = Rng::with_seed(2);
    assert!(is_solvable(&with_random_queens(200, 20, &mut random)));
    assert!(is_solvable(&with_random_queens(100_000, 50, &mut random)));
    let board = with_random_queens(300, 100, &mut random);
    assert!(is_solvable(&with_bans(board, |_, _| random.bool())));
}

#[test]
fn the_answer_is_the_same_every_time() {
    let board = with_queens(500, &["b4"]);
    assert_eq!(any(&board, &Watch::never()), any(&board, &Watch::never()));
}

#[test]
fn a_large_board_with_a_banned_column_has_none() {
    let mut board = empty(20_000);
    (0..20_000).for_each(|row| board.ban(Square::new(row, 777)).unwrap());
    assert!(!is_solvable(&board));
}

#[test]
fn rows_that_share_too_few_lines_have_none() {
    assert!(!is_solvable(&with_bans(empty(100), |row, column| row < 60 && column < 50)));
    assert!(!is_solvable(&with_bans(empty(100), |row, column| row.abs_diff(column) > 40)));
}

#[test]
fn a_stop_at_any_point_is_never_taken_for_none() {
    let board = with_queens(50_000, &["b4"]);
    for patience in 0.. {
        let asked = Cell::new(0);
        let condition = || asked.replace(asked.get() + 1) >= patience;
        match any(&board, &Watch::new(&condition)) {
            None => {}
            Some(Some(_)) if patience > 0 => break,
            other => panic!("{other:?}"),
        }
    }
}
