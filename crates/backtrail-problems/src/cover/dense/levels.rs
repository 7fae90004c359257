//! The kernel that counts a small subtree of an instance with no multiplicities, level by level.
//!
//! A walk by recursion waits for each node's verdict, and the CPU often guesses that wrongly. The
//! nodes of a level do not depend on each other, so the CPU overlaps them. The kernel stays in one
//! table, since few small subtrees repay a compression. A count does not depend on the tree, so it
//! branches on whichever item a rough scan gives.

use std::{array, mem};

use super::clashes::Finder;
use super::small::MOST_NODES;
use super::table::Table;
use super::{Dense, bits};
use crate::cover::matrix::Matrix;
use crate::cover::path::Move;
use crate::cover::sparse::Sparse;
use crate::simd::{Isa, Kernel};

/// The widest table that it runs in.
const MOST_WORDS: usize = 8;

/// Most levels have fewer nodes.
const USUAL_LEVEL: usize = 64;

impl Dense {
    /// Counts the solutions below the current node, which has these `moves`. It declines unless it
    /// expects the subtree to be small.
    #[inline]
    pub fn count_small(
        &mut self,
        matrix: &Matrix,
        sparse: &mut Sparse,
        moves: &[Move],
    ) -> Option<usize> {
        let &Table { words, ref options, ref items, .. } =
            &self.tables[self.depth.checked_sub(1)?];
        // With few options to an item most moves are forced, and the walk takes those together.
        let is_mostly_forced = options.len() < 2 * items.len();
        if words > MOST_WORDS || is_mostly_forced || moves.is_empty() {
            return None;
        }
        let live = bits::count(self.nodes[self.nodes.len() - 2 * words..][..words].iter().copied());
        if live > self.most_counted {
            return None;
        }
        let simd = self.simd;
        let count = simd.run(Subtree { dense: self, matrix, sparse, moves });
        if count.is_none() {
            // So fewer than 200 attempts are ever wasted.
            self.most_counted = live * 63 / 64;
        }
        count
    }
}

struct Subtree<'a> {
    dense: &'a mut Dense,
    matrix: &'a Matrix,
    sparse: &'a mut Sparse,
    moves: &'a [Move],
}

#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    live: [u64; WORDS],
    taken: [u64; WORDS],
}

impl Kernel for Subtree<'_> {
    type Output = Option<usize>;

    #[inline(never)]
    fn run<I: Isa>(self, isa: I) -> Option<usize> {
        let by_words: [fn(Self, I) -> Option<usize>; MOST_WORDS] = [
            Self::count::<I, 1>,
            Self::count::<I, 2>,
            Self::count::<I, 3>,
            Self::count::<I, 4>,
            Self::count::<I, 5>,
            Self::count::<I, 6>,
            Self::count::<I, 7>,
            Self::count::<I, 8>,
        ];
        by_words[self.dense.tables[self.dense.depth - 1].words - 1](self, isa)
    }
}

impl Subtree<'_> {
    fn count<I: Isa, const WORDS: usize>(self, isa: I) -> Option<usize> {
        let Self { dense, matrix, sparse, moves } = self;
        let Dense { depth, tables, clashes, source, nodes, .. } = dense;
        let clashes = Finder::new(isa, matrix, sparse, source, &mut clashes[..*depth]);
        let &[.., live, taken] = nodes.as_rchunks::<WORDS>().1 else { unreachable!() };
        let mut options = [0; WORDS];
        for step in moves {
            let Move::Take(bit) = *step else { unreachable!("every primary item is needed once") };
            bits::insert(&mut options, bit);
        }
        isa.enable(
            #[inline(always)]
            || Node { live, taken }.count_below(options, &tables[*depth - 1], clashes),
        )
    }
}

impl<const WORDS: usize> Node<WORDS> {
    /// Counts the solutions that take one of these `options`, unless the nodes are too many.
    #[inline(always)]
    fn count_below<I: Isa>(
        &self,
        options: [u64; WORDS],
        table: &Table,
        mut clashes: Finder<'_, I>,
    ) -> Option<usize> {
        let (isa, mut solutions, mut nodes) = (clashes.isa, 0, 0);
        let [mut level, mut next] = array::from_fn(|_| Vec::with_capacity(USUAL_LEVEL));
        self.add_children(options, &mut clashes, &mut level);
        while !level.is_empty() {
            nodes += level.len();
            for batch in level.chunks(64) {
                let (mut alive, mut slots) = (0, [None; 64]);
                for (index, Self { live, taken }) in batch.iter().enumerate() {
                    alive |= u64::from(!table.has_bare_item(isa, live, taken)) << index;
                }
                let alive = || bits::members([alive].into_iter()).map(|index| index as usize);
                for index in alive() {
                    slots[index] = table.scan_roughly(isa, &batch[index].live, &batch[index].taken);
                }
                for index in alive() {
                    let Some(slot) = slots[index] else {
                        solutions += 1;
                        continue;
                    };
                    let mut options = table.live_in(slot.into(), &batch[index].live);
                    let options = array::from_fn(|_| options.next().unwrap_or(0));
                    batch[index].add_children(options, &mut clashes, &mut next);
                }
                if nodes + next.len() > MOST_NODES {
                    return None;
                }
            }
            mem::swap(&mut level, &mut next);
            next.clear();
        }
        Some(solutions)
    }

    #[inline(always)]
    fn add_children(
        &self,
        mut options: [u64; WORDS],
        clashes: &mut Finder<'_, impl Isa>,
        level: &mut Vec<Self>,
    ) {
        // One loop over the words that have options ends more predictably than a loop for each.
        let mut words: u64 = (0..WORDS).map(|word| u64::from(options[word] != 0) << word).sum();
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let bit = 64 * word as u32 + bits::pop_lowest(&mut options[word]);
            words &= words - u64::from(options[word] == 0);
            let ruled_out = clashes.of_option(bit, WORDS);
            let live = array::from_fn(|word| self.live[word] & !ruled_out[word]);
            let child = level.len();
            level.push(Self { live, taken: self.taken });
            bits::insert(&mut level[child].taken, bit);
        }
    }
}
