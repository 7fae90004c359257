//! The kernel for a node with at most 64 common neighbours, where every set is one word.
//!
//! Packing keeps the vertices in order, so the pivots and the order of the cliques are the tree's.

use backtrail::Bits;

use super::Maximal;
use crate::Simd;
use crate::graph::cliques::bitset;
use crate::simd::{Isa, Kernel};

/// Nothing can interrupt the kernel, so this limits the vertices in all the cliques of a subtree.
const MOST_VERTICES: u64 = 1 << 20;

/// What is done with the cliques of a subtree.
pub trait Sink {
    /// Stands for a clique that is being built.
    type Clique: Copy;

    /// Adds the candidate with this number.
    fn extend(&mut self, clique: Self::Clique, candidate: usize) -> Self::Clique;

    /// Takes a maximal clique, which is the latest that `extend` returned.
    fn report(&mut self, clique: Self::Clique);
}

/// For a count.
impl Sink for () {
    type Clique = ();

    fn extend(&mut self, (): (), _: usize) {}

    fn report(&mut self, (): ()) {}
}

/// A node whose common neighbours are renumbered from 0.
pub struct Small {
    rows: [u64; 64],
    /// The graph's own number for each candidate.
    pub originals: [u32; 64],
    pub candidates: u64,
    common: u64,
    simd: Simd,
}

impl Maximal {
    /// The current node, if it is small and has candidates, and cannot have over `at_most` cliques.
    pub(super) fn small(&self, at_most: u64) -> Option<Small> {
        self.simd.run(Packing { problem: self, at_most })
    }
}

struct Packing<'a> {
    problem: &'a Maximal,
    at_most: u64,
}

impl Kernel for Packing<'_> {
    type Output = Option<Small>;

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) -> Option<Small> {
        isa.enable(
            #[inline(always)]
            || self.pack(isa),
        )
    }
}

impl Packing<'_> {
    #[inline(always)]
    fn pack(self, isa: impl Isa) -> Option<Small> {
        let Maximal { neighbourhood: around, clique, simd, .. } = self.problem;
        let level = self.problem.level()?;
        let (len, candidates) = (bitset::count(&level.common), bitset::count(&level.candidates));
        if len > 64 || candidates == 0 {
            return None;
        }
        // The bound of Moon and Moser.
        let thirds = candidates.div_ceil(3);
        let most_cliques = 3_u64.pow(thirds as u32);
        if most_cliques > self.at_most.min(MOST_VERTICES / (clique.len() + thirds) as u64) {
            return None;
        }
        let mut small = Small {
            rows: [0; 64],
            originals: [0; 64],
            candidates: packed(isa, &level.candidates, &level.common),
            common: u64::MAX >> (64 - len),
            simd: *simd,
        };
        for (number, vertex) in bitset::members(level.common.iter().copied()).enumerate() {
            let is_candidate = small.candidates >> number & 1 == 1;
            let rows = if is_candidate { &around.to_all } else { &around.to_candidates };
            small.rows[number] = packed(isa, rows.row(vertex), &level.common);
            small.originals[number] = if is_candidate { around.originals[vertex] } else { 0 };
        }
        Some(small)
    }
}

/// The bits of `set` that `mask` selects, which are at most 64.
#[inline(always)]
fn packed(isa: impl Isa, set: &[u64], mask: &[u64]) -> u64 {
    let (mut packed, mut len) = (0, 0);
    for (&word, &mask) in set.iter().zip(mask) {
        packed |= isa.extract(word, mask).wrapping_shl(len);
        len += mask.count_ones();
    }
    packed
}

impl Small {
    /// Shows `sink` the maximal cliques that extend `clique`, and returns their number.
    pub fn walk<S: Sink>(&self, sink: &mut S, clique: S::Clique) -> u64 {
        struct Walk<'a, S: Sink>(&'a Small, &'a mut S, S::Clique);

        impl<S: Sink> Kernel for Walk<'_, S> {
            type Output = u64;

            fn run<I: Isa>(self, isa: I) -> u64 {
                let Self(small, sink, clique) = self;
                let mut walker = Walker { isa, rows: &small.rows, sink, found: 0 };
                walker.enter(clique, small.candidates, small.common);
                walker.found
            }
        }

        self.simd.run(Walk(self, sink, clique))
    }
}

struct Walker<'a, I, S> {
    isa: I,
    rows: &'a [u64; 64],
    sink: &'a mut S,
    found: u64,
}

impl<I: Isa, S: Sink> Walker<'_, I, S> {
    fn enter(&mut self, clique: S::Clique, candidates: u64, common: u64) {
        self.isa.enable(
            #[inline(always)]
            || self.branch(clique, candidates, common),
        );
    }

    #[inline(always)]
    fn branch(&mut self, clique: S::Clique, mut candidates: u64, common: u64) {
        let row = |vertex: u32| self.rows[vertex as usize % 64];
        let mut best = 0;
        for vertex in Bits(common) {
            best = best.max((row(vertex) & candidates).count_ones() * 64 + vertex);
        }
        for vertex in Bits(candidates & !row(best)) {
            candidates ^= 1 << vertex;
            let (inner, mut common) = (candidates & row(vertex), common & row(vertex));
            let mut clique = self.sink.extend(clique, vertex as usize);
            if inner & inner.wrapping_sub(1) != 0 {
                self.enter(clique, inner, common);
                continue;
            }
            if inner != 0 {
                clique = self.sink.extend(clique, inner.trailing_zeros() as usize);
                common &= row(inner.trailing_zeros());
            }
            if common == 0 {
                self.sink.report(clique);
                self.found += 1;
            }
        }
    }
}
