//! The fast form of the search, on bitsets.
//!
//! A node is two sets: its live options, and those taken. Taking an option removes the set of its
//! clashes, so there is nothing to undo, and colours are seen only when that set is made. An item's
//! live options are a population count, done for eight items at once. When the live options fit in
//! half the words, they are compressed into a smaller table for the subtree.

mod bits;
mod clashes;
mod compress;
mod levels;
mod node;
mod plain;
mod small;
mod step;
mod table;

use self::clashes::{Clashes, Source};
use self::step::Step;
use self::table::{MOST_ITEMS, MOST_OPTIONS, Table};
use super::matrix::{EVERY, Matrix};
use super::path::{Move, Path};
use super::sparse::Sparse;
use crate::Simd;
use crate::simd::Isa;

#[derive(Clone)]
pub(super) struct Dense {
    simd: Simd,
    /// The most needy items, and the most live options, at which it takes over.
    most: (usize, usize),
    /// So many of the tables are in use. The others keep their memory for the next time.
    depth: usize,
    tables: Vec<Table>,
    clashes: Vec<Clashes>,
    source: Source,
    /// The two sets of each node on the path.
    nodes: Vec<u64>,
    /// The most live options at which the kernel sets out, and the sets taken in what it found.
    most_small: u32,
    endings: Vec<u64>,
    /// The same limit for the kernel that only counts.
    most_counted: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    depth: u32,
    nodes: u32,
}

impl Dense {
    pub fn new(matrix: &Matrix, simd: Simd) -> Self {
        // Here a step looks at every item, and in the sparse form at those near an option.
        let option_length = matrix.options.values.len() / matrix.options.len().max(1);
        let items = (64 * option_length).clamp(256, MOST_ITEMS);
        let options = if matrix.counted_end <= MOST_ITEMS { MOST_OPTIONS } else { 0 };
        let (depth, tables, clashes, source, nodes, endings) = Default::default();
        let (most, most_small, most_counted) = ((items, options), 64, usize::MAX);
        Self {
            simd,
            most,
            depth,
            tables,
            clashes,
            source,
            nodes,
            most_small,
            endings,
            most_counted,
        }
    }

    #[cfg(test)]
    pub fn up_to(self, options: usize) -> Self {
        Self { most: (self.most.0, options), ..self }
    }

    pub fn suits(&self, sparse: &Sparse) -> bool {
        sparse.needy <= self.most.0 && sparse.items[EVERY as usize].live as usize <= self.most.1
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.depth > 0
    }

    /// Takes over at a node that branches, and offers its moves.
    pub fn start(&mut self, matrix: &Matrix, sparse: &mut Sparse, path: &mut Path) {
        self.add_table();
        self.source.reset(matrix, sparse);
        self.tables[0].gather(matrix, sparse, &self.source);
        self.clashes[0].reset(matrix, self.source.options.len());
        self.add_root();
        self.simd.run(Step { dense: self, matrix, sparse, path, step: None });
    }

    /// Makes a move, offers the next ones, and says whether the node is a solution.
    #[inline]
    pub fn make(
        &mut self,
        matrix: &Matrix,
        sparse: &mut Sparse,
        path: &mut Path,
        step: Move,
    ) -> bool {
        self.simd.run(Step { dense: self, matrix, sparse, path, step: Some(step) })
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { depth: self.depth as u32, nodes: self.nodes.len() as u32 }
    }

    #[inline]
    pub fn undo(&mut self, mark: Mark) {
        self.depth = mark.depth as usize;
        self.nodes.truncate(mark.nodes as usize);
    }

    pub fn live_options(&self) -> impl Iterator<Item = u32> {
        let table = &self.tables[self.depth - 1];
        let live = &self.nodes[self.nodes.len() - 2 * table.words..][..table.words];
        table.options_in(live.iter().copied())
    }

    fn add_table(&mut self) {
        if self.depth == self.tables.len() {
            self.tables.push(Table::default());
            self.clashes.push(Clashes::default());
        }
        self.depth += 1;
    }

    /// Adds the node at which every option of the last table is live.
    #[inline(always)]
    fn add_root(&mut self) {
        let Table { options, words, .. } = &self.tables[self.depth - 1];
        let live = (0..*words).map(|word| u64::MAX >> (64 - (options.len() - 64 * word).min(64)));
        self.nodes.extend(live);
        self.nodes.resize(self.nodes.len() + words, 0);
    }

    #[inline(always)]
    fn compress(&mut self, isa: impl Isa, matrix: &Matrix) {
        self.add_table();
        let [.., parent, table] = &mut self.tables[..self.depth] else { unreachable!() };
        let (live, taken) =
            self.nodes[self.nodes.len() - 2 * parent.words..].split_at(parent.words);
        let clashes = &mut self.clashes[self.depth - 1];
        clashes.compression.plan(live);
        table.compress(isa, parent, &clashes.compression, taken);
        clashes.reset(matrix, table.options.len());
        self.add_root();
    }
}

/// Undoes what taking these options did to the counted items, which no set records.
#[inline(always)]
pub(super) fn give_back_room(
    matrix: &Matrix,
    sparse: &mut Sparse,
    taken: impl Iterator<Item = u32>,
) {
    if matrix.counted_end > 0 {
        for option in taken {
            for &item in matrix.counted.get(option) {
                sparse.items[item as usize].room += 1;
            }
        }
    }
}
