//! A degeneracy order, which splits a graph into small neighbourhoods.
//!
//! The vertex with the fewest neighbours goes last, then the one with the fewest among the rest, and
//! so on. In a sparse graph every vertex then has few *earlier* neighbours, even a hub. Each clique
//! consists of its last vertex and some of those, so they are all that a search needs at one time.

use std::hint::black_box;
use std::ops::Range;

use super::joined_to;
use crate::graph::Graph;

/// In a large graph, the neighbours of so many vertices are fetched from memory together.
const BATCH: usize = 64;

/// A graph whose vertices are renumbered by their place in a degeneracy order.
#[derive(Debug)]
pub struct Ordered {
    /// The graph's own number for each vertex.
    pub originals: Vec<u32>,
    earlier: Lists,
    later: Lists,
}

/// A list of vertices for each vertex, end to end.
#[derive(Debug)]
struct Lists {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Ordered {
    pub fn new(graph: &Graph) -> Self {
        let (originals, places) = smallest_last(graph);
        let (mut earlier, mut later, mut own) = (Lists::new(graph), Lists::new(graph), Vec::new());
        for batch in originals.chunks(BATCH) {
            prefetch(batch.iter().map(|&original| graph.neighbours(original)));
            for &original in batch {
                own.clear();
                joined_to(graph, original).for_each(|other| own.push(places[other as usize]));
                own.sort_unstable();
                let split = own.partition_point(|&other| other < places[original as usize]);
                earlier.push(&own[..split]);
                later.push(&own[split..]);
            }
        }
        Self { originals, earlier, later }
    }

    pub fn len(&self) -> usize {
        self.originals.len()
    }

    /// The neighbours that come before a vertex, ascending.
    #[inline]
    pub fn earlier(&self, vertex: u32) -> &[u32] {
        self.earlier.of(vertex)
    }

    /// The neighbours that come after a vertex, ascending.
    #[inline]
    pub fn later(&self, vertex: u32) -> &[u32] {
        self.later.of(vertex)
    }

    /// Brings the earlier neighbours of these vertices into the cache.
    pub fn prefetch(&self, vertices: &[u32]) {
        prefetch(vertices.iter().map(|&vertex| self.earlier(vertex)));
    }

    /// The vertices of the batch that starts at this one, if any does, and their earlier and later
    /// neighbours.
    pub fn batch(&self, vertex: u32) -> (Range<usize>, [&[u32]; 2]) {
        let start = vertex as usize;
        let end = if start.is_multiple_of(BATCH) { self.len().min(start + BATCH) } else { start };
        let lists = [&self.earlier, &self.later];
        (start..end, lists.map(|it| &it.items[it.starts[start]..it.starts[end]]))
    }
}

impl Lists {
    fn new(graph: &Graph) -> Self {
        Self { starts: vec![0], items: Vec::with_capacity(graph.edge_count()) }
    }

    fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len());
    }

    #[inline]
    fn of(&self, vertex: u32) -> &[u32] {
        &self.items[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }
}

/// Reads both ends of each list. No read waits for another, so their cache misses overlap.
fn prefetch<'a>(lists: impl Iterator<Item = &'a [u32]>) {
    let ends = |list: &[u32]| list.first().unwrap_or(&0) ^ list.last().unwrap_or(&0);
    black_box(lists.fold(0, |sum, list| sum ^ ends(list)));
}

/// The vertices in order, and the place of each. It takes linear time.
fn smallest_last(graph: &Graph) -> (Vec<u32>, Vec<u32>) {
    let mut queue = Queue::new(graph);
    let (mut core, mut neighbours) = (0, Vec::new());
    while queue.len > 0 {
        // Any vertex may go that has no more neighbours than one that has gone, so a large graph
        // loses several at once.
        let end = queue.len;
        core = core.max(queue.last_degree());
        queue.len -= 1;
        while end - queue.len < BATCH.min(queue.len / 256) && queue.last_degree() <= core {
            queue.len -= 1;
        }
        let batch = &queue.order[queue.len..end];
        prefetch(batch.iter().map(|&vertex| graph.neighbours(vertex)));
        neighbours.clear();
        batch.iter().for_each(|&vertex| neighbours.extend(joined_to(graph, vertex)));
        black_box(neighbours.iter().fold(0, |sum, &it| sum ^ queue.entries[it as usize].place));
        neighbours.iter().for_each(|&neighbour| queue.lower(neighbour));
    }
    (queue.order, queue.entries.iter().map(|entry| entry.place).collect())
}

/// The first `len` vertices of `order` are still in the graph, and are sorted by falling degree.
struct Queue {
    order: Vec<u32>,
    len: usize,
    entries: Vec<Entry>,
    /// For each degree, how many vertices have it or more, unless that exceeds `len`.
    ends: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    degree: u32,
    place: u32,
}

impl Queue {
    fn new(graph: &Graph) -> Self {
        let entry = |vertex| Entry { degree: joined_to(graph, vertex).count() as u32, place: 0 };
        let mut entries: Vec<Entry> = (0..graph.len() as u32).map(entry).collect();
        let mut ends = vec![0; entries.iter().map(|it| it.degree as usize + 1).max().unwrap_or(0)];
        entries.iter().for_each(|entry| ends[entry.degree as usize] += 1);
        for degree in (1..ends.len()).rev() {
            ends[degree - 1] += ends[degree];
        }
        let (mut free, mut order) = (ends.clone(), vec![0; graph.len()]);
        for (vertex, entry) in entries.iter_mut().enumerate().rev() {
            free[entry.degree as usize] -= 1;
            entry.place = free[entry.degree as usize];
            order[entry.place as usize] = vertex as u32;
        }
        Self { order, len: graph.len(), entries, ends }
    }

    fn last_degree(&self) -> u32 {
        self.entries[self.order[self.len - 1] as usize].degree
    }

    /// Takes a neighbour from a vertex. It swaps places with the last vertex of its old degree.
    #[inline]
    fn lower(&mut self, vertex: u32) {
        let Entry { degree, place } = self.entries[vertex as usize];
        if (place as usize) < self.len {
            let last = self.ends[degree as usize].min(self.len as u32) - 1;
            self.ends[degree as usize] = last;
            self.entries[self.order[last as usize] as usize].place = place;
            self.entries[vertex as usize] = Entry { degree: degree - 1, place: last };
            self.order.swap(place as usize, last as usize);
        }
    }
}
