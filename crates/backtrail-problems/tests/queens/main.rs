//! Queens, against published values and the textbook search.

mod any;
mod board;
mod listing;
mod print;
mod read;

use backtrail::Problem;
use backtrail_problems::Square;
use backtrail_problems::queens::{Board, Order, textbook};
use fastrand::Rng;

/// Visits solutions in order for as long as `visit` returns true.
fn walk<P: Problem>(problem: &mut P, visit: &mut impl FnMut(&P) -> bool) -> bool {
    if problem.is_solution() && !visit(problem) {
        return false;
    }
    problem.choices().into_iter().all(|choice| {
        if !problem.is_valid(choice.clone()) {
            return true;
        }
        problem.make(choice.clone());
        let carry_on = walk(problem, visit);
        problem.undo(choice);
        carry_on
    })
}

fn list<P: Problem>(mut problem: P) -> Vec<P::Solution> {
    let mut solutions = Vec::new();
    walk(&mut problem, &mut |solved| {
        solutions.push(solved.solution());
        true
    });
    solutions
}

fn empty(size: usize) -> Board {
    Board::new(size).unwrap()
}

fn with_queens(size: usize, squares: &[&str]) -> Board {
    let mut board = empty(size);
    for text in squares {
        board.fix(board.square(text).unwrap()).unwrap();
    }
    board
}

/// Bans the squares that `is_banned` picks, except those of fixed queens.
fn with_bans(mut board: Board, mut is_banned: impl FnMut(usize, usize) -> bool) -> Board {
    let size = board.size();
    for (row, column) in (0..size * size).map(|index| (index / size, index % size)) {
        if is_banned(row, column) {
            board.ban(Square::new(row, column)).ok();
        }
    }
    board
}

/// Small boards with up to two fixed queens, which may clash, and up to 40% banned.
fn random_boards(count: usize) -> impl Iterator<Item = Board> {
    let mut random = Rng::with_seed(8);
    (0..count).map(move |_| {
        let size = random.usize(1..=9);
        let mut board = empty(size);
        for _ in 0..random.usize(..4).saturating_sub(1) {
            board.fix(Square::new(random.usize(..size), random.usize(..size))).unwrap();
        }
        let tenths = random.u8(..=4);
        with_bans(board, |_, _| random.u8(..10) < tenths)
    })
}

fn solves(board: &Board, columns: &[usize]) -> bool {
    let size = board.size();
    let mut used = vec![[false; 3]; 2 * size];
    columns.len() == size
        && columns.iter().enumerate().all(|(row, &column)| {
            let lines = [column, row + column, row + size - column];
            column < size && (0..3).all(|way| !std::mem::replace(&mut used[lines[way]][way], true))
        })
        && board.fixed().all(|queen| columns[queen.row] == queen.column)
        && board.banned().all(|square| columns[square.row] != square.column)
}

/// The textbook's solutions, each checked against the rules.
fn expected(board: &Board, order: Order) -> Vec<Vec<usize>> {
    let solutions = list(textbook::Queens::new(board, order));
    assert!(solutions.iter().all(|columns| solves(board, columns)));
    solutions
}
