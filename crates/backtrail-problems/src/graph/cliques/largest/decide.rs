//! The kernel, which decides whether a subgraph has a clique of a given size.
//!
//! A clique has at most one vertex of each colour. So a node that needs k more vertices colours
//! what it can with k − 1 colours, and branches only on the vertices that are left over.
//!
//! Unit propagation removes many of those too. Suppose that a clique has such a vertex and one of
//! every colour. A colour with only one neighbour of that vertex forces a second vertex, and so on.
//! If some colour runs out, then the vertex and the colours involved give a clique no more than
//! those colours could alone. The vertex needs no branch, and those colours are not used again.

use std::array;
use std::hint::select_unpredictable;

use backtrail::{Bits, Watch};

use super::subgraph::Subgraph;
use crate::Simd;
use crate::graph::cliques::bitset;
use crate::poll::Poller;

/// The numbers of words in a set for which the kernel is compiled.
pub const WIDTHS: [usize; 8] = [1, 2, 3, 4, 8, 16, 32, 64];

const WORK_PER_POLL: usize = 1 << 20;

/// What the kernel found out.
pub enum Verdict {
    /// Here is such a clique, by the graph's own numbers.
    Found(Vec<u32>),
    /// There is none.
    Refuted,
    /// The work ran out, the watch said stop, or the subgraph is too large.
    Unknown,
}

/// Looks for a clique of `size` vertices, at least one. It takes what it spends from `work`, whose
/// unit is one word of one vertex's row.
pub fn decide(
    graph: &Subgraph,
    size: usize,
    work: &mut u64,
    watch: &Watch<'_>,
    simd: Simd,
) -> Verdict {
    let decide = match graph.matrix.width {
        1 => with_width::<1>,
        2 => with_width::<2>,
        3 => with_width::<3>,
        4 => with_width::<4>,
        8 => with_width::<8>,
        16 => with_width::<16>,
        32 => with_width::<32>,
        64 => with_width::<64>,
        _ => return Verdict::Unknown,
    };
    decide(graph, size, work, watch, simd)
}

fn with_width<const W: usize>(
    graph: &Subgraph,
    size: usize,
    work: &mut u64,
    watch: &Watch<'_>,
    simd: Simd,
) -> Verdict {
    let rows = graph.matrix.words.as_chunks::<W>().0;
    let mut kernel = Decider { rows, colours: vec![[0; W]; size], forced: vec![0; size] };
    simd.enable(
        #[inline(always)]
        || kernel.search(graph, size, work, watch).unwrap_or(Verdict::Unknown),
    )
}

type Set<const W: usize> = [u64; W];

struct Decider<'a, const W: usize> {
    rows: &'a [Set<W>],
    /// The vertices of each colour, at the latest node.
    colours: Vec<Set<W>>,
    /// The vertex that each colour has forced, in the latest propagation.
    forced: Vec<usize>,
}

/// A node on the way down, with the vertex that was chosen at it.
struct Frame<const W: usize> {
    candidates: Set<W>,
    branches: Set<W>,
    vertex: usize,
}

