//! The kernel that finds solutions: a small subtree in a table of one word, walked by recursion in registers.

use super::clashes::Finder;
use super::node::{Node, Verdict};
use super::plain::PlainWalk;
use super::table::Table;
use super::{Dense, give_back_room};
use crate::cover::matrix::Matrix;
use crate::cover::path::Move;
use crate::cover::sparse::Sparse;
use crate::simd::{Isa, Kernel};

/// A larger subtree is left to the engine, which can pause, and share counts.
pub(super) const MOST_NODES: usize = 1024;

impl Dense {
    /// Finds the solutions below the current node, whose moves start at `first_move`, and returns
    /// their number. It declines unless it expects them to be few.
    #[inline]
    pub fn solve_small(
        &mut self,
        matrix: &Matrix,
        sparse: &mut Sparse,
        moves: &mut Vec<Move>,
        first_move: usize,
    ) -> Option<usize> {
        let &[live, taken] = self.nodes.last_chunk()?;
        let is_small =
            self.tables[self.depth - 1].words == 1 && live.count_ones() <= self.most_small;
        if !is_small || first_move == moves.len() {
            return None;
        }
        self.endings.clear();
        let simd = self.simd;
        let subtree = Subtree { dense: self, matrix, sparse, moves, first_move, live, taken };
        if !simd.run(subtree) {
            // So at most 64 walks are ever wasted.
            self.most_small = live.count_ones() - 1;
            return None;
        }
        Some(self.endings.len())
    }

    /// The options that one of the solutions just found adds to those of the current node.
    #[inline]
    pub fn ending(&self, number: usize) -> impl Iterator<Item = u32> {
        let ending = self.endings[number] & !self.nodes[self.nodes.len() - 1];
        self.tables[self.depth - 1].options_in([ending].into_iter())
    }
}

struct Subtree<'a> {
    dense: &'a mut Dense,
    matrix: &'a Matrix,
    sparse: &'a mut Sparse,
    moves: &'a mut Vec<Move>,
    first_move: usize,
    live: u64,
    taken: u64,
}

struct Walk<'a, I> {
    table: &'a Table,
    clashes: Finder<'a, I>,
    moves: &'a mut Vec<Move>,
    endings: &'a mut Vec<u64>,
    nodes: usize,
}

impl Kernel for Subtree<'_> {
    type Output = bool;

    fn run<I: Isa>(self, isa: I) -> bool {
        let Self { dense, matrix, sparse, moves, first_move, live, taken } = self;
        let Dense { depth, tables, clashes, source, endings, .. } = dense;
        let clashes = Finder::new(isa, matrix, sparse, source, &mut clashes[..*depth]);
        let table = &tables[*depth - 1];
        if matrix.counted_end == 0 {
            return PlainWalk::new(table, clashes, endings).run(live, taken, &moves[first_move..]);
        }
        let mut walk = Walk { table, clashes, moves, endings, nodes: 0 };
        walk.below(live, taken, first_move);
        walk.nodes <= MOST_NODES
    }
}

impl<I: Isa> Walk<'_, I> {
    fn below(&mut self, live: u64, taken: u64, first_move: usize) {
        self.clashes.isa.enable(
            #[inline(always)]
            move || {
                let end = self.moves.len();
                self.nodes += end - first_move;
                for index in first_move..end {
                    self.visit_child(live, taken, self.moves[index], end);
                }
            },
        );
    }

    #[inline(always)]
    fn visit_child(&mut self, live: u64, taken_before: u64, step: Move, end: usize) {
        let (isa, mut live, mut taken) = (self.clashes.isa, [live], [taken_before]);
        let Self { table, clashes, moves, .. } = self;
        let mut node = Node { table, clashes, live: &mut live, taken: &mut taken, moves };
        // In an unoptimised build this is a call, which keeps its large frame out of the recursion.
        let verdict = isa.enable(
            #[inline(always)]
            || {
                node.make(step);
                node.settle()
            },
        );
        match verdict {
            Verdict::Solved => self.endings.push(taken[0]),
            Verdict::Branched => {
                if self.nodes <= MOST_NODES {
                    self.below(live[0], taken[0], end);
                }
                self.moves.truncate(end);
            }
            Verdict::Dead | Verdict::Compress => {}
        }
        let Finder { matrix, sparse, .. } = &mut self.clashes;
        let taken = self.table.options_in([taken[0] ^ taken_before].into_iter());
        give_back_room(matrix, sparse, taken);
    }
}
