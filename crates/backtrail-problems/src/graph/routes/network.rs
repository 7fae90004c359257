//! The part of a graph that routes can use, numbered for the searches.

use std::cmp::Reverse;
use std::ops::Range;

use super::lists::Lists;
use crate::graph::Graph;
use crate::graph::decompose::Blocks;

const NONE: u32 = u32::MAX;

/// The blocks of a graph that hold the routes wanted, each with its own copy of its vertices.
///
/// A route visits only vertices above its root. For paths there is one block, where the root is 0, the
/// first vertex is 1, and the others are nearest to the root first. For cycles, each block has its
/// highest degrees first, so that the edges of a hub are read once and not once for each neighbour.
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) is_path: bool,
    /// The most vertices that may follow the first.
    pub(super) room: usize,
    /// What the graph calls each vertex.
    pub(super) original: Vec<u32>,
    pub(super) blocks: Vec<Range<u32>>,
    pub(super) out: Lists,
    into: Option<Lists>,
    /// The root and the first vertex that a route may start with, ascending. They are the same in
    /// a route of one vertex.
    pub(super) openings: Vec<(u32, u32)>,
    /// For paths: the number of vertices within each distance of an end.
    within: Vec<u32>,
}

/// A network that is being put together, block by block.
struct Parts<'a> {
    graph: &'a Graph,
    original: Vec<u32>,
    blocks: Vec<Range<u32>>,
    arcs: Vec<(u32, u32)>,
    /// The copy of each vertex in the block that is being added.
    copies: Vec<u32>,
}

impl Network {
    /// For the paths of up to `max_length` edges. From a vertex to itself there is one, with none.
    pub fn of_paths(graph: &Graph, from: u32, to: u32, max_length: Option<usize>) -> Self {
        let (mut parts, most) = (Parts::new(graph), max_length.unwrap_or(usize::MAX));
        if from == to {
            parts.add(&[to], to);
            return Self { openings: vec![(0, 0)], ..parts.finish(true, 0) };
        }
        let [ahead, behind] = graph.distances_between([from, to], most);
        let is_near = |vertex: u32| {
            let (ahead, behind) = (ahead[vertex as usize], behind[vertex as usize]);
            ahead != NONE && behind != NONE && ahead as usize + behind as usize <= most
        };
        if !is_near(from) {
            return parts.finish(true, 0);
        }
        let neighbours = |vertex| graph.either_way(vertex).filter(|&it| is_near(it));
        let mut block = Blocks::new(graph.len()).between(to, from, neighbours);
        block.sort_unstable_by_key(|&it| (it != from, behind[it as usize], it));
        block.insert(0, to);
        parts.add(&block, to);
        if graph.is_directed() {
            parts.arcs.retain(|&(tail, head)| tail != 0 && head != 1);
        }
        let mut within = Vec::new();
        for (copy, &vertex) in (0..).zip(&block).skip(2) {
            within.resize(behind[vertex as usize] as usize - 1, copy);
        }
        Self { openings: vec![(0, 1)], within, ..parts.finish(true, most - 1) }
    }

    /// For the cycles of up to `max_length` edges. A self-loop is one, and so are two opposite arcs.
    pub fn of_cycles(graph: &Graph, max_length: Option<usize>) -> Self {
        let (mut parts, most) = (Parts::new(graph), max_length.unwrap_or(usize::MAX));
        let fewest = if graph.is_directed() { 2 } else { 3 };
        let components = match graph.is_directed() {
            true => graph.strong_components(),
            false => vec![0; graph.len()],
        };
        let component = |vertex: u32| components[vertex as usize];
        let neighbours =
            |vertex| graph.either_way(vertex).filter(move |&it| component(it) == component(vertex));
        let degree = |vertex| graph.neighbours(vertex).len() + graph.predecessors(vertex).len();
        let mut blocks = Blocks::new(graph.len());
        for start in 0..graph.len() as u32 {
            blocks.explore(start, neighbours, |top, others| {
                if most.min(others.len() + 1) >= fewest {
                    let mut block = [others, &[top]].concat();
                    block.sort_by_cached_key(|&it| (Reverse(degree(it)), it));
                    parts.add(&block, top);
                }
            });
        }
        let first_loop = parts.original.len() as u32;
        graph.loops().filter(|_| most > 0).for_each(|vertex| parts.add(&[vertex], vertex));
        let network = parts.finish(false, most.saturating_sub(2));
        let loops = (first_loop..network.len() as u32).map(|copy| (copy, copy));
        let openings =
            network.out.pairs().filter(|(root, first)| root < first).chain(loops).collect();
        Self { openings, ..network }
    }

