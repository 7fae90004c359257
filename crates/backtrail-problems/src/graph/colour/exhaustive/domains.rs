//! The colours that each vertex may still take, as a bitset of vertices for each colour.

use backtrail::Bits;

use crate::graph::colour::adjacency::Adjacency;

/// A set of vertices: the words of its bitset that are not 0, with their indices. So the sets of
/// neighbours take memory linear in a sparse graph.
pub(super) type Set = Box<[(usize, u64)]>;

/// `vertices` must ascend.
pub(super) fn set_of(vertices: &[u32]) -> Set {
    let word = |run: &[u32]| (run[0] as usize / 64, run.iter().map(|it| 1 << (it % 64)).sum());
    vertices.chunk_by(|one, other| one / 64 == other / 64).map(word).collect()
}

pub(super) struct Domains {
    pub k: u32,
    pub neighbours: Vec<Set>,
    pub uncoloured: Vec<u64>,
    /// For each word of vertices and each colour, those that no neighbour keeps from it.
    allowed: Vec<u64>,
    /// For each vertex, the number of colours that it may take.
    pub options: Vec<u32>,
    /// The vertices that lost a colour, by words.
    trail: Vec<(usize, u64)>,
}

impl Domains {
    pub fn new(graph: &Adjacency, k: u32) -> Self {
        let all = set_of(&graph.vertices().collect::<Vec<_>>());
        Self {
            k,
            neighbours: graph.vertices().map(|vertex| set_of(graph.of(vertex))).collect(),
            uncoloured: all.iter().map(|it| it.1).collect(),
            allowed: vec![u64::MAX; all.len() * k as usize],
            options: vec![k; graph.len()],
            trail: Vec::new(),
        }
    }

    /// The uncoloured vertices of a word that may take `colour`.
    #[inline(always)]
    pub fn takers(&self, word: usize, colour: u32) -> u64 {
        self.allowed[word * self.k as usize + colour as usize] & self.uncoloured[word]
    }

    #[inline(always)]
    pub fn allows(&self, vertex: u32, colour: u32) -> bool {
        self.takers(vertex as usize / 64, colour) >> (vertex % 64) & 1 == 1
    }

    /// Colours a vertex, and says whether each of its neighbours still has an option.
    #[inline(always)]
    pub fn assign(&mut self, vertex: u32, colour: u32) -> bool {
        let mut is_alive = true;
        self.uncoloured[vertex as usize / 64] ^= 1 << (vertex % 64);
        for &(word, bits) in &self.neighbours[vertex as usize] {
            let allowed = &mut self.allowed[word * self.k as usize + colour as usize];
            let losers = bits & *allowed & self.uncoloured[word];
            *allowed ^= losers;
            self.trail.push((word, losers));
            for bit in Bits(losers) {
                let options = &mut self.options[word * 64 + bit as usize];
                *options -= 1;
                is_alive &= *options > 0;
            }
        }
        is_alive
    }

    /// Takes back the last assignment, which was this one.
    #[inline(always)]
    pub fn unassign(&mut self, vertex: u32, colour: u32) {
        self.uncoloured[vertex as usize / 64] ^= 1 << (vertex % 64);
        let start = self.trail.len() - self.neighbours[vertex as usize].len();
        for (word, losers) in self.trail.drain(start..) {
            self.allowed[word * self.k as usize + colour as usize] ^= losers;
            Bits(losers).for_each(|bit| self.options[word * 64 + bit as usize] += 1);
        }
    }
}
