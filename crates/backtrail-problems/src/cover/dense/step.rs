//! One step of the engine's walk, compiled for each instruction set and size of table.

use super::Dense;
use super::clashes::Finder;
use super::node::{Node, Verdict};
use crate::cover::matrix::Matrix;
use crate::cover::path::{Move, Path};
use crate::cover::sparse::Sparse;
use crate::simd::{Isa, Kernel};

/// Going from a node to a child or, with no move, looking at the current one.
pub(super) struct Step<'a> {
    pub dense: &'a mut Dense,
    pub matrix: &'a Matrix,
    pub sparse: &'a mut Sparse,
    pub path: &'a mut Path,
    pub step: Option<Move>,
}

impl Kernel for Step<'_> {
    type Output = bool;

    #[inline(never)]
    fn run<I: Isa>(mut self, isa: I) -> bool {
        loop {
            // Most nodes are in the smallest tables, whose loops over words then unroll.
            let verdict = match self.dense.tables[self.dense.depth - 1].words {
                1 => isa.enable(
                    #[inline(always)]
                    || self.on_words(isa, 1),
                ),
                2 => isa.enable(
                    #[inline(always)]
                    || self.on_words(isa, 2),
                ),
                3 => isa.enable(
                    #[inline(always)]
                    || self.on_words(isa, 3),
                ),
                4 => isa.enable(
                    #[inline(always)]
                    || self.on_words(isa, 4),
                ),
                words => isa.enable(
                    #[inline(always)]
                    || self.on_words(isa, words),
                ),
            };
            if verdict != Verdict::Compress {
                return verdict == Verdict::Solved;
            }
            isa.enable(
                #[inline(always)]
                || self.dense.compress(isa, self.matrix),
            );
        }
    }
}

impl Step<'_> {
    #[inline(always)]
    fn on_words(&mut self, isa: impl Isa, words: usize) -> Verdict {
        let Dense { depth, tables, clashes, source, nodes, .. } = &mut *self.dense;
        let (table, Path { taken: path, moves }) = (&tables[*depth - 1], &mut *self.path);
        let clashes =
            &mut Finder::new(isa, self.matrix, self.sparse, source, &mut clashes[..*depth]);
        let start = nodes.len() - 2 * words;
        let Some(step) = self.step.take() else {
            let (live, taken) = nodes[start..][..2 * words].split_at_mut(words);
            return Node { table, clashes, live, taken, moves }.settle();
        };
        match nodes[start..][..2 * words] {
            [live, taken] => nodes.extend([live, taken]),
            _ => nodes.extend_from_within(start..),
        }
        let (before, sets) = nodes[start + words..][..3 * words].split_at_mut(words);
        let (live, taken) = sets.split_at_mut(words);
        let mut node = Node { table, clashes, live, taken, moves };
        node.make(step);
        let verdict = node.settle();
        for option in table.options_in(taken.iter().zip(before).map(|(now, before)| now ^ *before))
        {
            path.push(option);
        }
        verdict
    }
}
