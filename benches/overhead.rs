//! What the engine costs: plain problems against the same steps in hand-written recursion.

#[path = "../examples/own/golomb.rs"]
#[expect(dead_code, reason = "its `main` is for the example")]
mod golomb;
#[path = "../examples/own/walks.rs"]
#[expect(dead_code, reason = "its `main` is for the example")]
mod walks;

use std::hint::black_box;
use std::ops::Range;

use backtrail::{Bits, Problem, Search};

use self::golomb::Golomb;
use self::walks::Walks;
use crate::race::race;
use crate::table::{Target, report};

pub fn run() {
    let n = black_box(13);
    let board = (1 << n) - 1;
    against_recursion(
        "bitmask queens, n = 13",
        || BitmaskQueens::new(board),
        || bitmask_queens(board, 0, 0, 0),
    );
    let n = black_box(12);
    against_recursion(
        "array queens, n = 12",
        || ArrayQueens::new(n),
        || ArrayQueens::new(n).recurse(0),
    );
    let items = || (0..black_box(11)).collect::<Vec<u32>>();
    against_recursion(
        "permutations of 11",
        || Swaps { items: items(), fixed: 0 },
        || swaps(&mut items(), 0),
    );
    let size = black_box(10);
    let engine = || Search::new(Golomb::new(size)).best().partial().unwrap_or_default();
    let by_hand = || {
        let mut best = vec![size * size];
        shortest_ruler(size, &mut vec![0], &mut vec![false; size * size], &mut best);
        best
    };
    let [ours, theirs] = race(15, [&engine, &by_hand]);
    report("Engine / recursion: a Golomb ruler of 10 marks", ours, theirs, Target::AtMost(1.2));

    let walks = || Search::new(Walks::new(black_box(15)));
    let [count, tally, sample] = race(
        9,
        [
            &|| walks().count().partial(),
            &|| walks().tally(Walks::length).partial().into_values().sum(),
            &|| walks().sample(100, 1).stats().solutions.clone(),
        ],
    );
    report("A tally by length / a count: self-avoiding walks", tally, count, Target::AtMost(1.5));
    report("A sample of 100 / a count: the same", sample, count, Target::AtMost(2.2));
}

fn shortest_ruler(size: usize, marks: &mut Vec<usize>, used: &mut [bool], best: &mut Vec<usize>) {
    if marks.len() == size {
        return best.clone_from(marks);
    }
    let gaps = size - marks.len() - 1;
    for mark in marks[marks.len() - 1] + 1.. {
        if mark + gaps * (gaps + 1) / 2 >= best[best.len() - 1] {
            break;
        }
        if marks.iter().rev().all(|earlier| !used[mark - earlier]) {
            marks.iter().for_each(|earlier| used[mark - earlier] = true);
            marks.push(mark);
            shortest_ruler(size, marks, used, best);
            marks.pop();
            marks.iter().for_each(|earlier| used[mark - earlier] = false);
        }
    }
}

fn against_recursion<P: Problem>(work: &str, problem: impl Fn() -> P, recursion: impl Fn() -> u64) {
    let engine = || Search::new(problem()).count().partial().to_u64();
    let [ours, theirs] = race(25, [&engine, &|| Some(recursion())]);
    report(&format!("Engine / recursion: {work}"), ours, theirs, Target::AtMost(1.15));
}

fn bitmask_queens(board: u64, columns: u64, left: u64, right: u64) -> u64 {
    if columns == board {
        return 1;
    }
    let (mut free, mut count) = (board & !(columns | left | right), 0);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        count += bitmask_queens(board, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    count
}

/// The diagonals are rotated, not shifted, so that `undo` can turn them back.
struct BitmaskQueens {
    board: u64,
    columns: u64,
    left: u64,
    right: u64,
}

impl BitmaskQueens {
    fn new(board: u64) -> Self {
        Self { board, columns: 0, left: 0, right: 0 }
    }
}

impl Problem for BitmaskQueens {
    type Choice = u32;
    type Choices = Bits;
    type Solution = ();

    fn choices(&self) -> Bits {
        Bits(self.board & !(self.columns | self.left | self.right))
    }

    fn make(&mut self, column: u32) {
        self.columns ^= 1 << column;
        self.left = (self.left ^ 1 << column).rotate_left(1);
        self.right = (self.right ^ 1 << column).rotate_right(1);
    }

    fn undo(&mut self, column: u32) {
        self.columns ^= 1 << column;
        self.left = self.left.rotate_right(1) ^ 1 << column;
        self.right = self.right.rotate_left(1) ^ 1 << column;
    }

    fn is_solution(&self) -> bool {
        self.columns == self.board
    }

    fn solution(&self) {}
}

struct ArrayQueens {
    n: usize,
    row: usize,
    columns: Vec<bool>,
    sums: Vec<bool>,
    differences: Vec<bool>,
}

impl ArrayQueens {
    fn new(n: usize) -> Self {
        Self {
            n,
            row: 0,
            columns: vec![false; n],
            sums: vec![false; 2 * n],
            differences: vec![false; 2 * n],
        }
    }

    #[inline]
    fn is_free(&self, row: usize, column: usize) -> bool {
        !(self.columns[column]
            || self.sums[row + column]
            || self.differences[row + self.n - column])
    }

    #[inline]
    fn mark(&mut self, row: usize, column: usize, is_taken: bool) {
        self.columns[column] = is_taken;
        self.sums[row + column] = is_taken;
        self.differences[row + self.n - column] = is_taken;
    }

    fn recurse(&mut self, row: usize) -> u64 {
        if row == self.n {
            return 1;
        }
        let mut count = 0;
        for column in 0..self.n {
            if self.is_free(row, column) {
                self.mark(row, column, true);
                count += self.recurse(row + 1);
                self.mark(row, column, false);
            }
        }
        count
    }
}

impl Problem for ArrayQueens {
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = ();

    fn choices(&self) -> Range<usize> {
        0..if self.is_solution() { 0 } else { self.n }
    }

    fn is_valid(&self, column: usize) -> bool {
        self.is_free(self.row, column)
    }

    fn make(&mut self, column: usize) {
        self.mark(self.row, column, true);
        self.row += 1;
    }

    fn undo(&mut self, column: usize) {
        self.row -= 1;
        self.mark(self.row, column, false);
    }

    fn is_solution(&self) -> bool {
        self.row == self.n
    }

    fn solution(&self) {}
}

fn swaps(items: &mut [u32], fixed: usize) -> u64 {
    if fixed == items.len() {
        return 1;
    }
    let mut count = 0;
    for other in fixed..items.len() {
        items.swap(fixed, other);
        count += swaps(items, fixed + 1);
        items.swap(fixed, other);
    }
    count
}

struct Swaps {
    items: Vec<u32>,
    fixed: usize,
}

impl Problem for Swaps {
    type Choice = usize;
    type Choices = Range<usize>;
    type Solution = ();

    fn choices(&self) -> Range<usize> {
        self.fixed..self.items.len()
    }

    fn make(&mut self, other: usize) {
        self.items.swap(self.fixed, other);
        self.fixed += 1;
    }

    fn undo(&mut self, other: usize) {
        self.fixed -= 1;
        self.items.swap(self.fixed, other);
    }

    fn is_solution(&self) -> bool {
        self.fixed == self.items.len()
    }

    fn solution(&self) {}
}