    pub(super) fn len(&self) -> usize {
        self.original.len()
    }

    pub(super) fn is_directed(&self) -> bool {
        self.into.is_some()
    }

    #[inline]
    pub(super) fn backward(&self) -> &Lists {
        self.into.as_ref().unwrap_or(&self.out)
    }

    /// The neighbours of a vertex, whichever way the edge leads. Some may come twice.
    pub(super) fn either_way(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let into = self.into.as_ref().map_or(&[][..], |into| into.of(vertex));
        self.out.of(vertex).iter().chain(into).copied()
    }

    /// The lowest vertex that may be an end. Of a cycle's two directions, this keeps one.
    #[inline]
    pub(super) fn lowest_end(&self, root: u32, first: u32) -> u32 {
        1 + if self.is_path || self.is_directed() { root } else { first }
    }

    /// The arcs from `head` that are worth a try, with room for so many more vertices.
    #[inline]
    pub(super) fn onward(&self, root: u32, head: u32, room: usize) -> Range<usize> {
        let Some(room) = room.checked_sub(1) else { return 0..0 };
        let (arcs, neighbours) = (self.out.arcs(head), self.out.of(head));
        let below = |limit| arcs.start + neighbours.partition_point(|&it| it < limit);
        below(root + 1)..self.within.get(room).map_or(arcs.end, |&limit| below(limit))
    }

    /// The number of edges in a route of so many vertices.
    #[inline]
    pub(super) fn length(&self, vertices: usize) -> usize {
        vertices - usize::from(self.is_path)
    }
}

impl<'a> Parts<'a> {
    fn new(graph: &'a Graph) -> Self {
        let (original, blocks, arcs) = Default::default();
        Self { graph, original, blocks, arcs, copies: vec![NONE; graph.len()] }
    }

    /// The edges of `top` are read from their other ends, since it may be in very many blocks.
    fn add(&mut self, block: &[u32], top: u32) {
        let start = self.original.len() as u32;
        self.original.extend(block);
        self.blocks.push(start..self.original.len() as u32);
        for (copy, &vertex) in (start..).zip(block) {
            self.copies[vertex as usize] = copy;
        }
        for (copy, &vertex) in (start..).zip(block).filter(|&(_, &vertex)| vertex != top) {
            let heads = self.graph.neighbours(vertex).iter().map(|&it| self.copies[it as usize]);
            self.arcs.extend(heads.filter(|&head| head != NONE).map(|head| (copy, head)));
            if self.graph.predecessors(vertex).binary_search(&top).is_ok() {
                self.arcs.push((self.copies[top as usize], copy));
            }
        }
        block.iter().for_each(|&vertex| self.copies[vertex as usize] = NONE);
    }

    fn finish(self, is_path: bool, room: usize) -> Network {
        let Self { graph, original, blocks, arcs, .. } = self;
        let out =
            Lists::new(original.len(), arcs.iter().map(|&(tail, head)| (head, tail))).reversed();
        let into = graph.is_directed().then(|| out.reversed());
        let (room, (openings, within)) = (room.min(original.len()), Default::default());
        Network { is_path, room, original, blocks, out, into, openings, within }
    }
}
