use backtrail::{Problem, Watch};
use backtrail_problems::Square;
use backtrail_problems::queens::{Board, Distinct, Lookahead, Order, Queens, any, illustrated};

use crate::{empty, expected, list, random_boards, solves, walk, with_bans, with_queens};

const ORDERS: [Order; 2] = [Order::Rows, Order::Columns];

fn queens(board: &Board, order: Order) -> Queens {
    Queens::new(board, order).unwrap()
}

fn lookahead(board: &Board, order: Order) -> Lookahead {
    Lookahead::new(board, order).unwrap()
}

fn transposed(columns: &[usize]) -> Vec<usize> {
    (0..columns.len()).map(|column| columns.iter().position(|&c| c == column).unwrap()).collect()
}

/// Transposing and flipping by turns goes through all eight images.
fn images(columns: &[usize]) -> Vec<Vec<usize>> {
    let mut images = vec![columns.to_vec()];
    for step in 0..7 {
        let last = &images[step];
        let flipped = last.iter().rev().copied().collect();
        images.push(if step % 2 == 0 { transposed(last) } else { flipped });
    }
    images
}

#[test]
fn counts_match_oeis_a000170() {
    for (size, count) in [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680].into_iter().enumerate() {
        assert_eq!(list(queens(&empty(size), Order::Rows)).len(), count);
        assert!(size > 9 || expected(&empty(size), Order::Columns).len() == count);
    }
}

#[test]
fn distinct_counts_match_oeis_a002562() {
    for (size, count) in (1..).zip([1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787]) {
        assert_eq!(list(Distinct::new(queens(&empty(size), Order::Rows))).len(), count);
    }
}

#[test]
fn the_first_solution_matches_oeis_a141843() {
    let mut first = Vec::new();
    walk(&mut lookahead(&empty(12), Order::Rows), &mut |solved| {
        first = solved.solution();
        false
    });
    assert_eq!(first, [1, 3, 5, 8, 10, 12, 6, 11, 2, 7, 9, 4].map(|column| column - 1));
}

#[test]
fn queens_on_b4_and_d5_leave_two() {
    assert_eq!(list(queens(&with_queens(8, &["b4", "d5"]), Order::Rows)).len(), 2);
}

#[test]
fn both_searches_list_as_the_textbook_does_in_both_orders() {
    for board in (0..=8).map(empty).chain(random_boards(150)) {
        for order in ORDERS {
            let expected = expected(&board, order);
            assert_eq!(list(queens(&board, order)), expected, "{board:?}");
            assert_eq!(list(lookahead(&board, order)), expected, "{board:?}");
        }
    }
}

#[test]
fn distinct_keeps_the_first_of_each_class() {
    for board in (0..=9).map(empty).chain(random_boards(150)) {
        for order in ORDERS {
            let mut firsts = Vec::new();
            for solution in expected(&board, order) {
                if !images(&solution).iter().any(|image| firsts.contains(image)) {
                    firsts.push(solution);
                }
            }
            assert_eq!(list(Distinct::new(queens(&board, order))), firsts, "{board:?}");
            assert_eq!(list(illustrated(Distinct::new(queens(&board, order)))), firsts);
            assert_eq!(list(Distinct::new(lookahead(&board, order))), firsts, "{board:?}");
        }
    }
}

#[test]
fn both_searches_number_their_choices_alike() {
    fn compare(plain: &mut Queens, pruned: &mut Lookahead) {
        assert_eq!(Vec::from_iter(plain.choices()), pruned.choices());
        for column in plain.choices() {
            plain.make(column);
            pruned.make(column);
            compare(plain, pruned);
            plain.undo(column);
            pruned.undo(column);
        }
    }
    for board in random_boards(150) {
        compare(&mut queens(&board, Order::Rows), &mut lookahead(&board, Order::Rows));
    }
}

#[test]
fn large_boards_with_few_open_squares_are_listed() {
    for size in [63, 64, 65, 128, 200] {
        let Some(Some(planted)) = any(&empty(size), &Watch::never()) else { panic!() };
        let mut board = empty(size);
        for row in (0..size).filter(|row| row % (size / 14) != 0) {
            board.fix(Square::new(row, planted[row])).unwrap();
        }
        let board = with_bans(board, |row, column| column != planted[row] && column % 7 == row % 7);
        let solutions = list(lookahead(&board, Order::Rows));
        assert!(solutions.contains(&planted) && solutions.is_sorted());
        assert!(solutions.iter().all(|columns| solves(&board, columns)));
        assert_eq!(list(lookahead(&board, Order::Columns)).len(), solutions.len());
        if size <= Queens::MAX_SIZE {
            assert_eq!(list(queens(&board, Order::Rows)), solutions);
        }
    }
}

#[test]
fn a_banned_row_or_column_ends_the_search_at_once() {
    for board in [with_bans(empty(40), |row, _| row == 39), with_bans(empty(40), |_, c| c == 39)] {
        assert!(list(queens(&board, Order::Rows)).is_empty());
        assert!(list(lookahead(&board, Order::Rows)).is_empty());
    }
}

#[test]
fn the_searches_keep_the_contract() {
    let board = with_bans(with_queens(8, &["b4"]), |row, column| row == column);
    assert!(backtrail::check(queens(&board, Order::Columns)).is_ok());
    assert!(backtrail::check(lookahead(&board, Order::Rows)).is_ok());
    assert!(backtrail::check(Distinct::new(queens(&empty(8), Order::Rows))).is_ok());
}

#[test]
fn sizes_above_the_limits_are_refused() {
    assert!(Queens::new(&empty(65), Order::Rows).is_err());
    assert_eq!(
        Lookahead::new(&empty(1001), Order::Rows).unwrap_err().to_string(),
        "a board of size 1001 is too large to search in order: the largest is 1000; \
         --any goes further"
    );
}

/// Saved searches replay paths, and shards count nodes, so what the look-ahead prunes is frozen.
#[test]
fn the_look_ahead_prunes_as_in_version_one_of_its_tree() {
    let search = backtrail::Search::new(lookahead(&empty(30), Order::Rows));
    assert_eq!(search.first().stats().nodes, 2135);
}