impl<const W: usize> Decider<'_, W> {
    #[inline(always)]
    fn search(
        &mut self,
        graph: &Subgraph,
        size: usize,
        work: &mut u64,
        watch: &Watch<'_>,
    ) -> Option<Verdict> {
        let mut poller = Poller::start(watch, WORK_PER_POLL)?;
        let mut stack: Vec<Frame<W>> = Vec::with_capacity(size);
        let mut candidates: Set<W> = graph.all().try_into().expect("a set is as wide as a row");
        loop {
            let (needed, len) = (size - stack.len(), bitset::count(&candidates));
            if needed == 0 {
                let clique = stack.iter().map(|frame| graph.originals[frame.vertex]);
                return Some(Verdict::Found(clique.collect()));
            }
            *work = work.checked_sub((len * W) as u64)?;
            poller.spend(len * W)?;

            let mut branches =
                if len < needed { [0; W] } else { self.branches(candidates, needed) };
            while bitset::is_empty(&branches) {
                let Some(frame) = stack.pop() else { return Some(Verdict::Refuted) };
                (candidates, branches) = (frame.candidates, frame.branches);
            }
            let vertex = last(&branches);
            let rest = (without(candidates, vertex), without(branches, vertex));
            stack.push(Frame { candidates: rest.0, branches: rest.1, vertex });
            candidates = both(candidates, &self.rows[vertex]);
        }
    }

    /// Vertices of which every clique of `needed` candidates has at least one.
    #[inline(always)]
    fn branches(&mut self, candidates: Set<W>, needed: usize) -> Set<W> {
        let mut left = candidates;
        for colour in &mut self.colours[..needed - 1] {
            let mut free = left;
            for word in 0..W {
                let mut taken = 0;
                while free[word] != 0 {
                    let row = &self.rows[64 * word + free[word].trailing_zeros() as usize];
                    taken |= free[word] & free[word].wrapping_neg();
                    free[word] &= free[word] - 1;
                    (word..W).for_each(|later| free[later] &= !row[later]);
                }
                colour[word] = taken;
                left[word] ^= taken;
            }
            if bitset::is_empty(&left) {
                return left;
            }
        }
        let mut unused = needed - 1;
        for (word, bits) in left.iter_mut().enumerate() {
            for bit in Bits(*bits) {
                if let Some(fewer) = self.propagate(64 * word + bit as usize, unused) {
                    unused = fewer;
                    *bits ^= 1 << bit;
                }
            }
        }
        left
    }

    /// Propagates from `vertex` through the first `unused` colours. If one runs out, those involved
    /// are moved to the end, and it returns the number before them.
    #[inline(always)]
    fn propagate(&mut self, vertex: usize, unused: usize) -> Option<usize> {
        let colours = &mut self.colours[..unused];
        let (mut allowed, mut open) = (self.rows[vertex], unused);
        let conflict = 'propagation: loop {
            let open_before = open;
            for at in (0..open_before).rev() {
                let options = both(colours[at], &allowed);
                if bitset::count(&options) > 1 {
                    continue;
                }
                open -= 1;
                colours.swap(at, open);
                if bitset::is_empty(&options) {
                    break 'propagation open;
                }
                let forced = last(&options);
                self.forced[open] = forced;
                allowed = both(allowed, &self.rows[forced]);
            }
            if open == open_before {
                return None;
            }
        };
        // Going back in time, a forced vertex is involved if it rules out one that still needs a reason.
        let (own, mut free) = (&self.rows[vertex], conflict);
        let mut unexplained = both(colours[conflict], own);
        for at in conflict + 1..unused {
            let forced = self.forced[at];
            let rest = both(unexplained, &self.rows[forced]);
            if rest == unexplained {
                colours[free] = colours[at];
                free += 1;
            } else {
                let others = without(both(colours[at], own), forced);
                unexplained = array::from_fn(|word| rest[word] | others[word]);
            }
        }
        Some(free)
    }
}

#[inline(always)]
fn both<const W: usize>(one: Set<W>, other: &Set<W>) -> Set<W> {
    array::from_fn(|word| one[word] & other[word])
}

/// It visits every word, so that the set can stay in registers.
#[inline(always)]
fn without<const W: usize>(set: Set<W>, vertex: usize) -> Set<W> {
    array::from_fn(|word| set[word] & !(u64::from(vertex / 64 == word) << (vertex % 64)))
}

/// The highest member of a set that has one.
#[inline(always)]
fn last<const W: usize>(set: &Set<W>) -> usize {
    let mut last = 0;
    for (at, word) in set.iter().enumerate() {
        let highest = 64 * at + (word | 1).ilog2() as usize;
        last = select_unpredictable(*word != 0, highest, last);
    }
    last
}
